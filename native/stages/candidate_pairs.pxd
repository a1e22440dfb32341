from libc.stdint cimport int32_t, uint32_t

from nltk_mbsp._native.stages.phrase_sequence cimport Phrase, PhraseSequence


# What lies between a centre and the phrase that the outward scan has reached.
cdef struct ScanState:
    const Phrase* centre
    const Phrase* phrase
    int step
    int distance, nouns, pnps, verbs, finite, subordinators, commas, conjunctions, quotes, brackets
    uint32_t path, skeleton


# What all the pairs on one side of a centre share.
cdef struct SideContext:
    int32_t last_verb, last_noun
    uint32_t behind, far_behind


cdef struct Pair:
    const Phrase* centre
    const Phrase* candidate


cdef class CandidatePairs:
    cdef PhraseSequence phrases
    cdef Pair* items  # the pairs of one centre lie together, in the order of their candidates
    cdef int32_t* cases
    cdef Py_ssize_t count, capacity

    cdef bint is_centre(self, const Phrase* phrase) noexcept nogil
    cdef bint should_continue_scan(self, const ScanState* scan) noexcept nogil
    cdef bint is_candidate(self, const ScanState* scan) noexcept nogil
    cdef int add_side(self, const Phrase* centre, int step) except -1 nogil
    cdef int add(self, const ScanState* scan, const SideContext* side) except -1 nogil
    cdef Py_ssize_t find_group_stop(self, Py_ssize_t first) noexcept nogil
