"""The capitalization style of a sentence, which shows how informative a word's own capital is."""

from cpython.unicode cimport PyUnicode_GET_LENGTH
from libc.stdint cimport int32_t, uint8_t

from nltk_mbsp._native.core.interning cimport InternedColumn, allocate_column
from nltk_mbsp._native.core.hashing cimport allocate_buffer


cdef extern from "Python.h":
    Py_UCS4 PyUnicode_READ_CHAR(object, Py_ssize_t)

cdef list STYLES = ["", "lower", "upper", "title"]

cdef enum:
    CAPITAL = 1  # starts with one
    LOWERCASE = 2  # has a small letter at either end
    LONG_LOWERCASE = 4  # starts with a small letter, and is longer than the words that titles spare


def classify_sentence_cases(InternedColumn words not None, ends):
    """For each token, its sentence's style: ``lower``, ``upper``, ``title`` or the empty string."""
    cdef bytes memory = allocate_buffer(words.n_values)
    cdef uint8_t* case_flags = <uint8_t*><char*>memory
    cdef InternedColumn styles = allocate_column(STYLES[:], words.count)
    cdef Py_ssize_t i, start = 0, stop, capitals
    cdef int32_t seen, style
    for i in range(words.n_values):
        case_flags[i] = classify_case(words.values[i])
    for stop in [*ends, words.count]:
        stop, seen, capitals = min(max(stop, start), words.count), 0, 0
        for i in range(start, stop):
            seen |= case_flags[words.ids[i]]
            capitals += case_flags[words.ids[i]] & CAPITAL
        if not capitals:
            style = 1
        elif not seen & LOWERCASE:
            style = 2
        else:
            style = 3 if capitals >= 3 and not seen & LONG_LOWERCASE else 0
        for i in range(start, stop):
            styles.ids[i] = style
        start = stop
    return styles


cdef inline int classify_case(word) except -1:
    if not isinstance(word, str):
        raise TypeError(f"expected a string, got {word!r:.80}")
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(word)
    if not length:
        return 0
    cdef Py_UCS4 first = PyUnicode_READ_CHAR(word, 0), last = PyUnicode_READ_CHAR(word, length - 1)
    if first.islower():
        return LOWERCASE | (LONG_LOWERCASE if length > 4 else 0)
    return (CAPITAL if first.isupper() else 0) | (LOWERCASE if last.islower() else 0)
