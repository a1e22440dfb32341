"""Each verb chunk's main verbs, with their form, negation and particle."""

cimport cython

from nltk_mbsp._native.lang.en.syntax_categories cimport (
    ADVERB, ADVP, AWAY, BARE, BE, BY, COMMA, CONJUNCTION, DETERMINER, DO, FINITE, GET, HAVE, ING,
    IS_OR_HAS, MODAL, NOR, NOT, NP, ONLY, OTHER_CHUNK, PARTICIPLE, PARTICLE, PAST, PP, PRT, QUOTE,
    TO, VP, CategorizedBatch, WordClass, is_verb,
)

FORMS = ("active", "passive", "infinitive", "gerund")

# The number of chunks that a verb searches back for the verb it is coordinated with.
cdef enum:
    MAX_COORDINATION_DISTANCE = 12


@cython.no_gc
cdef class Verb:
    """``start`` and ``stop`` are those of its chunk, and ``particle`` is a token or -1."""

    @property
    def form(self):
        return FORMS[self.code]


def find_verbs(CategorizedBatch batch not None):
    """Return the main verbs in order. A chunk such as "bought and sold" has several."""
    cdef list verbs = []
    cdef Py_ssize_t chunk, start, stop, i
    cdef bint has_verb
    cdef Verb previous = None
    for chunk in range(batch.count):
        if batch.get_previous(chunk) < 0:
            previous = None
        if batch.get_chunk_type(chunk) != VP:
            continue
        start, stop, has_verb = batch.chunks[chunk, 0], batch.chunks[chunk, 1], False
        for i in range(start, stop + 1):
            if i == stop or (has_verb and i < batch.chunks[chunk, 2] and separates_verbs(batch, i)):
                previous = read_verb(batch, chunk, start, i, previous)
                verbs.append(previous)
                start, has_verb = i + 1, False
            elif is_verb(batch.tags[i]) and batch.tags[i] != MODAL:
                has_verb = True
    return verbs


cdef inline bint separates_verbs(CategorizedBatch batch, Py_ssize_t token) noexcept:
    return batch.tags[token] == CONJUNCTION or (
        batch.tags[token] == COMMA and is_verb(batch.tags[token - 1])
        and batch.tags[token + 1] == batch.tags[token - 1]
    )


cdef Verb read_verb(
    CategorizedBatch batch, Py_ssize_t chunk, Py_ssize_t start, Py_ssize_t stop, Verb previous
):
    cdef Verb verb = Verb.__new__(Verb)
    cdef Py_ssize_t i, head = -1
    verb.chunk, verb.start, verb.stop = chunk, batch.chunks[chunk, 0], batch.chunks[chunk, 1]
    verb.auxiliary = verb.opening = verb.inverted = -1
    for i in range(start, stop):
        if is_verb(batch.tags[i]):
            verb.auxiliary, head = head, i
        elif batch.tags[i] != TO:
            verb.negated |= is_negation(batch, i)
            continue
        if verb.opening < 0:
            verb.opening = i
    verb.head = stop - 1 if head < 0 else head
    verb.opening = verb.head if verb.opening < 0 else verb.opening
    if (
        previous is not None
        and (previous.chunk == chunk or follows_conjunction(batch, chunk, previous.chunk))
    ):
        verb.joined = previous
    inherit_auxiliary(batch, verb, start)
    scan_following_chunks(batch, verb, stop)
    verb.negated |= has_neither(batch, chunk)
    verb.code = classify_form(batch, verb)
    return verb


cdef bint is_negation(CategorizedBatch batch, Py_ssize_t token):
    """Whether a word is "not", "never" or "no longer", but not the first of "not only"."""
    if batch.tags[token] in (ADVERB, DETERMINER) and batch.words[token].lower() == "no":
        return token + 1 < len(batch.words) and batch.words[token + 1].lower() == "longer"
    return batch.get_word_class(token) == NOT and not (
        token + 1 < len(batch.words) and batch.get_word_class(token + 1) == ONLY
    )


cdef bint is_neither(CategorizedBatch batch, Py_ssize_t chunk):
    """Whether a chunk opens "neither A nor B", wherever the chunker put its first word."""
    if batch.get_first_word(chunk) != NOT or batch.get_first_tag(chunk) == ADVERB:
        return False
    cdef Py_ssize_t token, start = batch.chunks[chunk, 0], stop = batch.chunks[chunk, 1]
    if (
        stop - start == 1
        and (batch.get_chunk_type(chunk) != NP or batch.tags[start] == CONJUNCTION)
    ):
        return batch.get_chunk_type(batch.get_next(chunk)) == NP
    for token in range(start + 2, stop):
        if batch.get_word_class(token) == NOR:
            return True
    return batch.get_first_word(batch.get_next(chunk)) == NOR


