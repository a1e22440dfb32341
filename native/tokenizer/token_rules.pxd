from libc.stdint cimport int64_t, uint8_t, uint16_t

from nltk_mbsp._native.tokenizer.character_classes cimport Text, TokenizerLexicon


cdef enum TokenType:
    WORD
    NUMBER
    ADDRESS
    ENTITY
    FORMULA
    CLITIC
    PREFIX  # an abbreviation that leads into the next word: Dr.
    INITIALS  # J. or U.S.
    SHORTENED  # any other abbreviation: etc.
    PERIOD
    EXCLAMATION  # or a question mark
    DOTS
    FINAL  # ends a sentence whatever follows
    OPENER
    CLOSER
    QUOTE
    PAUSE  # a comma, colon or semicolon
    EMOTICON
    OTHER
    LAST_ABBREVIATION  # SHORTENED, but its period ends the sentence and is a token

cdef enum:  # what comes before a token
    SPACE = 1
    LINE = 2
    BREAK = 4  # a blank line, a block tag or the start of a list item
    BR_TAG = 8

cdef struct Token:
    int64_t start, stop  # in the source
    Py_ssize_t spelling  # where its characters are kept
    int length
    uint16_t traits
    uint8_t token_type, gap, first, last  # the last two are codes
    bint in_marker  # part of a list marker


cdef class TokenRules:
    cdef TokenizerLexicon lexicon
    cdef bint penn, biomedical

    cdef Text scan_token(self, Text start, Text limit, Token* token, Token* previous) noexcept nogil
    cdef Text scan_word_token(self, Text start, Text limit, Token* token) noexcept nogil
    cdef bint lacks_space(self, Text start, Text dot, Text limit) noexcept nogil
    cdef TokenType classify_abbreviation(self, Text start, Text dot, int traits) noexcept nogil
    cdef Text scan_punctuation(
        self, Text start, Text limit, Token* token, Token* previous
    ) noexcept nogil
    cdef bint keeps_hyphen(self, Text start, Text hyphen, Text rest, Text stop) noexcept nogil
