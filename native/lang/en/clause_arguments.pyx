"""Each verb's arguments, through passives, coordination and relative clauses.

An argument is a tuple of its start, stop and head.
"""

cimport cython

from nltk_mbsp._native.lang.en.syntax_categories cimport (
    AND, BY, COMMA, CONJUNCTION, DETERMINER, FINITE, NAME, NOR, NOUN, NP, PLURAL, POSSESSIVE, PP,
    PRONOUN, QUOTE, RELATIVE, SBAR, SELF, THAT, VP, CategorizedBatch,
)
from nltk_mbsp._native.lang.en.verb_groups cimport PASSIVE, Verb

cdef list EMPTY = []
cdef frozenset NO_AGENTS = frozenset(
    "% percent cent half far then now noon midnight today tonight tomorrow yesterday time end "
    "monday tuesday wednesday thursday friday saturday sunday january february march april june "
    "july august september october november december chance accident mistake default hand".split()
)


@cython.no_gc
cdef class Clause:
    """``pnps`` are those attached to the verb, without the agent of a passive."""

    cdef readonly Verb verb
    cdef readonly list subjects, objects, indirect, pnps
    cdef readonly bint copular
    cdef list before, after  # the surface subjects and objects


cdef class ClauseFinder:
    cdef CategorizedBatch batch
    cdef dict roles  # for each verb chunk, its arguments' chunks and roles
    cdef dict attached  # for each chunk, its PNPs
    cdef set chunks_with_roles  # the chunks that have a role

    def __init__(self, CategorizedBatch batch not None, relations, pnps):
        self.batch, self.roles, self.attached, self.chunks_with_roles = batch, {}, {}, set()
        for argument, verb, role in relations:
            chunk = batch.get_chunk_index(argument)
            self.roles.setdefault(verb, []).append((chunk, role))
            self.chunks_with_roles.add(chunk)
        for pnp in pnps:
            batch.get_chunk_index(pnp[0])  # raises if it is out of range
            batch.get_chunk_index(pnp[1] - 1)
            self.attached.setdefault(pnp[2], []).append(pnp)

    def find_clauses(self, list verbs not None):
        """Return the clause of each verb."""
        cdef list result = []
        cdef Clause clause, last = None
        for verb in verbs:
            clause = self.build_clause(<Verb?>verb)
            if last is not None and clause.verb.joined is last.verb:
                clause.before = clause.before or last.before
            elif clause.verb.inverted >= 0:
                if last is not None and last.verb.head == clause.verb.opening:
                    result.pop()  # an auxiliary has no clause of its own
                if not clause.before:
                    self.add_argument(clause.before, clause.verb.inverted, None)
            result.append(clause)
            last = clause
        last = None
        for clause in reversed(result):
            if last is not None and self.shares_object(clause, last):
                clause.after, clause.pnps = (
                    last.after, clause.pnps or self.select_agent_pnps(last.pnps)
                )
            last = clause
        for clause in result:
            self.normalize_passive(clause)
        return result

    cdef Clause build_clause(self, Verb verb):
        cdef Clause clause = Clause.__new__(Clause)
        cdef list predicates = []
        cdef Py_ssize_t chunk, previous = -1
        self.batch.get_chunk_index(verb.stop - 1)
        clause.verb, clause.before, clause.after, clause.indirect = verb, [], [], EMPTY
        clause.pnps = self.attached.get(verb.start, EMPTY)
        for chunk, role in self.roles.get(verb.start, EMPTY):
            if role == "SBJ":
                self.add_argument(clause.before, chunk, verb)
                if self.is_sole_subject(chunk, verb):
                    clause.before = [self.get_argument(chunk)]
            elif role == "PRD":
                self.add_predicate(predicates, chunk, verb)
            elif role == "OBJ":
                # Of two objects side by side, the first is the indirect one.
                if previous > verb.chunk and self.find_possessor(chunk) == previous + 1:
                    if self.batch.get_first_word(chunk) == SELF:  # "I met him myself"
                        continue
                    clause.indirect, clause.after = clause.after, []
                self.add_argument(clause.after, chunk, verb)
                previous = chunk
        if predicates and not clause.after and verb.code != PASSIVE:
            clause.after, clause.copular = predicates, True
        if clause.before and not clause.after and verb.code != PASSIVE:
            self.add_relative(clause)
        return clause

    cdef bint is_sole_subject(self, Py_ssize_t chunk, Verb verb) except -1:
        """In "Tom cooks and Ann washes", the verb's ending shows that "and" joins two clauses."""
        cdef CategorizedBatch batch = self.batch
        cdef Py_ssize_t conjunction = batch.get_previous(self.find_possessor(chunk))
        return (
            chunk < verb.chunk and batch.tags[verb.opening] == FINITE and self.is_and(conjunction)
            and batch.words[batch.chunks[conjunction, 0]].lower() == "and"
            and batch.words[verb.opening].lower().endswith("s") and not self.is_relative(chunk)
        )

    cdef int add_predicate(self, list predicates, Py_ssize_t chunk, Verb verb) except -1:
        """The chunks of a PNP each have its role, and are one predicate: "in love"."""
        cdef CategorizedBatch batch = self.batch
        if predicates:
            start, stop, _ = predicates[len(predicates) - 1]
            if (
                stop == batch.chunks[chunk, 0]
                and batch.get_chunk_type(batch.get_chunk_index(start)) == PP
            ):
                predicates[
                    len(predicates) - 1
                ] = start, batch.chunks[chunk, 1], batch.chunks[chunk, 2]
                return 0
        return self.add_argument(predicates, chunk, verb)

    cdef int add_relative(self, Clause clause) except -1:
        """Find the object in "the file that you made", if the relative pronoun has no role."""
        cdef CategorizedBatch batch = self.batch
        cdef Py_ssize_t chunk = batch.get_previous(batch.get_chunk_index(clause.before[0][0]))
        cdef Py_ssize_t following = batch.get_next(clause.verb.chunk)
        if (
            batch.get_chunk_type(chunk) != NP or chunk in self.chunks_with_roles
            or not self.is_relative(chunk)
        ):
            return 0
        # It may belong to a later verb or preposition: "that you want to make", "that you sat on".
        if batch.get_chunk_type(following) in (VP, NP, SBAR) or (
            batch.get_chunk_type(following) == PP
            and batch.get_chunk_type(batch.get_next(following)) != NP
        ):
            return 0
        if self.find_antecedent(chunk) >= 0:
            self.add_argument(clause.after, chunk, clause.verb)
        return 0

    cdef bint shares_object(self, Clause clause, Clause later) noexcept:
        """As in "bought and sold shares"."""
        return (
            later.verb.joined is clause.verb and not clause.after and not later.copular
            and later.verb.chunk - clause.verb.chunk <= 2 and later.verb.code == clause.verb.code
        )

    cdef list select_agent_pnps(self, list pnps):
        return [pnp for pnp in pnps if self.batch.get_word_class(pnp[0]) == BY]

    cdef int normalize_passive(self, Clause clause) except -1:
        cdef CategorizedBatch batch = self.batch
        cdef Py_ssize_t chunk
        if clause.verb.code != PASSIVE:
            clause.subjects, clause.objects = clause.before, clause.after
            return 0
        clause.subjects, clause.objects = [], clause.before
        if clause.after:  # "She was given a book"
            clause.indirect, clause.objects = clause.before, clause.after
            self.reclaim_agent(clause)
        for pnp in self.select_agent_pnps(clause.pnps):
            chunk = batch.get_chunk_index(pnp[1] - 1)
            if self.is_agent(batch.get_chunk_index(pnp[0]), chunk):
                self.add_argument(clause.subjects, chunk, None)
                clause.pnps = [other for other in clause.pnps if other is not pnp]
                break
        # "a firm bought by Acme"
        if not clause.objects and clause.verb.opening == clause.verb.head and clause.subjects:
            chunk = self.find_antecedent(clause.verb.chunk)
            clause.objects = [] if chunk < 0 else [self.get_argument(chunk)]
        return 0

    cdef int reclaim_agent(self, Clause clause) except -1:
        """In "was given a book by Ann", the PNP is the verb's though the object is its anchor."""
        cdef Py_ssize_t chunk = self.batch.get_chunk_index(
            clause.after[len(clause.after) - 1][1] - 1
        )
        noun = self.batch.chunks[chunk, 0]
        agents = self.select_agent_pnps(self.attached.get(noun, EMPTY))
        if agents and not self.select_agent_pnps(clause.pnps):
            self.attached[noun] = [pnp for pnp in self.attached[noun] if pnp not in agents]
            clause.pnps = clause.pnps + agents
        return 0

    cdef bint is_agent(self, Py_ssize_t preposition, Py_ssize_t noun) except -1:
        """Return whether a by-phrase is an agent, unlike "by 5 percent" or "by Friday"."""
        cdef CategorizedBatch batch = self.batch
        head = batch.words[batch.chunks[noun, 2]].lower()
        return (
            batch.get_chunk_type(noun) == NP
            and batch.get_chunk_type(batch.get_next(preposition)) != VP
            and head not in NO_AGENTS and not head[:1].isdigit()
        )

    cdef Py_ssize_t find_possessor(self, Py_ssize_t chunk) noexcept:
        """The first chunk of a phrase such as "Ann 's dog"."""
        cdef CategorizedBatch batch = self.batch
        while (
            batch.get_first_tag(chunk) == POSSESSIVE
            and batch.get_chunk_type(batch.get_previous(chunk)) == NP
        ):
            chunk -= 1
        return chunk

    cdef tuple get_argument(self, Py_ssize_t chunk):
        cdef CategorizedBatch batch = self.batch
        return batch.chunks[
            self.find_possessor(chunk), 0
        ], batch.chunks[chunk, 1], batch.chunks[chunk, 2]

    cdef Py_ssize_t find_antecedent(self, Py_ssize_t chunk) noexcept:
        """The noun phrase just before a chunk, or -1."""
        cdef CategorizedBatch batch = self.batch
        chunk = batch.get_previous(chunk)
        while batch.get_chunk_type(chunk) != NP and batch.get_first_tag(chunk) in (COMMA, QUOTE):
            chunk = batch.get_previous(chunk)
        return chunk if batch.get_chunk_type(chunk) == NP else -1

    cdef int add_argument(self, list arguments, Py_ssize_t chunk, Verb verb) except -1:
        """Add what a chunk stands for, with the noun phrases that are coordinated with it."""
        cdef CategorizedBatch batch = self.batch
        cdef Py_ssize_t other
        if verb is not None and chunk < verb.chunk and self.is_relative(chunk):
            other = self.find_antecedent(chunk)
            if other >= 0:
                arguments.append(self.get_argument(other))
                return 0
        if batch.get_chunk_type(chunk) != NP:
            arguments.append(self.get_argument(chunk))
            return 0
        if verb is not None and chunk < verb.chunk:
            for other in reversed(self.find_conjuncts_before(chunk)):
                self.add_conjuncts(arguments, other)
        self.add_conjuncts(arguments, chunk)
        for other in self.find_conjuncts_after(chunk):
            self.add_conjuncts(arguments, other)
        return 0

    cdef bint is_relative(self, Py_ssize_t chunk) except -1:
        cdef CategorizedBatch batch = self.batch
        return batch.chunks[chunk, 1] - batch.chunks[chunk, 0] == 1 and (
            batch.get_first_word(chunk) == THAT and batch.get_first_tag(chunk) != DETERMINER
        )

    cdef bint is_free(self, Py_ssize_t chunk) except -1:
        return self.batch.get_chunk_type(chunk) == NP and chunk not in self.chunks_with_roles and (
            self.batch.get_first_tag(chunk) != RELATIVE
        )

    cdef bint is_and(self, Py_ssize_t chunk) except -1:
        return (
            self.batch.get_first_tag(chunk) == CONJUNCTION
            and self.batch.get_first_word(chunk) in (AND, NOR)
        )

    cdef list find_conjuncts_before(self, Py_ssize_t chunk):
        """The noun phrases without a role in "A, B and UNIT", nearest first."""
        cdef CategorizedBatch batch = self.batch
        cdef list result = []
        cdef Py_ssize_t other = batch.get_previous(self.find_possessor(chunk))
        if not self.is_and(other):
            return result
        other = batch.get_previous(other)
        if batch.get_first_tag(other) == COMMA:
            other = batch.get_previous(other)
        while self.is_free(other):
            chunk, other = other, batch.get_previous(self.find_possessor(other))
            if batch.get_chunk_type(other) == PP or batch.get_chunk_type(other) == VP:
                break
            result.append(chunk)
            other = batch.get_previous(other) if batch.get_first_tag(other) == COMMA else -1
        return result

    cdef list find_conjuncts_after(self, Py_ssize_t chunk):
        """The noun phrases without a role in "UNIT, B and C"."""
        cdef CategorizedBatch batch = self.batch
        cdef list result = []
        cdef Py_ssize_t other = batch.get_next(chunk)
        cdef bint is_last = False
        while not is_last:
            if batch.get_first_tag(other) == COMMA:
                other = batch.get_next(other)
            elif not self.is_and(other):
                return EMPTY
            is_last = self.is_and(other)
            other = batch.get_next(other) if is_last else other
            while (
                batch.get_chunk_type(other) == NP
                and batch.get_first_tag(batch.get_next(other)) == POSSESSIVE
            ):
                other += 1
            if not self.is_free(other):
                return EMPTY
            result.append(other)
            other = batch.get_next(other)
        return result

    cdef int add_conjuncts(self, list arguments, Py_ssize_t chunk) except -1:
        """Add a chunk, or the parts of one such as "cats and dogs"."""
        cdef CategorizedBatch batch = self.batch
        cdef Py_ssize_t i, start = batch.chunks[
            self.find_possessor(chunk), 0
        ], stop = batch.chunks[chunk, 1]
        cdef Py_ssize_t last = stop - 2
        while last > batch.chunks[chunk, 0] and not self.separates_nouns(last, stop):
            last -= 1
        # The first word of "both A and B" or "neither A nor B" is no part of A.
        if stop - start > 1 and batch.tags[start] == CONJUNCTION and (
            last > batch.chunks[chunk, 0] or self.is_and(batch.get_next(chunk))
        ):
            start += 1
        for i in range(batch.chunks[chunk, 0] + 1, last + 1):
            if i == last or (batch.tags[i] == COMMA and NOUN <= batch.tags[i - 1] <= PRONOUN) or (
                batch.tags[i - 1] == PLURAL and self.separates_nouns(i, stop)
            ):
                if start < i:
                    arguments.append((start, i, i - 1))
                start = i + 1
        arguments.append((start, stop, stop - 1))
        return 0

    cdef bint separates_nouns(self, Py_ssize_t token, Py_ssize_t stop) except -1:
        """Whether this is an "and" between whole nouns, unlike that of "oil and gas prices"."""
        cdef CategorizedBatch batch = self.batch
        if batch.tags[token] != CONJUNCTION or batch.get_word_class(token) not in (AND, NOR):
            return False
        cdef int left = batch.tags[token - 1]
        if left == NOUN:
            return token == stop - 2 or batch.tags[token + 1] == DETERMINER
        if left == NAME:
            return batch.tags[stop - 1] in (NAME, PRONOUN) or batch.tags[token + 1] == DETERMINER
        return left in (PLURAL, PRONOUN, COMMA)

    def extend_over_pnps(self, Py_ssize_t stop):
        """Return where a phrase ends with the following PNPs that attach to it or to each other."""
        cdef CategorizedBatch batch = self.batch
        cdef Py_ssize_t chunk = batch.get_chunk_index(stop - 1)
        while chunk < batch.count and batch.chunks[chunk, 1] <= stop:
            for pnp in self.attached.get(batch.chunks[chunk, 0], EMPTY):
                # The PNP of "the plan of which she spoke" belongs to the relative clause.
                if pnp[0] == stop and not self.is_relative(batch.get_chunk_index(pnp[1] - 1)):
                    stop = pnp[1]
            chunk += 1
        return stop


def flatten_arguments(list clauses not None):
    """For subjects and for objects: a flat list of each one's verb chunk, start, stop and head."""
    cdef list subjects = [], objects = []
    cdef Clause clause
    for item in clauses:
        clause = <Clause?>item
        for argument in clause.subjects:
            subjects.append(clause.verb.start)
            subjects.extend(argument)
        for argument in clause.objects:
            objects.append(clause.verb.start)
            objects.extend(argument)
    return subjects, objects
