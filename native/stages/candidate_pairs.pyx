"""Pairs of phrases as cases to classify: a centre, such as a verb, and each of its candidates.

A subclass defines which phrases are centres, how far the scan from a centre goes, and which phrases
are candidates. No scan is longer than MAX_SCAN_LENGTH, so time is linear.
"""

import numpy as np

from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from nltk_mbsp._native.stages.phrase_sequence cimport (
    ADJECTIVE, ADVERB, CLOSING, COLON, COMMA, CONJUNCTION, EDGE, FINITE, GAP, OPENING, OTHER,
    PARTICLE, PNP, QUOTE, SUBORDINATOR, WH_ADVERB, WH_NOUN, Symbol, is_noun, is_verb,
)

cdef enum:
    MAX_SCAN_LENGTH = 24
    BITS = 5  # of a symbol in a path, whose latest symbol is lowest
    LAST_SYMBOL_MASK = (1 << BITS) - 1
    MAX_PATH_LENGTH = 6

SYMBOL_BITS = BITS
# A case's tokens. The stages give the centre and the candidate their own names.
TOKEN_SLOTS = (
    "{candidate}", "{candidate}_start", "before_{candidate}", "after_{candidate}",
    "{centre}", "{centre}_cue", "before_{centre}", "after_{centre}", "last_verb", "last_noun",
)
# Its numbers that stand for a run of symbols, and those that are counts.
PATHS = (
    "kind", "{centre}_kind", "path", "skeleton", "path_start", "path_end", "outside", "far_outside",
    "behind", "far_behind",
)
COUNTS = (
    "side", "distance", "nouns", "pnps", "verbs", "finite_verbs", "subordinators", "commas",
    "conjunctions", "quotes", "brackets", "is_verb",
)

cdef enum:
    WIDTH = 2 + 10 + 10 + 12


cdef inline uint32_t append_symbol(uint32_t path, Symbol symbol) noexcept nogil:
    """A path that is too long keeps its two ends, with a gap between them."""
    if path >> BITS * (MAX_PATH_LENGTH - 1) == 0:
        return path << BITS | symbol
    return path >> 4 * BITS << 4 * BITS | <int>GAP << 3 * BITS | (path << BITS | symbol) & 0x7FFF


cdef inline bint is_skipped_symbol(Symbol symbol) noexcept nogil:
    return symbol in (ADVERB, PARTICLE, OTHER, QUOTE)


cdef inline bint is_structural(Symbol symbol) noexcept nogil:
    return not is_skipped_symbol(symbol) and symbol not in (PNP, ADJECTIVE, COMMA)


cdef inline void advance_scan(ScanState* scan) noexcept nogil:
    cdef Symbol symbol = scan.phrase.symbol
    scan.distance += 1
    scan.nouns += is_noun(symbol)
    scan.pnps += symbol == PNP
    scan.verbs += is_verb(symbol)
    scan.finite += symbol == FINITE
    scan.subordinators += symbol in (SUBORDINATOR, WH_NOUN, WH_ADVERB)
    scan.commas += symbol in (COMMA, COLON)
    scan.conjunctions += symbol == CONJUNCTION
    scan.quotes += symbol == QUOTE
    scan.brackets += (symbol == OPENING) - (symbol == CLOSING)
    if not is_skipped_symbol(symbol) and not symbol == PNP == scan.path & LAST_SYMBOL_MASK:
        scan.path = append_symbol(scan.path, symbol)
    if is_structural(symbol):
        scan.skeleton = append_symbol(scan.skeleton, symbol)
    scan.phrase += scan.step


