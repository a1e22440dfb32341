from libc.stdint cimport int32_t


# What a phrase is, as far as its neighbours care. SYMBOLS has a name for each.
cdef enum Symbol:
    EDGE, NOUN, WH_NOUN, PNP, FINITE, INFINITIVE, GERUND, PARTICIPLE, BARE_VERB, PREPOSITION
    SUBORDINATOR, ADJECTIVE, ADVERB, WH_ADVERB, PARTICLE, CONJUNCTION, COMMA, COLON, QUOTE
    OPENING, CLOSING, STOP, OTHER, GAP


cdef struct Phrase:
    Symbol symbol
    int32_t start, stop
    int32_t chunk  # the first token of its last chunk
    int32_t head
    int32_t cue  # its last preposition, its first verb, or else its head
    int32_t sentence
    int32_t pnp_stop, pnp_head  # if a PNP starts here, its stop and its noun; otherwise 0


cdef inline bint is_verb(Symbol symbol) noexcept nogil:
    return FINITE <= symbol <= BARE_VERB


cdef inline bint is_noun(Symbol symbol) noexcept nogil:
    return NOUN <= symbol <= WH_NOUN


cdef class PhraseSequence:
    cdef bytes memory, edge_memory, start_memory
    cdef Phrase* items  # an EDGE stands before and after each sentence
    cdef int32_t* edges  # sentence s has the tokens from edges[s] to edges[s + 1]
    cdef char* starts_chunk  # for each token, whether an NP, VP or PP chunk starts there
    cdef Py_ssize_t count, n_tokens
