"""Views of a string, such as its lower-case suffix, as keys or as text."""

import numpy as np

from cpython.unicode cimport (
    PyUnicode_4BYTE_KIND, PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from nltk_mbsp._native.core.hashing cimport hash_characters, allocate_buffer

# These read constant tables, so they need no GIL.
cdef extern from "Python.h" nogil:
    uint32_t Py_UNICODE_TOLOWER(uint32_t)
    bint Py_UNICODE_ISUPPER(uint32_t)
    bint Py_UNICODE_ISALPHA(uint32_t)
    bint Py_UNICODE_ISDIGIT(uint32_t)

FORMS = {"": PLAIN, "lower": LOWER, "shape": SHAPE}
CUTS = {"": WHOLE, "prefix": PREFIX, "suffix": SUFFIX, "char": CHAR, "last": LAST}

cdef enum:
    MAX_SHAPE_LENGTH = 8
    CACHE_SIZE = 1024  # the number of strings whose keys are cached


cdef struct Chars:
    uint32_t* data
    Py_ssize_t length


cdef inline uint32_t get_shape_class(uint32_t char) noexcept nogil:
    if Py_UNICODE_ISUPPER(char):
        return c'X'
    if Py_UNICODE_ISALPHA(char):
        return c'x'
    return c'd' if Py_UNICODE_ISDIGIT(char) else char


cdef uint32_t ASCII_SHAPE[128]
cdef uint32_t ASCII_LOWER[128]
ASCII_SHAPE[:] = [get_shape_class(code) for code in range(128)]
ASCII_LOWER[:] = [Py_UNICODE_TOLOWER(code) for code in range(128)]


cdef inline void read_characters(const Span* span, Chars* out) noexcept nogil:
    cdef Py_ssize_t i
    out.length = span.length
    for i in range(span.length):
        if span.kind == 1:
            out.data[i] = (<const uint8_t*>span.data)[i]
        elif span.kind == 2:
            out.data[i] = (<const uint16_t*>span.data)[i]
        else:
            out.data[i] = (<const uint32_t*>span.data)[i]


cdef inline void apply_form(Form form, Chars text, Chars* out) noexcept nogil:
    """Lower-case the text, or give its shape: ``McCoy-77`` is ``XxXxx-dd``."""
    cdef Py_ssize_t i, n = 0
    cdef uint32_t char, last = 0, before_last = 0
    if form == LOWER:
        n = text.length
        for i in range(n):
            char = text.data[i]
            out.data[i] = ASCII_LOWER[char] if char < 128 else Py_UNICODE_TOLOWER(char)
    else:
        for i in range(text.length):
            char = text.data[i]
            char = ASCII_SHAPE[char] if char < 128 else get_shape_class(char)
            out.data[n] = char
            n += (char != last) | (char != before_last)
            before_last, last = last, char
    out.length = n if form == LOWER else min(n, MAX_SHAPE_LENGTH)


cdef inline Chars apply_cut(const View* view, Chars text) noexcept nogil:
    cdef Py_ssize_t size = min(view.size, text.length)
    if view.cut == WHOLE:
        return text
    if view.cut == PREFIX:
        return Chars(text.data, size)
    if view.cut == SUFFIX:
        return Chars(text.data + text.length - size, size)
    if not 0 < view.size <= text.length:
        return Chars(text.data, 0)
    return Chars(text.data + (size - 1 if view.cut == CHAR else text.length - size), 1)


cdef class Strings:
    """A column of strings that one thread can read without the GIL."""

    def __cinit__(self, column):
        cdef Py_ssize_t i
        self.owners = tuple(column)
        self.count = len(self.owners)
        self.memory = allocate_buffer(self.count * sizeof(Span))
        self.spans = <Span*><char*>self.memory
        for i in range(self.count):
            text = self.owners[i]
            if not isinstance(text, str):
                raise TypeError(f"expected a string, got {text!r:.80}")
            self.spans[i] = Span(
                PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text), PyUnicode_KIND(text)
            )
            self.max_length = max(self.max_length, self.spans[i].length)
        self.buffer = allocate_buffer(3 * self.max_length * sizeof(uint32_t))
        self.chars = self.buffer

    cdef void hash_views(self, const View* views, int n_views, uint64_t* keys) noexcept nogil:
        """Fill ``keys[view][string]``."""
        cdef Chars forms[3]
        cdef Chars part
        cdef Py_ssize_t i
        cdef int v, required_forms = 0
        cdef uint64_t address_hash
        cdef uint64_t cached_hashes[<int>CACHE_SIZE]
        cdef int32_t cached_indices[<int>CACHE_SIZE]
        cdef size_t slot, slots = CACHE_SIZE if self.count > 64 else 32
        for slot in range(slots):
            cached_indices[slot] = -1
        for v in range(3):
            forms[v].data = <uint32_t*>self.chars + v * self.max_length
        for v in range(n_views):
            required_forms |= 1 << <int>views[v].form
        for i in range(self.count):
            # A column of tags repeats a few objects, so keys are cached by address.
            address_hash = <uint64_t><size_t>self.spans[i].data * 0x9E3779B97F4A7C15ULL
            slot = (address_hash >> 40) & (slots - 1)
            if cached_indices[slot] >= 0 and cached_hashes[slot] == address_hash:
                for v in range(n_views):
                    keys[v * self.count + i] = keys[v * self.count + cached_indices[slot]]
                continue
            cached_hashes[slot], cached_indices[slot] = address_hash, i
            read_characters(&self.spans[i], &forms[0])
            if required_forms & (1 << <int>LOWER):
                apply_form(LOWER, forms[0], &forms[<int>LOWER])
            if required_forms & (1 << <int>SHAPE):
                apply_form(SHAPE, forms[0], &forms[<int>SHAPE])
            for v in range(n_views):
                part = apply_cut(&views[v], forms[<int>views[v].form])
                keys[v * self.count + i] = hash_characters(part.data, part.length)


def hash_strings(strings):
    """Return the 64-bit key of each string."""
    cdef Strings column = Strings(strings)
    cdef View whole = View(PLAIN, WHOLE, 0)
    keys = np.empty(column.count + 1, np.uint64)
    cdef uint64_t[::1] out = keys
    column.hash_views(&whole, 1, &out[0])
    return keys[:column.count]


def apply_view(text, Form form, Cut cut=WHOLE, int size=0):
    """Return the string that a view of ``text`` hashes."""
    cdef Strings column = Strings((text,))
    cdef View view = View(form, cut, max(size, 0))
    cdef Chars plain = Chars(<uint32_t*>column.chars, 0)
    cdef Chars other = Chars(plain.data + column.max_length, 0)
    read_characters(column.spans, &plain)
    if form != PLAIN:
        apply_form(form, plain, &other)
    other = apply_cut(&view, plain if form == PLAIN else other)
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, other.data, other.length)
