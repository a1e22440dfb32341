from libc.stdint cimport int32_t, int64_t


cdef class ClassCounts:
    cdef readonly int n_groups, n_labels
    cdef readonly object arrays
    cdef const int32_t[::1] starts, labels
    cdef int32_t[::1] counts

    cdef int32_t find_cell(self, int32_t group, int32_t label) except -1


cdef check_ids(ids, int64_t limit, str name)
cdef check_starts(starts, int64_t total, str name)
