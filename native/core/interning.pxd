from libc.stdint cimport int32_t


cdef class InternedColumn:
    cdef readonly list values
    cdef bytes memory
    cdef int32_t* ids
    cdef Py_ssize_t count, n_values


cdef InternedColumn allocate_column(list values, Py_ssize_t count)
