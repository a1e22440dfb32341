"""A batch's chunks as the phrases between which relations and attachments are found.

A phrase is a chunk or a word outside every chunk. A possessive joins its two NPs into one phrase,
and prepositions join the NP after them into a prepositional noun phrase (PNP).
"""

from libc.string cimport memcmp, memset, strlen

from nltk_mbsp._native.core.hashing cimport allocate_buffer
from nltk_mbsp._native.core.string_views cimport Span, Strings

SYMBOLS = (
    "edge", "NP", "wh-NP", "PNP", "VP", "to-VP", "ing-VP", "ed-VP", "bare-VP", "PP", "SBAR", "ADJP",
    "ADVP", "wh-ADVP", "PRT", "CC", ",", ":", "quote", "(", ")", ".", "other", "...",
)


cdef inline bint has_substring_at(
    const Span* text, Py_ssize_t offset, const char* part
) noexcept nogil:
    cdef Py_ssize_t size = strlen(part)
    return (
        text.kind == 1 and text.length >= offset + size
        and memcmp(<const char*>text.data + offset, part, size) == 0
    )


cdef inline bint continues_chunk(const Span* label, const Span* first) noexcept nogil:
    return (
        has_substring_at(label, 0, b"I-") and label.length == first.length
        and label.kind == first.kind
        and memcmp(<const char*>label.data + 1, <const char*>first.data + 1, label.length - 1) == 0
    )


cdef Symbol classify_word(const Span* word, const Span* tag) noexcept nogil:
    cdef char character = (<const char*>word.data)[0] if word.kind == 1 else 0
    if has_substring_at(tag, 0, b"CC"):
        return CONJUNCTION
    if character == c',':
        return COMMA
    if character in b"`\"'":
        return QUOTE
    if character in b":;-" or has_substring_at(word, 0, b".."):
        return COLON
    if character in b".?!":
        return STOP
    return OPENING if character == c'(' else CLOSING if character == c')' else OTHER


cdef Symbol classify_verb(const Span* tag) noexcept nogil:
    if has_substring_at(tag, 0, b"TO"):
        return INFINITIVE
    if has_substring_at(tag, 0, b"VBG"):
        return GERUND
    if has_substring_at(tag, 0, b"VBN"):
        return PARTICIPLE
    return BARE_VERB if tag.length == 2 and has_substring_at(tag, 0, b"VB") else FINITE


cdef void classify_chunk(
    Phrase* phrase, const Span* words, const Span* tags, const Span* label
) noexcept nogil:
    """Fill in the symbol, head and cue of one chunk."""
    cdef int32_t i, last = phrase.stop - 1
    cdef bint is_wh_word = has_substring_at(&tags[phrase.start], 0, b"W")
    phrase.head = phrase.cue = last
    if has_substring_at(label, 1, b"-NP"):
        phrase.symbol = WH_NOUN if is_wh_word else NOUN
    elif has_substring_at(label, 1, b"-VP"):
        for i in range(last, phrase.start - 1, -1):
            if (
                has_substring_at(&tags[i], 0, b"V") or has_substring_at(&tags[i], 0, b"MD")
                or has_substring_at(&tags[i], 0, b"TO")
            ):
                phrase.cue = i
        for i in range(phrase.start, phrase.stop):
            if has_substring_at(&tags[i], 0, b"V"):
                phrase.head = i
        phrase.symbol = classify_verb(&tags[phrase.cue])
    elif has_substring_at(label, 1, b"-PP"):
        phrase.symbol = PREPOSITION
    elif has_substring_at(label, 1, b"-ADVP"):
        phrase.symbol = WH_ADVERB if is_wh_word else ADVERB
    elif has_substring_at(label, 1, b"-SBAR"):
        phrase.symbol = SUBORDINATOR
    elif has_substring_at(label, 1, b"-ADJP"):
        phrase.symbol = ADJECTIVE
    elif has_substring_at(label, 1, b"-PRT"):
        phrase.symbol = PARTICLE
    elif has_substring_at(label, 1, b"-CONJP"):
        phrase.symbol = CONJUNCTION
    else:
        phrase.symbol = classify_word(&words[last], &tags[last])


