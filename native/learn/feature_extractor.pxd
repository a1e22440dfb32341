from libc.stdint cimport int32_t, uint64_t

from nltk_mbsp._native.core.string_views cimport View


cdef enum Source:
    NUMBER = -1
    LABEL = -2


cdef struct Part:
    int feature
    int view  # or a Source
    int slot
    int offset


cdef class FeatureExtractor:
    cdef readonly int n_features, n_slots
    cdef int n_views, n_parts, n_label_parts
    cdef list views_per_column
    cdef bytes view_memory, part_memory
    cdef View* views
    cdef Part* parts
    cdef Part* label_parts
    cdef uint64_t boundary

    cdef HashedBatch hash_batch(self, columns)
    cdef void add_labels(self, uint64_t* row, const uint64_t* history) noexcept nogil


cdef class HashedBatch:
    cdef FeatureExtractor features
    cdef bytes memory
    cdef uint64_t* keys
    cdef Py_ssize_t n_tokens

    cdef int hash_column(self, column, int first_view, int n_views) except -1
    cdef bytes validate_ends(self, ends)
    cdef void fill(self, const int32_t* cases, Py_ssize_t n, uint64_t* out) noexcept nogil
    cdef void fill_tokens(
        self, int32_t start, int32_t stop, int32_t first, Py_ssize_t n, uint64_t* out
    ) noexcept nogil
