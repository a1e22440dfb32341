from libc.stdint cimport int64_t, uint8_t

cdef enum TagClass:
    OTHER_TAG, FINITE, PAST, BARE, ING, PARTICIPLE, MODAL, TO, NOUN, PLURAL, NAME, PRONOUN,
    DETERMINER, POSSESSIVE, RELATIVE, ADVERB, PARTICLE, CONJUNCTION, COMMA, QUOTE

cdef enum WordClass:
    OTHER_WORD, BE, GET, HAVE, IS_OR_HAS, DO, NOT, ONLY, AND, NOR, BY, THAT, AWAY, SELF

cdef enum ChunkType:
    OTHER_CHUNK, NP, VP, PP, ADVP, PRT, SBAR


cdef class CategorizedBatch:
    cdef list words
    cdef uint8_t[::1] tags, chunk_types, starts_sentence
    cdef const int64_t[:, ::1] chunks
    cdef const int64_t[::1] chunk_indices
    cdef Py_ssize_t count

    cdef WordClass get_word_class(self, Py_ssize_t token)
    cdef Py_ssize_t get_chunk_index(self, Py_ssize_t token) except -1
    cdef Py_ssize_t get_previous(self, Py_ssize_t chunk) noexcept
    cdef Py_ssize_t get_next(self, Py_ssize_t chunk) noexcept
    cdef ChunkType get_chunk_type(self, Py_ssize_t chunk) noexcept
    cdef TagClass get_first_tag(self, Py_ssize_t chunk) noexcept
    cdef WordClass get_first_word(self, Py_ssize_t chunk)


cdef inline bint is_verb(uint8_t tag) noexcept:
    return FINITE <= tag <= MODAL
