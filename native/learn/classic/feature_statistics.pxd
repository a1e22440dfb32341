from libc.stdint cimport int32_t, int64_t

from nltk_mbsp._native.learn.classic.class_counts cimport ClassCounts

cdef extern from "<float.h>":
    const double EPSILON "DBL_EPSILON"


cdef class ValueFrequencies:
    cdef readonly ClassCounts class_counts
    cdef readonly int n_features
    cdef const int32_t[::1] offsets
    cdef int64_t[::1] value_totals, label_totals
    cdef int64_t total, split_total
    cdef double[::1] shares, entropies, splits

    cdef void update_distribution(self, int32_t value) noexcept nogil
    cdef double compute_split_term(self, int32_t value) noexcept nogil
    cdef double compute_chi_square(self, int feature) noexcept nogil