cdef inline uint32_t encode_following_symbols(
    const Phrase* phrase, int step, int length, bint structural
) noexcept nogil:
    """The next few symbols beyond a phrase, leaving out skipped ones or all but structural ones."""
    cdef uint32_t path = 0
    for _ in range(MAX_SCAN_LENGTH // 2):
        phrase += step
        if phrase.symbol == EDGE:
            break
        if is_structural(phrase.symbol) if structural else not is_skipped_symbol(phrase.symbol):
            path = path << BITS | phrase.symbol
            length -= 1
            if length == 0:
                break
    return path


cdef inline int32_t get_context_word(const Phrase* phrase) noexcept nogil:
    return phrase.cue if phrase.symbol == PNP else phrase.head


cdef inline int32_t find_previous_head(const Phrase* phrase, bint verb) noexcept nogil:
    for _ in range(MAX_SCAN_LENGTH // 2):
        phrase -= 1
        if phrase.symbol == EDGE or (is_verb(phrase.symbol) if verb else phrase.symbol <= PNP):
            return phrase.head
    return -1


cdef class CandidatePairs:
    def __init__(self, PhraseSequence phrases not None):
        cdef Py_ssize_t i
        self.phrases, self.count = phrases, 0
        with nogil:
            for i in range(phrases.count):
                if self.is_centre(&phrases.items[i]):
                    self.add_side(&phrases.items[i], -1)
                    self.add_side(&phrases.items[i], 1)

    def __dealloc__(self):
        free(self.items)
        free(self.cases)

    def __len__(self):
        return self.count

    cdef bint is_centre(self, const Phrase* phrase) noexcept nogil:
        return False

    cdef bint should_continue_scan(self, const ScanState* scan) noexcept nogil:
        return False

    cdef bint is_candidate(self, const ScanState* scan) noexcept nogil:
        return False

    cdef int add_side(self, const Phrase* centre, int step) except -1 nogil:
        cdef ScanState candidates[<int>MAX_SCAN_LENGTH]
        cdef ScanState scan
        cdef int i, n = 0
        memset(&scan, 0, sizeof(ScanState))
        scan.centre, scan.phrase, scan.step = centre, centre + step, step
        while (
            scan.phrase.symbol != EDGE and scan.distance < MAX_SCAN_LENGTH
            and self.should_continue_scan(&scan)
        ):
            if self.is_candidate(&scan):
                candidates[n] = scan
                n += 1
            advance_scan(&scan)
        if n == 0:
            return 0
        cdef SideContext side = SideContext(
            find_previous_head(centre, True), find_previous_head(centre, False),
            encode_following_symbols(centre, -step, 2, False),
            encode_following_symbols(centre, -step, 3, True),
        )
        for i in range(n):
            self.add(&candidates[i if step > 0 else n - 1 - i], &side)
        return 0

    cdef int add(self, const ScanState* scan, const SideContext* side) except -1 nogil:
        cdef const Phrase* phrase = scan.phrase
        cdef const Phrase* centre = scan.centre
        cdef int step = scan.step, distance = scan.distance
        cdef uint32_t start = scan.path
        if self.count == self.capacity:
            self.capacity = 2 * self.capacity + self.phrases.count
            resize_buffer(<void**>&self.items, self.capacity * sizeof(Pair))
            resize_buffer(<void**>&self.cases, self.capacity * WIDTH * sizeof(int32_t))
        while start >> 2 * BITS:
            start >>= BITS
        cdef int32_t[<int>WIDTH] row = [
            self.phrases.edges[phrase.sentence], self.phrases.edges[phrase.sentence + 1],
            phrase.head, phrase.start,
            get_context_word(phrase - 1), get_context_word(phrase + 1),
            centre.pnp_head if centre.pnp_stop else centre.head, centre.cue,
            get_context_word(centre - 1), get_context_word(centre + 1),
            side.last_verb, side.last_noun,
            phrase.symbol, centre.symbol, scan.path, scan.skeleton, start, scan.path & 0x3FF,
            encode_following_symbols(phrase, step, 2, False),
            encode_following_symbols(phrase, step, 3, True),
            side.behind, side.far_behind,
            step, step * (1 + (distance if distance < 6 else 4 + distance // 3)),
            min(scan.nouns, 3),
            min(scan.pnps, 3), min(scan.verbs, 3), min(scan.finite, 2), min(scan.subordinators, 2),
            min(scan.commas, 3), min(scan.conjunctions, 2), scan.quotes % 2, scan.brackets,
            is_verb(phrase.symbol),
        ]
        memcpy(self.cases + self.count * WIDTH, row, sizeof(row))
        self.items[self.count] = Pair(centre, phrase)
        self.count += 1
        return 0

    cdef Py_ssize_t find_group_stop(self, Py_ssize_t first) noexcept nogil:
        """Where the pairs that share the centre of pair ``first`` end."""
        cdef Py_ssize_t stop = first
        while stop < self.count and self.items[stop].centre == self.items[first].centre:
            stop += 1
        return stop

    def get_rows(self):
        """A case for each pair: its sentence, then its TOKEN_SLOTS, PATHS and COUNTS."""
        rows = np.empty((self.count, WIDTH), np.int32)
        cdef int32_t[:, ::1] out = rows
        if self.count:
            memcpy(&out[0, 0], self.cases, self.count * WIDTH * sizeof(int32_t))
        return rows

    def get_spans(self):
        """For each pair, its candidate's start, last chunk and stop, and its centre's span."""
        cdef Py_ssize_t i
        cdef Pair pair
        spans = []
        for i in range(self.count):
            pair = self.items[i]
            spans.append((
                pair.candidate.start, pair.candidate.chunk, pair.candidate.stop,
                pair.centre.start, pair.centre.stop,
            ))
        return spans


cdef int resize_buffer(void** memory, size_t size) except -1 nogil:
    cdef void* larger = realloc(memory[0], size)
    if larger == NULL:
        raise MemoryError
    memory[0] = larger
    return 0