cdef bint is_governed(CategorizedBatch batch, Py_ssize_t chunk) noexcept:
    """Whether a preposition or a gerund stands before a chunk, which is then no subject."""
    chunk = batch.get_previous(chunk)
    return (
        batch.get_chunk_type(chunk) == PP
        or (batch.get_chunk_type(chunk) == VP and batch.get_first_tag(chunk) == ING)
    )


cdef bint has_neither(CategorizedBatch batch, Py_ssize_t chunk):
    """Whether a verb's subject or object is "neither A nor B"."""
    cdef Py_ssize_t other = batch.get_previous(chunk)
    while is_skipped_chunk(batch, other):
        other = batch.get_previous(other)
    while (
        (batch.get_chunk_type(other) == NP or batch.get_first_word(other) == NOR)
        and not is_neither(batch, other)
    ):
        other = batch.get_previous(other)
    if is_neither(batch, other) and not is_governed(batch, other):
        return True
    if not is_neither(batch, batch.get_next(chunk)):
        return False
    other = batch.get_next(batch.get_next(chunk))
    while batch.get_chunk_type(other) == NP or batch.get_first_word(other) == NOR:
        other = batch.get_next(other)
    # Before a finite verb it is that verb's subject.
    return (
        batch.get_chunk_type(other) != VP or batch.get_first_tag(other) == TO
        or batch.get_first_tag(chunk) == ING
    )


cdef bint is_skipped_chunk(CategorizedBatch batch, Py_ssize_t chunk) noexcept:
    return batch.get_chunk_type(chunk) == ADVP or (
        batch.get_chunk_type(chunk) != NP and batch.get_chunk_type(chunk) != VP
        and batch.get_chunk_type(chunk) != PRT
        and (batch.get_first_tag(chunk) == ADVERB or batch.get_first_tag(chunk) == QUOTE)
    )


cdef bint follows_conjunction(
    CategorizedBatch batch, Py_ssize_t chunk, Py_ssize_t earlier
) noexcept:
    cdef Py_ssize_t other = batch.get_previous(chunk)
    while is_skipped_chunk(batch, other):
        other = batch.get_previous(other)
    if chunk - earlier > MAX_COORDINATION_DISTANCE:
        return False
    return batch.get_first_tag(other) == CONJUNCTION or (
        batch.get_first_tag(other) == COMMA
        and batch.get_first_tag(chunk) == batch.tags[batch.chunks[earlier, 2]]
    )


cdef int inherit_auxiliary(CategorizedBatch batch, Verb verb, Py_ssize_t start) except -1:
    """Take over the auxiliary and negation of a question, or of the verb before "and"."""
    cdef Py_ssize_t other = batch.get_previous(verb.chunk), token
    cdef bint is_first = start == verb.start, is_alone = verb.opening == verb.head
    cdef bint is_negated = False, is_question = False
    while is_first and is_skipped_chunk(batch, other):
        verb.negated |= is_negation(batch, batch.chunks[other, 0])
        other = batch.get_previous(other)
    token = start - 1 if not is_first else -1 if other < 0 else batch.chunks[other, 0]
    if token >= 0 and batch.tags[token] != ADVERB and batch.get_word_class(token) in (NOR, NOT):
        verb.negated |= (
            batch.get_chunk_type(other) != NP or not is_first or not is_governed(batch, other)
        )
    if verb.joined is not None:
        if is_alone and are_compatible_tags(batch.tags[verb.head], batch.tags[verb.joined.head]):
            verb.auxiliary, verb.opening = verb.joined.auxiliary, verb.joined.opening
            verb.negated |= verb.joined.negated and shares_negation(batch, verb, token)
        return 0
    if batch.get_chunk_type(other) != NP or batch.tags[verb.opening] == TO:
        return 0
    cdef Py_ssize_t subject = other
    other = batch.get_previous(other)
    while is_skipped_chunk(batch, other):
        is_negated |= is_negation(batch, batch.chunks[other, 0])
        other = batch.get_previous(other)
    if (
        other >= 0 and batch.chunks[other, 1] - batch.chunks[other, 0] <= 2
        and opens_question(batch, other)
    ):
        token = batch.chunks[other, 0]
        is_question = is_auxiliary_for(batch, token, batch.tags[verb.opening])
    if is_question:
        verb.negated |= is_negated or is_negation(batch, batch.chunks[other, 1] - 1)
        verb.negated |= batch.get_first_word(batch.get_previous(other)) == NOR
        verb.auxiliary = token if verb.auxiliary < 0 else verb.auxiliary
        verb.opening, verb.inverted = token, subject
    return 0


