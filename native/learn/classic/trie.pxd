from libc.stdint cimport int32_t

from nltk_mbsp._native.learn.classic.class_counts cimport ClassCounts


cdef inline int32_t find_lower_bound(
    const int32_t* values, int32_t start, int32_t stop, int32_t value
) noexcept nogil:
    """Return the first index in a sorted range whose value is at least ``value``."""
    cdef int32_t half, n = stop - start
    while n > 1:
        half = n >> 1
        start += half if values[start + half - 1] < value else 0
        n -= half
    return start + (n == 1 and values[start] < value)


cdef class Trie:
    cdef readonly ClassCounts class_counts
    cdef readonly object arrays
    cdef const int32_t[::1] values, children, defaults

    cdef int32_t descend(self, const int32_t* case, int max_depth, int32_t* depth) noexcept nogil
