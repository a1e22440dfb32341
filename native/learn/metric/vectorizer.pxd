from libc.stdint cimport int8_t, uint64_t

cdef enum:
    PREFETCH_BATCH_SIZE = 16  # cases whose buckets, rows and leaves are fetched together


cdef class Vectorizer:
    cdef readonly int n_features
    cdef Py_ssize_t workspace_size  # in bytes

    # Write one point of DIMS int8 values for each of case_count <= PREFETCH_BATCH_SIZE cases.
    # Many threads may call this at once, each with its own workspace.
    cdef void vectorize(
        self, const uint64_t** cases, int case_count, void* workspace, int8_t* points
    ) noexcept nogil
