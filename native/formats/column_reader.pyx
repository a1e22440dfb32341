"""The loop over the lines of a column file."""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

cdef enum:
    CACHE_SIZE = 4096


@cython.final
cdef class Splitter:
    """``str.split``, reusing recent strings: most cells repeat, so few are made and hashed."""

    cdef list recent

    def __cinit__(self):
        self.recent = [""] * CACHE_SIZE

    def __call__(self, str line not None):
        return self.split(line)

    cdef list split(self, str line):
        cdef list row = []
        cdef unsigned int kind = PyUnicode_KIND(line)
        cdef void* data = PyUnicode_DATA(line)
        cdef Py_ssize_t offset = 0, start, size = len(line)
        cdef size_t slot
        cdef Py_UCS4 character
        cdef str cell
        while offset < size:
            start, slot = offset, 0
            while offset < size:
                character = PyUnicode_READ(kind, data, offset)
                if character.isspace():
                    break
                slot = slot * 31 + <size_t>character
                offset += 1
            if offset > start:
                slot %= CACHE_SIZE
                cell = <str>self.recent[slot]
                if len(cell) != offset - start or not _has_substring_at(cell, kind, data, start):
                    cell = line[start:offset]
                    self.recent[slot] = cell
                row.append(cell)
            offset += 1
        return row


cdef inline bint _has_substring_at(
    str cell, unsigned int kind, void* data, Py_ssize_t start
) noexcept:
    cdef unsigned int cell_kind = PyUnicode_KIND(cell)
    cdef void* cell_data = PyUnicode_DATA(cell)
    cdef Py_ssize_t i
    for i in range(len(cell)):
        if PyUnicode_READ(cell_kind, cell_data, i) != PyUnicode_READ(kind, data, start + i):
            return False
    return True


def split_lines(list lines not None, split, get_role):
    """Return all cells in one list, each line's width (0 without a token) and the sentence ends.

    For a row that starts with ``#`` or ``-``, ``get_role(line_index, row)`` returns "token",
    "comment" or "break".
    """
    cdef list cells = [], widths = [], ends = [], row
    cdef Py_ssize_t token_count = 0, last_end = 0
    cdef str first, role
    for line in lines:
        if isinstance(split, Splitter) and type(line) is str:
            row = (<Splitter>split).split(line)
        else:
            row = <list?>split(line)
        role = "break"
        if row:
            first = <str?>row[0]
            role = get_role(len(widths), row) if first and first[0] in "#-" else "token"
        if role == "token":
            cells.extend(row)
            widths.append(len(row))
            token_count += 1
            continue
        widths.append(0)
        if role == "break" and token_count > last_end:
            ends.append(token_count)
            last_end = token_count
    return cells, widths, [*ends, token_count] if token_count > last_end else ends
