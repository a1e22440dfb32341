/* The layout that the portable and the vector forms of probe_buckets share. */
#pragma once
#include <stdint.h>

/* A cache line of a hash table. Its free slots come last, and have the row 0. */
typedef struct { uint32_t fingerprints[8]; int32_t rows[8]; } Bucket;
typedef struct { const Bucket *bucket; uint32_t fingerprint; } Probe;
