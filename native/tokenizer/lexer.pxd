from libc.stdint cimport int64_t, uint8_t

from nltk_mbsp._native.tokenizer.character_classes cimport Text
from nltk_mbsp._native.tokenizer.token_rules cimport TokenRules, Token


cdef class Lexer:
    cdef TokenRules rules
    cdef object protect, is_hyphenated_word
    cdef bint strips_markup, finished

    # The unread text, twice: as characters and as codes.
    cdef Py_UCS4* characters
    cdef uint8_t* codes
    cdef Py_ssize_t position, size, text_capacity
    cdef int64_t dropped  # characters before those

    # The tokens not yet handed out, and their spellings.
    cdef Token* tokens
    cdef Py_UCS4* spellings
    cdef Py_ssize_t count, token_capacity, spelling_size, spelling_capacity

    # All that is remembered of the text behind.
    cdef Token previous
    cdef uint8_t gap
    cdef bint has_spaces  # ordinary ones
    cdef int64_t searched_until[3]  # for each terminator, an offset before which there is none
    cdef int marker, bullet, adjacent_count
    cdef int64_t marker_stop

    cdef int append(self, str text) except -1
    cdef int read(self) except -1 nogil
    cdef inline unsigned int character(self, Text cursor) noexcept nogil
    cdef bint join_zero_width(self, Text cursor, Text limit) noexcept nogil
    cdef Text skip(self, Text cursor) noexcept nogil
    cdef Text skip_markup(self, Text cursor) noexcept nogil
    cdef Text find_terminator(self, Text start, int element) noexcept nogil
    cdef void detect_list_item(self, Text start) noexcept nogil
    cdef Text scan_protected(self, Text start, Text limit, Token* token) except NULL nogil
    cdef Text join_lines(self, Text start, Text stop, Text limit, Token* token) except NULL nogil
    cdef bint is_known_compound(self, Text start, Text hyphen, Text rest, Text stop) except -1
    cdef void append_spelling(self, Text start, Text stop) noexcept nogil
    cdef void drop_tokens(self, Py_ssize_t count) noexcept
