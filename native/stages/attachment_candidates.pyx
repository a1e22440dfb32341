"""Each PNP's possible anchors, and the one that the votes favour."""

from nltk_mbsp._native.stages.candidate_pairs cimport CandidatePairs, ScanState
from nltk_mbsp._native.stages.phrase_sequence cimport (
    ADJECTIVE, ADVERB, FINITE, PNP, Phrase, Symbol, is_noun, is_verb,
)


cdef class AttachmentCandidates(CandidatePairs):
    cdef bint is_centre(self, const Phrase* phrase) noexcept nogil:
        return phrase.pnp_stop != 0

    cdef bint should_continue_scan(self, const ScanState* scan) noexcept nogil:
        if scan.step < 0:
            return scan.verbs < 2 and not scan.finite
        # A PNP right after a verb, or after its noun, has no need to look ahead.
        return scan.finite < 1 + (scan.subordinators > 0) and not follows_verb(scan.centre)

    cdef bint is_candidate(self, const ScanState* scan) noexcept nogil:
        cdef Symbol symbol = scan.phrase.symbol
        if scan.step > 0:
            return is_verb(symbol) and scan.phrase.start >= scan.centre.pnp_stop and (
                symbol == FINITE or scan.verbs == 0
            )
        if is_noun(symbol) or symbol in (PNP, ADJECTIVE):
            return scan.nouns + scan.pnps < 4 and scan.verbs == 0
        return is_verb(symbol) or (symbol == ADVERB and scan.distance == 0)

    def choose_anchors(self, const double[:] probabilities not None):
        """Return (start, stop, anchor) for each PNP, given each pair's probability of attachment.
        """
        if probabilities.shape[0] != self.count:
            raise ValueError(f"{probabilities.shape[0]} votes for {self.count} pairs")
        cdef Py_ssize_t p, i = 0, best
        cdef const Phrase* pnp
        cdef list pnps = []
        for p in range(self.phrases.count):
            pnp, best = &self.phrases.items[p], -1
            if not pnp.pnp_stop:
                continue
            while i < self.count and self.items[i].centre == pnp:
                # Of equals, the nearest before the PNP wins.
                if best < 0 or probabilities[i] > probabilities[best] or (
                    probabilities[i] == probabilities[best] and self.items[i].candidate < pnp
                ):
                    best = i
                i += 1
            anchor = self.items[best].candidate.chunk if best >= 0 else -1
            pnps.append((pnp.start, pnp.pnp_stop, anchor))
        return pnps


cdef inline bint follows_verb(const Phrase* pnp) noexcept nogil:
    for _ in range(8):
        pnp -= 1
        if not (is_noun(pnp.symbol) or pnp.symbol in (PNP, ADJECTIVE, ADVERB)):
            break
    return is_verb(pnp.symbol)
