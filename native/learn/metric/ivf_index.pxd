from libc.stdint cimport int8_t, int32_t, uint16_t

from nltk_mbsp._native.simd.kernels cimport Kernels
from nltk_mbsp._native.learn.metric.point_blocks cimport PointBlocks


cdef enum:
    MAX_PROBE_COUNT = 32


cdef struct Search:
    int32_t* distances
    int32_t* near
    int32_t leaves[<int>MAX_PROBE_COUNT]
    int n_leaves
    int32_t min_distance
    int32_t max_gap  # 0 when a pure leaf answered


cdef class IvfIndex:
    cdef PointBlocks cells, leaves, examples
    cdef const int32_t[::1] first_leaf, leaf_sizes, pure_labels, pure_counts, weights
    cdef const uint16_t[::1] labels
    cdef int n_cells, cell_probes, leaf_probes, k
    cdef readonly int n_labels
    cdef Py_ssize_t capacity

    cdef void choose_leaves(self, const int8_t* query, Search* search) noexcept nogil
    cdef int32_t vote_pure_leaf(self, int32_t leaf, double* votes) noexcept nogil
    cdef int32_t vote_by_distance(
        self, const Kernels* kernel, const int8_t* query, Search* search, double* votes
    ) noexcept nogil
    cdef int32_t vote(self, const int8_t* query, Search* search, double* votes) noexcept nogil
