from cpython.unicode cimport PyUnicode_GET_LENGTH, PyUnicode_READ_CHAR


cdef inline bint has_prefix(label, Py_UCS4 prefix) except -1:
    """Return whether a label or a tag starts with the character ``prefix``."""
    if not isinstance(label, str):
        raise TypeError("a chunk label must be a string")
    return PyUnicode_GET_LENGTH(label) > 0 and PyUnicode_READ_CHAR(label, 0) == prefix


cdef Py_ssize_t find_chunk_stop(list labels, Py_ssize_t start, Py_ssize_t limit) except -1
