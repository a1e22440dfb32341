"""The categories of English words, tags and chunks that the rules for verbs and clauses test.

A chunk index counts chunks and the words outside them. Index -1 is outside the sentence.
"""

import numpy as np

from nltk_mbsp._native.core.chunk_spans import tabulate_chunks


cdef dict invert_groups(dict groups):
    return {name: code for code, names in groups.items() for name in names.split()}


cdef dict TAGS = invert_groups({
    FINITE: "VBZ VBP", PAST: "VBD", BARE: "VB", ING: "VBG", PARTICIPLE: "VBN", MODAL: "MD",
    TO: "TO", NOUN: "NN", PLURAL: "NNS", NAME: "NNP NNPS", PRONOUN: "PRP", DETERMINER: "DT PRP$",
    POSSESSIVE: "POS", RELATIVE: "WP WDT", ADVERB: "RB RBR", PARTICLE: "RP", CONJUNCTION: "CC",
    COMMA: ",", QUOTE: "`` ''",
})
cdef dict WORDS = invert_groups({
    BE: "be am is are was were been being 'm 're ’m ’re m re",
    GET: "get gets got gotten getting",
    HAVE: "have has had having 've 'd ’ve ’d ve", IS_OR_HAS: "'s ’s s", DO: "do does did",
    NOT: "not n't n’t nt never cannot neither", ONLY: "only just merely", AND: "and or",
    NOR: "nor", BY: "by", THAT: "that which who whom", AWAY: "up down off out away back",
    SELF: "myself yourself himself herself ourselves themselves",
})
cdef dict CHUNK_TYPES = invert_groups({
    NP: "B-NP", VP: "B-VP", PP: "B-PP", ADVP: "B-ADVP", PRT: "B-PRT", SBAR: "B-SBAR",
})


cdef class CategorizedBatch:
    def __init__(self, list words not None, list tags not None, list chunks not None, ends):
        cdef Py_ssize_t i
        if len(words) != len(chunks):
            raise ValueError(f"{len(chunks)} chunk labels for {len(words)} words")
        self.words = words[:]
        self.chunks, self.chunk_indices = tabulate_chunks(chunks, tags)
        self.count = len(self.chunks)
        self.tags, self.chunk_types = np.empty(len(words), np.uint8), np.empty(self.count, np.uint8)
        self.starts_sentence = np.zeros(self.count, np.uint8)
        for i in range(len(words)):
            self.tags[i] = TAGS.get(tags[i], 0)
        for i in range(self.count):
            self.chunk_types[i] = CHUNK_TYPES.get(chunks[self.chunks[i, 0]], 0)
        for i in ends:
            if i < len(words):
                self.starts_sentence[self.get_chunk_index(i)] = True

    cdef WordClass get_word_class(self, Py_ssize_t token):
        return WORDS.get(self.words[token].lower(), 0)

    cdef Py_ssize_t get_chunk_index(self, Py_ssize_t token) except -1:
        if not 0 <= token < len(self.words):
            raise ValueError(f"there is no token {token} among {len(self.words)}")
        return self.chunk_indices[token]

    cdef Py_ssize_t get_previous(self, Py_ssize_t chunk) noexcept:
        return -1 if chunk <= 0 or self.starts_sentence[chunk] else chunk - 1

    cdef Py_ssize_t get_next(self, Py_ssize_t chunk) noexcept:
        return (
            -1
            if chunk < 0 or chunk + 1 == self.count
            or self.starts_sentence[chunk + 1] else chunk + 1
        )

    cdef ChunkType get_chunk_type(self, Py_ssize_t chunk) noexcept:
        return OTHER_CHUNK if chunk < 0 else <ChunkType>self.chunk_types[chunk]

    cdef TagClass get_first_tag(self, Py_ssize_t chunk) noexcept:
        return OTHER_TAG if chunk < 0 else <TagClass>self.tags[self.chunks[chunk, 0]]

    cdef WordClass get_first_word(self, Py_ssize_t chunk):
        return OTHER_WORD if chunk < 0 else self.get_word_class(self.chunks[chunk, 0])
