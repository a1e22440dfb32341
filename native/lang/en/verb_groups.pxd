cimport cython

cdef enum Form:
    ACTIVE, PASSIVE, INFINITIVE, GERUND


@cython.no_gc
cdef class Verb:
    cdef readonly Py_ssize_t start, stop, head, particle
    cdef readonly bint negated
    cdef Py_ssize_t chunk
    cdef Form code
    cdef Py_ssize_t auxiliary  # the verb before the head, here or further back, or -1
    cdef Py_ssize_t opening  # the first verb or "to" of its group
    cdef Py_ssize_t inverted  # in a question, the chunk after the auxiliary, or -1
    cdef Verb joined  # the verb that a conjunction or comma joins this one to
