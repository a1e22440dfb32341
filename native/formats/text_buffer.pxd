cimport cython
from libc.stdint cimport uint8_t


@cython.final
cdef class Escaper:
    cdef object function
    cdef Py_ssize_t max_length
    cdef uint8_t special[256]

    cdef bint is_needed(self, value) noexcept
    cdef object apply(self, value)


@cython.final
cdef class TextBuffer:
    cdef char* data
    cdef Py_ssize_t size, capacity
    cdef Escaper escape

    cdef char* reserve(self, Py_ssize_t byte_count) except NULL
    cdef int add(self, text) except -1
    cdef int add_escaped(self, value, Escaper escape) except -1
    cdef int add_number(self, long long number) except -1
    cdef int add_tenths(self, double number) except -1
    cdef int add_spaces(self, Py_ssize_t count) except -1
    cdef int write(self, const char* template, a=*, b=*, c=*, d=*, e=*) except -1
    cdef str flush(self)


cdef Py_ssize_t measure_width(value) except -1
