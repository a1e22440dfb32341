from libc.stdint cimport uint64_t


cdef enum Form:
    PLAIN, LOWER, SHAPE

cdef enum Cut:
    WHOLE, PREFIX, SUFFIX, CHAR, LAST


cdef struct View:
    Form form
    Cut cut
    int size


cdef struct Span:
    const void* data
    Py_ssize_t length
    int kind


cdef class Strings:
    cdef tuple owners
    cdef bytes memory, buffer
    cdef Span* spans
    cdef char* chars
    cdef Py_ssize_t count, max_length

    cdef void hash_views(self, const View* views, int n_views, uint64_t* keys) noexcept nogil
