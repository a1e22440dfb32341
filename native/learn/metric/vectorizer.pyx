"""The first half of a metric memory: from a case's row of keys to a point in the index's space."""

from libc.string cimport memcpy

from nltk_mbsp._native.simd.kernels cimport DIMS


cdef class Vectorizer:
    """Takes points that another encoder computed: a row of keys is the point's 32 bytes.

    Pass an int8 array of shape (n, 32) as ``points.view(np.uint64)``. A subclass computes the
    point from feature keys instead.
    """

    def __init__(self):
        self.n_features = DIMS // sizeof(uint64_t)

    cdef void vectorize(
        self, const uint64_t** cases, int case_count, void* workspace, int8_t* points
    ) noexcept nogil:
        cdef int i
        for i in range(case_count):
            memcpy(points + i * DIMS, cases[i], DIMS)
