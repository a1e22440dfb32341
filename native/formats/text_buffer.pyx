"""The shared parts of the format writers: a growing text buffer, and escaping with a fast path."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport (
    Py_UNICODE_ISPRINTABLE,
    PyUnicode_1BYTE_DATA,
    PyUnicode_DecodeUTF8,
    PyUnicode_GET_LENGTH,
)
from libc.math cimport fabs, floor, fma
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset, strcspn

from unicodedata import combining, east_asian_width


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object)

cdef enum:
    MAX_DIGIT_COUNT = 20


@cython.final
cdef class Escaper:
    """Calls ``function`` only on a value that it might change.

    That is one that is empty, is over ``max_length``, or has an unprintable character or one of the
    ASCII ``special_characters``. All white space but the space itself is unprintable.
    """

    def __cinit__(self, function, str special_characters not None, Py_ssize_t max_length=1 << 30):
        self.function, self.max_length = function, max_length
        for code in range(256):
            self.special[code] = chr(code) in special_characters or not chr(code).isprintable()

    def __call__(self, value):
        return self.apply(value)

    cdef bint is_needed(self, value) noexcept:
        cdef Py_UCS4 character
        for character in <str>value:
            if (
                self.special[character]
                if character < 256 else not Py_UNICODE_ISPRINTABLE(character)
            ):
                return True
        return not 0 < PyUnicode_GET_LENGTH(value) <= self.max_length

    cdef object apply(self, value):
        require_string(value)
        return self.function(value) if self.is_needed(value) else value


cdef inline int require_string(value) except -1:
    """Values are untyped, since Cython's ``str`` would refuse a subclass such as NumPy's."""
    if not isinstance(value, str):
        raise TypeError(f"a column holds {value!r:.60} where a string belongs")
    return 0


@cython.final
cdef class TextBuffer:
    """The text is held as UTF-8, with any lone surrogates."""

    def __cinit__(self, Escaper escape=None):
        self.escape = escape

    def __dealloc__(self):
        PyMem_Free(self.data)

    cdef inline char* reserve(self, Py_ssize_t byte_count) except NULL:
        """Return the end of the text, with capacity for ``byte_count`` more bytes."""
        cdef Py_ssize_t capacity = 2 * (self.size + byte_count) + 1024
        cdef void* data
        if self.size + byte_count >= self.capacity:
            data = PyMem_Realloc(self.data, capacity)
            if data == NULL:
                raise MemoryError()
            self.data, self.capacity = <char*>data, capacity
        return self.data + self.size

    cdef int add(self, text) except -1:
        require_string(text)
        cdef Py_ssize_t length = PyUnicode_GET_LENGTH(text)
        cdef const void* source = PyUnicode_1BYTE_DATA(text)
        cdef bytes encoded
        if not PyUnicode_IS_ASCII(text):
            encoded = text.encode("utf-8", "surrogatepass")
            source, length = <const char*>encoded, len(encoded)
        memcpy(self.reserve(length), source, length)
        self.size += length
        return 0

    cdef inline int add_escaped(self, value, Escaper escape) except -1:
        require_string(value)
        cdef Py_ssize_t i = 0, length = PyUnicode_GET_LENGTH(value)
        cdef const uint8_t* characters = <const uint8_t*>PyUnicode_1BYTE_DATA(value)
        cdef char* end = self.reserve(length)
        if PyUnicode_IS_ASCII(value) and 0 < length <= escape.max_length:
            # The early exit keeps the compiler from vectorising this short loop.
            while i < length and not escape.special[characters[i]]:
                end[i] = characters[i]
                i += 1
            if i == length:
                self.size += length
                return 0
        return self.add(escape.apply(value))

    cdef int add_number(self, long long number) except -1:
        cdef char digits[<int>MAX_DIGIT_COUNT]
        cdef char* end = self.reserve(MAX_DIGIT_COUNT)
        cdef unsigned long long rest = -<unsigned long long>number if number < 0 else number
        cdef int count = 0
        while rest or not count:
            digits[count] = c'0' + rest % 10
            rest, count = rest // 10, count + 1
        if number < 0:
            digits[count], count = c'-', count + 1
        self.size += count
        while count:
            count -= 1
            end[0] = digits[count]
            end += 1
        return 0

    cdef int add_tenths(self, double number) except -1:
        """Append a number as Python's ``.1f`` does: round the exact value, and a tie to even."""
        cdef double scaled = fabs(number) * 10, whole = floor(scaled)
        cdef double excess = scaled - whole - 0.5 or fma(fabs(number), 10, -scaled)
        cdef long long tenths = <long long>whole
        tenths += excess > 0 or (excess == 0 and tenths % 2 == 1)
        if number < 0:
            self.write(b"-")
        self.add_number(tenths // 10)
        cdef char* end = self.reserve(2)
        end[0], end[1] = c'.', c'0' + tenths % 10
        self.size += 2
        return 0

    cdef int add_spaces(self, Py_ssize_t count) except -1:
        if count > 0:
            memset(self.reserve(count), c' ', count)
            self.size += count
        return 0

    cdef int write(self, const char* template, a=None, b=None, c=None, d=None, e=None) except -1:
        """Fill in ``$`` with a string, escaped, and ``%`` with a string, an int or a float."""
        cdef Py_ssize_t length
        cdef int used = 0
        while True:
            length = strcspn(template, b"$%")
            memcpy(self.reserve(length), template, length)
            self.size += length
            template += length
            if not template[0]:
                return 0
            value = a if used == 0 else b if used == 1 else c if used == 2 else (
                d if used == 3 else e
            )
            if template[0] == c'$':
                self.add_escaped(value, self.escape)
            elif isinstance(value, str):
                self.add(value)
            elif isinstance(value, float):
                self.add_tenths(value)
            else:
                self.add_number(value)
            template += 1
            used += 1

    cdef str flush(self):
        """Return the text and empty the buffer."""
        cdef Py_ssize_t size = self.size
        self.size = 0
        return PyUnicode_DecodeUTF8(self.data, size, b"surrogatepass") if size else ""


cdef Py_ssize_t measure_width(value) except -1:
    """Return the number of terminal columns that a printable string occupies."""
    require_string(value)
    if PyUnicode_IS_ASCII(value):
        return len(value)
    return sum([0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in value])
