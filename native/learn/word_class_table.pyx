"""A mapping from words to a few shared strings, looked up a column at a time."""

from libc.stdint cimport int32_t, uint64_t

from nltk_mbsp._native.core.hashing cimport KeyTable, allocate_buffer
from nltk_mbsp._native.core.string_views cimport LOWER, PLAIN, WHOLE, Strings, View


cdef class WordClassTable:
    cdef KeyTable table
    cdef const int32_t[::1] entries
    cdef list values
    cdef View view

    def __init__(self, keys, const int32_t[::1] entries not None, list values not None, bint lower):
        cdef Py_ssize_t i
        if len(keys) != entries.shape[0]:
            raise ValueError("a lexicon's keys and entries differ in number")
        for i in range(entries.shape[0]):
            if not 0 <= entries[i] < len(values):
                raise ValueError(f"a lexicon's entry {entries[i]} is out of range")
        self.table, self.entries, self.values = KeyTable(keys), entries, list(values)
        self.view = View(LOWER if lower else PLAIN, WHOLE, 0)

    def look_up(self, words, list defaults=None):
        """Each word's value, else its item in ``defaults``, else the empty string."""
        cdef Strings column = Strings(words)
        if defaults is not None and len(defaults) != column.count:
            raise ValueError(f"{len(defaults)} defaults for {column.count} words")
        cdef bytes memory = allocate_buffer(column.count * (sizeof(uint64_t) + sizeof(int32_t)))
        cdef uint64_t* keys = <uint64_t*><char*>memory
        cdef int32_t* entries = <int32_t*>(keys + column.count)
        cdef list classes = [""] * column.count if defaults is None else defaults[:]
        cdef Py_ssize_t i
        with nogil:
            column.hash_views(&self.view, 1, keys)
            self.table.find_all(keys, column.count, entries)
            for i in range(column.count):
                entries[i] = self.entries[entries[i]] if entries[i] >= 0 else -1
        for i in range(column.count):
            if entries[i] >= 0:
                classes[i] = self.values[entries[i]]
        return classes
