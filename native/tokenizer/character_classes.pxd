from libc.stdint cimport uint8_t, uint16_t, uint64_t

ctypedef const uint8_t* Text  # one code for each character; 0 lies past the end

cdef enum:  # codes beyond ASCII
    LOWERCASE = 128  # a letter without case counts as small
    CAPITAL
    COMBINING_MARK  # belongs to the character before it
    JOINER
    SOFT_HYPHEN
    FF
    FI
    FL
    FFI
    FFL
    DASH
    ELLIPSIS
    WIDE_STOP
    BULLET
    DEGREE
    FLAG_HALF
    SYMBOL
    PARAGRAPH_BREAK

cdef enum:  # what the vocabulary knows of a word; lang/en/tokenizer_lexicon.py explains each
    TITLE = 1
    ABBREVIATION = 2
    CAPITALISED_ABBREVIATION = 4
    BEFORE_NUMBER = 8
    STARTER = 16
    FUSED = 32
    ELIDED = 64
    DOMAIN = 128
    UNIT = 256
    COMPOUND_HEAD = 512
    COMPOUND_TAIL = 1024
    CONJUNCTION = 2048
    BLOCK_TAG = 4096
    BARE_ATTRIBUTE = 8192
    AFTER_COMPANY = 16384
    NO_APOSTROPHE = 32768

cdef enum:
    SLOT_COUNT = 8192


cdef class TokenizerLexicon:
    cdef uint64_t keys[SLOT_COUNT]
    cdef uint16_t traits[SLOT_COUNT]

    cdef int find(self, Text start, Text stop) noexcept nogil


cdef int encode_characters(const Py_UCS4* characters, uint8_t* codes, Py_ssize_t count) except -1


cdef inline bint is_digit(uint8_t code) noexcept nogil:
    return c"0" <= code <= c"9"


cdef inline bint is_capital(uint8_t code) noexcept nogil:
    return c"A" <= code <= c"Z" or code == CAPITAL


cdef inline bint is_lowercase(uint8_t code) noexcept nogil:
    return c"a" <= code <= c"z" or code == LOWERCASE or FF <= code <= FFL


cdef inline bint is_letter(uint8_t code) noexcept nogil:
    return is_lowercase(code) or is_capital(code)


cdef inline bint is_alnum(uint8_t code) noexcept nogil:
    return is_letter(code) or is_digit(code)


cdef inline bint is_word_character(uint8_t code) noexcept nogil:
    return c"a" <= (code | 32) <= c"z" or is_digit(code) or LOWERCASE <= code <= FFL


cdef inline bint is_newline(uint8_t code) noexcept nogil:
    return code == c"\n" or code == c"\r"


cdef inline bint is_gap(uint8_t code) noexcept nogil:
    return code <= c" " or code == PARAGRAPH_BREAK


cdef inline bint is_one_of(uint8_t code, const char* codes) noexcept nogil:
    while codes[0]:
        if codes[0] == code:
            return True
        codes += 1
    return False


cdef inline bint starts_with(Text text, const char* prefix) noexcept nogil:
    """Whether the text begins with this prefix, which is in lower case, in either case."""
    while prefix[0]:
        if (text[0] | 32 if c"A" <= text[0] <= c"Z" else text[0]) != prefix[0]:
            return False
        text += 1
        prefix += 1
    return True


cdef inline Text scan_word(Text text, Text limit) noexcept nogil:
    while text < limit and is_word_character(text[0]):
        text += 1
    return text


cdef inline Text scan_any(Text text, Text limit, const char* codes) noexcept nogil:
    while text < limit and is_one_of(text[0], codes):
        text += 1
    return text