cdef inline void extend_phrase(Phrase* phrase, const Phrase* chunk) noexcept nogil:
    phrase.stop, phrase.chunk, phrase.head = chunk.stop, chunk.chunk, chunk.head
    if phrase.symbol != PNP:
        phrase.cue = chunk.cue


cdef Phrase* append_chunk(Phrase* last, const Phrase* chunk, const Span* tags) noexcept nogil:
    """Put a chunk after the phrase ``last``, or into it. Returns the phrase that is now last."""
    if is_noun(chunk.symbol) and last.symbol == QUOTE and (last - 1).symbol == PREPOSITION:
        last -= 1
    if is_noun(chunk.symbol) and last.symbol == PREPOSITION:
        last.symbol = PNP
    elif not (
        chunk.symbol == last.symbol == PREPOSITION
        or (NOUN <= last.symbol <= PNP and chunk.symbol == NOUN
            and has_substring_at(&tags[chunk.start], 0, b"POS"))
    ):
        last += 1
        last[0] = chunk[0]
    extend_phrase(last, chunk)
    if last.symbol == PNP:
        last.pnp_stop, last.pnp_head = last.stop, last.head
    # In "by making paper" the verb and its object stay phrases, since they have a relation.
    elif is_noun(last.symbol) and (last - 1).symbol == GERUND and (last - 2).symbol == PREPOSITION:
        (last - 2).pnp_stop, (last - 2).pnp_head = last.stop, (last - 1).head
    return last


cdef class PhraseSequence:
    def __cinit__(self, forms, tags, chunks, ends):
        cdef Strings words = Strings(forms), tag_strings = Strings(tags), labels = Strings(chunks)
        cdef list stops = list(ends)
        cdef Py_ssize_t s, n = words.count, n_sentences = len(stops)
        if not n == tag_strings.count == labels.count < 1 << 30:
            raise ValueError(
                f"{n} words have {tag_strings.count} tags and {labels.count} chunk labels"
            )
        self.edge_memory = allocate_buffer((n_sentences + 1) * sizeof(int32_t))
        self.edges = <int32_t*><char*>self.edge_memory
        self.edges[0] = 0
        for s in range(n_sentences):
            self.edges[s + 1] = stops[s]
            if self.edges[s + 1] < self.edges[s]:
                raise ValueError(
                    f"sentence ends must not decrease: {stops[s]} follows {self.edges[s]}"
                )
        if self.edges[n_sentences] != n:
            raise ValueError(f"the sentences end at {self.edges[n_sentences]}, not at token {n}")
        self.memory = allocate_buffer((n + n_sentences + 1) * sizeof(Phrase))
        self.start_memory = allocate_buffer(n)
        self.items, self.starts_chunk = <Phrase*><char*>self.memory, self.start_memory
        self.n_tokens = n
        cdef Phrase* last = self.items
        cdef Phrase chunk
        cdef const Span* label
        with nogil:
            memset(self.starts_chunk, 0, n)
            memset(&chunk, 0, sizeof(Phrase))
            last[0] = Phrase(EDGE, -1, -1, -1, -1, -1, 0, 0, 0)
            for s in range(n_sentences):
                chunk.sentence = s
                while chunk.stop < self.edges[s + 1]:
                    chunk.start = chunk.chunk = chunk.stop
                    chunk.stop, label = chunk.start + 1, &labels.spans[chunk.start]
                    while chunk.stop < self.edges[s + 1] and continues_chunk(
                        &labels.spans[chunk.stop], label
                    ):
                        chunk.stop += 1
                    classify_chunk(&chunk, words.spans, tag_strings.spans, label)
                    self.starts_chunk[chunk.start] = chunk.symbol <= PREPOSITION
                    last = append_chunk(last, &chunk, tag_strings.spans)
                last += 1
                last[0] = self.items[0]
        self.count = last + 1 - self.items

    def find_pnps(self):
        """Each PNP's start and stop, and -1 for its anchor."""
        cdef Py_ssize_t i
        return [
            (self.items[i].start, self.items[i].pnp_stop, -1)
            for i in range(self.count) if self.items[i].pnp_stop
        ]
