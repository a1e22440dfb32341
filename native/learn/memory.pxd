from libc.stdint cimport int32_t, uint64_t


cdef class Memory:
    cdef readonly int n_features, n_labels

    # For each of n rows of keys, add the neighbours' votes to votes[row * stride + label], and put
    # the winner in best[row]. The caller zeroes the votes; they need not sum to 1, but the
    # winner's is above 0. stride is at least n_labels. Many threads may call this at once.
    cdef int vote(
        self, const uint64_t* keys, Py_ssize_t n, double* votes, Py_ssize_t stride, int32_t* best
    ) except -1 nogil
