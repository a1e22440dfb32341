# cython: boundscheck=True
"""The attributes of words and chunks, and the loops between those objects and columns.

The collector's time goes with the number of containers, so those that most objects leave empty
are made when first asked for.
"""

from libc.stdint cimport int64_t

from nltk_mbsp._native.core.sentence_outlines cimport ChunkSpan, split_chunks

from operator import itemgetter

import numpy as np

from nltk_mbsp._native.core.iob import encode_iob2


cdef class WordData:
    cdef public object sentence, string, lemma, type, index, chunk, pnp
    cdef object _span, _custom_tags
    cdef bint _has_offsets  # whether the span is still only these two numbers
    cdef int64_t _first, _last

    @property
    def span(self):
        return (self._first, self._last) if self._has_offsets else self._span

    @span.setter
    def span(self, span):
        self._span, self._has_offsets = span, False

    @property
    def custom_tags(self):
        if self._custom_tags is None:
            self._custom_tags = {}
        return self._custom_tags

    @custom_tags.setter
    def custom_tags(self, tags):
        self._custom_tags = tags


cdef class ChunkData:
    cdef public object sentence, type, words
    cdef object _relations, _attachments

    @property
    def relations(self):
        if self._relations is None:
            self._relations = []
        return self._relations

    @relations.setter
    def relations(self, relations):
        self._relations = relations

    @property
    def attachments(self):
        if self._attachments is None:
            self._attachments = []
        return self._attachments

    @attachments.setter
    def attachments(self, attachments):
        self._attachments = attachments


def make_words(word_class, sentence, columns):
    """The words of a batch of one sentence."""
    cdef list words = [], strings = columns.words, tags = columns.tags, lemmas = columns.lemmas
    cdef const int64_t[:, :] spans = columns.spans
    cdef WordData word
    cdef Py_ssize_t i
    for i in range(len(strings)):
        word = new_word(word_class)
        word.sentence, word.string, word.index = sentence, strings[i], i
        word.type = tags[i] or None if tags else None
        word.lemma = lemmas[i] or None if lemmas else None
        if spans is not None:
            word._has_offsets, word._first, word._last = True, spans[i, 0], spans[i, 1]
        words.append(word)
    for name, values in columns.custom.items():
        for word, value in zip(words, values):
            if value:
                word.custom_tags[name] = value
    return words


def make_chunks(chunk_class, sentence, list words not None, labels, list entries not None):
    """The chunks of IOB2 labels, with their relations, and with their words linked to them."""
    cdef list chunks = []
    cdef ChunkData chunk
    cdef ChunkSpan span
    for span in split_chunks(labels, 0, len(words)):
        if span.chunk_type is not None:
            chunk = new_chunk(chunk_class)
            chunk.sentence, chunk.type = sentence, span.chunk_type or None
            chunk.words = words[span.start:span.stop]
            for word in <list>chunk.words:
                (<WordData?>word).chunk = chunk
            chunks.append(chunk)
    for token, verb_id, role in entries:
        chunk = (<WordData?>words[token]).chunk
        if chunk is not None:
            chunk.relations.append((verb_id, role))
    return chunks


def make_pnps(pnp_class, sentence, list words not None, list spans not None):
    cdef list pnps = []
    cdef ChunkData pnp
    for start, stop, anchor in spans:
        pnp = new_chunk(pnp_class)
        pnp.sentence, pnp.type, pnp.words = sentence, "PNP", words[start:stop]
        for word in pnp.words:
            (<WordData?>word).pnp = pnp
        if anchor >= 0:
            pnp.anchor = words[anchor].chunk
        pnps.append(pnp)
    return pnps


cdef object new_word = (<object>WordData).__new__, new_chunk = (<object>ChunkData).__new__


def collect_word_columns(list words not None):
    """Return strings, tags, lemmas, the spans if every word has one, and custom tag names."""
    cdef list strings = [], tags = [], lemmas = [], names = []
    spans = np.empty((len(words), 2), np.int64)
    cdef int64_t[:, ::1] out = spans
    cdef WordData word
    cdef Py_ssize_t i
    for i in range(len(words)):
        word = <WordData?>words[i]
        strings.append(word.string)
        tags.append(word.type or "")
        lemmas.append(word.lemma or "")
        if word._has_offsets:
            out[i, 0], out[i, 1] = word._first, word._last
        elif word._span:
            out[i, 0], out[i, 1] = word._span
        else:
            spans = None
        if word._custom_tags:
            names.extend(word._custom_tags)
    return strings, tags, lemmas, spans if words else None, names


def locate_chunks(chunks, list words not None):
    """The start, stop and object of each chunk that has words, in order."""
    cdef list located = [], members
    cdef Py_ssize_t start, stop, previous_end = 0
    cdef bint ordered = True
    for chunk in chunks:
        if members := (<ChunkData?>chunk).words:
            start = (<WordData?>members[0]).index
            stop = <Py_ssize_t>(<WordData?>members[len(members) - 1]).index + 1
            located.append((start, stop, chunk))
            ordered, previous_end = ordered and start >= previous_end, start
    if not ordered:
        located.sort(key=itemgetter(0))
    previous_end = 0
    for start, stop, chunk in located:
        if start < previous_end or (<ChunkData>chunk).words != words[start:stop]:
            raise ValueError(f"{chunk!r} must be a run of words that overlaps no other")
        previous_end = stop
    return located


def encode_chunks(list chunks not None, Py_ssize_t length):
    """Return IOB2 labels for the result of ``locate_chunks``."""
    return encode_iob2([(a, b, (<ChunkData?>chunk).type or "") for a, b, chunk in chunks], length)


def collect_entries(list chunks not None):
    """The relations of ``locate_chunks`` chunks, each after its chunk's first token."""
    return [
        (start, verb_id, role)
        for start, _, chunk in chunks
        for verb_id, role in (<ChunkData?>chunk)._relations or ()
    ]
