cimport cython


@cython.final
@cython.no_gc
cdef class ChunkSpan:
    cdef readonly Py_ssize_t start, stop
    cdef readonly object chunk_type


@cython.final
cdef class Outline:
    cdef readonly Py_ssize_t start, stop
    cdef readonly list chunks, pnps, relations


cpdef list split_chunks(labels, Py_ssize_t start, Py_ssize_t stop)
cpdef list build_outlines(columns)
