"""Splitting a slash string into columns."""

from cpython.unicode cimport (
    Py_UNICODE_ISSPACE,
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_READ,
    PyUnicode_Substring,
)
from libc.stdint cimport uint32_t

cdef enum:
    MAX_SLOT_COUNT = 1 << 14


def split_columns(str text not None, Py_ssize_t width, unescape):
    """Return each tag's values, and the token index after each line that has tokens.

    Raises ValueError with the offset of the first token that has another number of tags. Equal
    values are mostly one object, which saves memory, hashing and the garbage collector's time.
    """
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(
        text
    ), offset, start = 0, field = 0, token_count = 0
    cdef Py_ssize_t token_start = 0, slot, slots = 16
    cdef unsigned int kind = PyUnicode_KIND(text)
    cdef void* data = PyUnicode_DATA(text)
    cdef uint32_t character, value_hash = 0
    while slots < MAX_SLOT_COUNT and slots < length // 8:
        slots *= 2
    cdef list split_columns = [[] for _ in range(width)], ends = [0]
    cdef list raw_values = [""] * slots, values = [""] * slots
    for offset in range(length + 1):
        character = PyUnicode_READ(kind, data, offset) if offset < length else 10
        if character != 47 and not Py_UNICODE_ISSPACE(character):
            value_hash = (value_hash + character) * <uint32_t>2654435761U
            continue
        if character == 47 or field or offset > start:
            if field >= width or (character != 47 and field < width - 1):
                raise ValueError(token_start)
            slot = (value_hash >> 18) & (slots - 1)
            if not _equals_substring(raw_values[slot], kind, data, start, offset):
                value = raw_values[slot] = PyUnicode_Substring(text, start, offset)
                values[slot] = unescape(value) if "&" in <str>value else value
            (<list>split_columns[field]).append(values[slot])
            field = field + 1 if character == 47 else 0
            token_count += field == 0
        if character == 10 and token_count > ends[len(ends) - 1]:
            ends.append(token_count)
        start, value_hash = offset + 1, 0
        if not field:
            token_start = start
    return split_columns, ends[1:]


cdef inline bint _equals_substring(
    str value, unsigned int kind, void* data, Py_ssize_t start, Py_ssize_t stop
):
    cdef Py_ssize_t i
    if PyUnicode_GET_LENGTH(value) != stop - start:
        return False
    cdef unsigned int value_kind = PyUnicode_KIND(value)
    cdef void* value_data = PyUnicode_DATA(value)
    for i in range(stop - start):
        if PyUnicode_READ(value_kind, value_data, i) != PyUnicode_READ(kind, data, start + i):
            return False
    return True
