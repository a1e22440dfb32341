"""Interned columns: a short list of values and an id for each token, so that each word type is
processed once.
"""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp, memset

from nltk_mbsp._native.core.hashing cimport allocate_buffer

cdef enum:
    MAX_SLOT_COUNT = 1 << 14


cdef class InternedColumn:
    """A read-only sequence of strings. A value may occur in ``values`` more than once."""

    def __len__(self):
        return self.count

    def __getitem__(self, index):
        cdef Py_ssize_t i, start, stop, step
        if isinstance(index, slice):
            start, stop, step = index.indices(self.count)
            return [self.values[self.ids[i]] for i in range(start, stop, step)]
        i = index + self.count if index < 0 else index
        if not 0 <= i < self.count:
            raise IndexError(f"index {index} is out of range for {self.count} tokens")
        return self.values[self.ids[i]]

    def with_values(self, list values not None):
        """Return a column with the same ids, and ``values`` in place of this column's values."""
        if len(values) != self.n_values:
            raise ValueError(f"expected {self.n_values} values, got {len(values)}")
        cdef InternedColumn column = InternedColumn.__new__(InternedColumn)
        column.values, column.n_values = values, self.n_values
        column.memory, column.ids, column.count = self.memory, self.ids, self.count
        return column


cdef InternedColumn allocate_column(list values, Py_ssize_t count):
    """Return a column of ``count`` tokens whose ids the caller must fill in."""
    cdef InternedColumn column = InternedColumn.__new__(InternedColumn)
    if count >= 1 << 30:
        raise ValueError(f"{count} tokens are too many for one batch")
    column.values, column.n_values, column.count = values, len(values), count
    column.memory = allocate_buffer(count * sizeof(int32_t))
    column.ids = <int32_t*><char*>column.memory
    return column


def intern_column(list strings not None):
    """Intern a list of strings. A slot keeps only its last string, so time is always linear."""
    cdef list values = []
    cdef InternedColumn column = allocate_column(values, len(strings))
    cdef Py_ssize_t i, size, n_slots = 16
    while n_slots < min(2 * column.count, MAX_SLOT_COUNT):
        n_slots *= 2
    cdef bytes slot_memory = allocate_buffer(n_slots * sizeof(int32_t))
    cdef int32_t* slots = <int32_t*><char*>slot_memory
    cdef int32_t* slot
    memset(slots, -1, n_slots * sizeof(int32_t))
    for i in range(column.count):
        text = strings[i]
        if not isinstance(text, str):
            raise TypeError(f"expected a string, got {text!r:.80}")
        size = PyUnicode_GET_LENGTH(text) * PyUnicode_KIND(text)
        slot = slots + (hash_sample(<const uint8_t*>PyUnicode_DATA(text), size) & (n_slots - 1))
        if slot[0] < 0 or not are_equal(text, values[slot[0]], size):
            slot[0] = len(values)
            values.append(text)
        column.ids[i] = slot[0]
    column.n_values = len(values)
    return column


cdef inline uint64_t hash_sample(const uint8_t* data, Py_ssize_t size) noexcept:
    """Hash four bytes and the size, without a loop. An empty string has its terminating zero."""
    cdef uint64_t sample = <uint64_t>size << 32 | data[0] | data[size >> 2] << 7
    sample |= data[size >> 1] << 14 | data[size - (size > 0)] << 21
    return (sample * 0x9E3779B97F4A7C15ULL) >> 45


cdef inline bint are_equal(text, other, Py_ssize_t size) noexcept:
    return (
        PyUnicode_GET_LENGTH(text) == PyUnicode_GET_LENGTH(other)
        and PyUnicode_KIND(text) == PyUnicode_KIND(other)
        and memcmp(PyUnicode_DATA(text), PyUnicode_DATA(other), size) == 0
    )