cdef inline bint are_compatible_tags(int tag, int other) noexcept:
    return tag == other or (tag == PAST and other == PARTICIPLE)


cdef bint shares_negation(CategorizedBatch batch, Verb verb, Py_ssize_t conjunction):
    if conjunction >= 0 and batch.words[conjunction].lower() in ("but", "yet"):
        return False
    return verb.opening != verb.joined.head


cdef bint opens_question(CategorizedBatch batch, Py_ssize_t chunk):
    """Whether no subject stands before this verb."""
    cdef Py_ssize_t other = batch.get_previous(chunk)
    if batch.get_chunk_type(other) != NP:
        return (
            batch.get_chunk_type(other) != ADVP
            or batch.get_chunk_type(batch.get_previous(other)) != NP
        )
    # After a noun or a comma, "who" opens a relative clause.
    return batch.words[batch.chunks[other, 0]].lower().startswith(("wh", "how")) and (
        batch.get_chunk_type(batch.get_previous(other)) == OTHER_CHUNK
        and batch.get_first_tag(batch.get_previous(other)) != COMMA
    )


cdef bint is_auxiliary_for(CategorizedBatch batch, Py_ssize_t token, int tag):
    """Whether a word is an auxiliary that goes with a verb of this tag."""
    cdef WordClass word = batch.get_word_class(token)
    if batch.tags[token] == ING:
        return False
    if word == DO or batch.tags[token] == MODAL:
        return tag == BARE or tag == FINITE
    return word in (BE, HAVE, IS_OR_HAS) and (tag == PARTICIPLE or tag == PAST or tag == ING)


cdef int scan_following_chunks(CategorizedBatch batch, Verb verb, Py_ssize_t stop) except -1:
    cdef Py_ssize_t i, other = batch.get_next(verb.chunk) if stop == verb.stop else -1
    cdef bint is_modal = batch.tags[verb.head] == MODAL
    verb.particle = -1
    for i in range(verb.head + 1, stop):
        if batch.tags[i] == PARTICLE:
            verb.particle = i
    if other >= 0 and (batch.get_word_class(verb.head) in (BE, HAVE, IS_OR_HAS, DO) or is_modal):
        i = (
            batch.get_next(other)
            if batch.get_chunk_type(other) == NP and opens_question(batch, verb.chunk) else other
        )
        verb.negated |= is_negation(batch, batch.chunks[other, 0])
        verb.negated |= i >= 0 and is_negation(batch, batch.chunks[i, 0])
    if batch.get_chunk_type(other) == NP:
        other = batch.get_next(other)
    if verb.particle < 0 and is_particle(batch, other):
        verb.particle = batch.chunks[other, 0]
    return 0


cdef bint is_particle(CategorizedBatch batch, Py_ssize_t chunk):
    """After an object, as in "turned it down", a particle is often taken for an adverb."""
    return batch.get_chunk_type(chunk) == PRT or batch.get_first_tag(chunk) == PARTICLE or (
        batch.get_chunk_type(chunk) == ADVP
        and batch.get_chunk_type(batch.get_previous(chunk)) == NP
        and batch.chunks[chunk, 1] - batch.chunks[chunk, 0] == 1
        and batch.get_first_word(chunk) == AWAY
    )


cdef Form classify_form(CategorizedBatch batch, Verb verb):
    cdef int tag = batch.tags[verb.head]
    cdef Py_ssize_t following = batch.get_next(verb.chunk)
    cdef WordClass auxiliary
    if (tag == PARTICIPLE or tag == PAST) and batch.get_word_class(verb.head) != BE:
        if verb.auxiliary >= 0:
            auxiliary = batch.get_word_class(verb.auxiliary)
            if auxiliary == BE or auxiliary == GET:
                return PASSIVE
            # "It's sold it" has an object, and "it's sold" has none.
            if auxiliary == IS_OR_HAS and batch.get_chunk_type(following) != NP:
                return PASSIVE if batch.get_word_class(verb.head) != GET else ACTIVE
            if auxiliary != HAVE and tag == PARTICIPLE and batch.get_first_word(following) == BY:
                return PASSIVE
        # A participle on its own with an object is a past tense that the tagger mistook.
        elif tag == PARTICIPLE and batch.get_chunk_type(following) != NP:
            return PASSIVE
    if batch.tags[verb.opening] == TO:
        return INFINITIVE
    return GERUND if batch.tags[verb.opening] == ING else ACTIVE
