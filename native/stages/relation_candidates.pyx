"""Each verb's possible arguments, and the roles that the votes give them."""

from libc.stdint cimport int32_t

from nltk_mbsp._native.core.hashing cimport allocate_buffer
from nltk_mbsp._native.stages.candidate_pairs cimport Pair, CandidatePairs, ScanState
from nltk_mbsp._native.stages.phrase_sequence cimport (
    ADJECTIVE, ADVERB, COMMA, CONJUNCTION, EDGE, FINITE, PNP, PREPOSITION, SUBORDINATOR, WH_ADVERB,
    Phrase, Symbol, is_noun, is_verb,
)

# The fraction of the vote that a role needs against the null label.
cdef double ARGUMENT_THRESHOLD = 0.5
cdef double ADJUNCT_THRESHOLD = 0.4  # treebanks leave many adjuncts unmarked
cdef double SOLE_SUBJECT_THRESHOLD = 0.25  # of a finite verb
cdef double SECOND_SUBJECT_THRESHOLD = 0.9

cdef int MAX_LIST_LENGTH = 8


cdef bint are_coordinated(const Phrase* first, const Phrase* last) noexcept nogil:
    """Whether a conjunction lies between two phrases, or goes on with their list."""
    for _ in range(MAX_LIST_LENGTH):
        if last[1].symbol != COMMA or not is_noun(last[2].symbol):
            break
        last += 2
    if last[1].symbol == CONJUNCTION or (last[1].symbol == COMMA and last[2].symbol == CONJUNCTION):
        return True
    while first < last and first.symbol != CONJUNCTION:
        first += 1
    return first < last


cdef class RelationCandidates(CandidatePairs):
    cdef bint is_centre(self, const Phrase* phrase) noexcept nogil:
        return is_verb(phrase.symbol)

    cdef bint should_continue_scan(self, const ScanState* scan) noexcept nogil:
        if scan.step > 0:
            return scan.verbs == 0 and scan.subordinators == 0 and scan.distance < 10
        # A clause such as "if they come" or "who came" holds its own arguments.
        if scan.subordinators > 1 or (scan.subordinators and scan.nouns and not scan.finite):
            return False
        if scan.centre.symbol != FINITE:
            return scan.nouns < 2 and scan.finite < 2
        return scan.nouns < 5 and scan.finite < 3

    cdef bint is_candidate(self, const ScanState* scan) noexcept nogil:
        cdef Symbol symbol = scan.phrase.symbol
        if scan.brackets:
            return False
        if is_noun(symbol):
            return scan.step < 0 or scan.nouns < 4
        if symbol not in (PNP, PREPOSITION, ADVERB, WH_ADVERB, ADJECTIVE, SUBORDINATOR):
            return False
        if scan.step > 0:
            return scan.pnps < 3 and scan.conjunctions < 1 + (symbol == ADJECTIVE)
        # Before its verb, an adjunct is next to it or opens the clause.
        return scan.verbs == 0 and symbol != SUBORDINATOR and (
            scan.distance == 0
            or symbol == WH_ADVERB
            or (symbol == PNP and scan.distance == scan.nouns == 1)  # to the people we know
            or (scan.phrase - 1).symbol in (EDGE, CONJUNCTION, SUBORDINATOR)
        )

    def choose_relations(
        self, const double[:, ::1] probabilities not None, list labels not None, str null_label
    ):
        """Return (argument, verb, role) triples, given each pair's probability for each label."""
        if probabilities.shape[0] != self.count or probabilities.shape[1] != len(labels):
            raise ValueError("the votes do not fit the pairs and labels")
        cdef int null_index = labels.index(null_label) if null_label in labels else -1
        cdef int subject = labels.index("SBJ") if "SBJ" in labels else -1
        cdef bytes memory = allocate_buffer(self.count * sizeof(int32_t))
        cdef int32_t* roles = <int32_t*><char*>memory
        cdef Py_ssize_t i, first = 0, stop, token
        cdef bytes flags = bytes([label in ("SBJ", "OBJ", "PRD") for label in labels])
        cdef const char* is_argument = flags
        with nogil:
            for i in range(self.count):
                roles[i] = choose_role(
                    &probabilities[i, 0], probabilities.shape[1], null_index, is_argument
                )
            while subject >= 0 and first < self.count:
                stop = self.find_group_stop(first)
                resolve_subjects(
                    self.items + first, stop - first, &probabilities[first, subject],
                    probabilities.shape[1],
                    subject, roles + first,
                )
                first = stop
        cdef list relations = []
        cdef const Phrase* argument
        for i in range(self.count):
            if roles[i] < 0:
                continue
            argument, role = self.items[i].candidate, labels[roles[i]]
            verb = self.items[i].centre.start
            # An adjunct's role is on every chunk of its PNP.
            if argument.symbol in (PNP, PREPOSITION) and role not in ("SBJ", "OBJ"):
                for token in range(argument.start, argument.chunk):
                    if self.phrases.starts_chunk[token]:
                        relations.append((token, verb, role))
            relations.append((argument.chunk, verb, role))
        return relations


cdef inline int32_t choose_role(
    const double* probabilities, int n_labels, int null_index, const char* is_argument
) noexcept nogil:
    cdef int label, best = -1
    cdef double max_probability = 0
    for label in range(n_labels):
        if label != null_index and probabilities[label] > max_probability:
            best, max_probability = label, probabilities[label]
    if null_index < 0 or best < 0:
        return best
    cdef double threshold = ARGUMENT_THRESHOLD if is_argument[best] else ADJUNCT_THRESHOLD
    return (
        best if max_probability >= threshold * (max_probability + probabilities[null_index]) else -1
    )


cdef void resolve_subjects(
    const Pair* pairs, Py_ssize_t n, const double* probabilities, Py_ssize_t stride, int subject,
    int32_t* roles,
) noexcept nogil:
    """Leave one verb with one subject, or with several that are coordinated."""
    cdef Py_ssize_t i, best = 0
    for i in range(n):
        if probabilities[i * stride] >= probabilities[best * stride]:
            best = i
    if roles[best] < 0 and pairs.centre.symbol == FINITE:
        roles[best] = subject if probabilities[best * stride] >= SOLE_SUBJECT_THRESHOLD else -1
    for i in range(n):
        if i != best and roles[i] == subject == roles[best] and not (
            probabilities[i * stride] >= SECOND_SUBJECT_THRESHOLD
            or are_coordinated(pairs[min(i, best)].candidate, pairs[max(i, best)].candidate)
        ):
            roles[i] = -1
