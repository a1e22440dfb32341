/* A hint to load an address into the cache. */

#if defined(__GNUC__)
#define mbsp_prefetch(address) __builtin_prefetch(address)
#else
#define mbsp_prefetch(address) ((void)(address))
#endif
