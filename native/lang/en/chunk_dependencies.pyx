# cython: boundscheck=True
"""One sentence's words as a forest, and the rules that link the words inside each chunk."""

from nltk_mbsp._native.core.sentence_outlines cimport ChunkSpan, split_chunks


cdef class LinkedChunk:
    """A chunk, or a word outside chunks, whose kind is then its label.

    In "wants to eat" the ``head`` is "wants", but objects belong to the ``last`` verb, "eat".
    """

    cdef readonly object start, stop, chunk_type, head, last


cdef class Forest:
    """A dependency forest that never has a cycle. ``default_labels`` maps tags to labels."""

    cdef readonly list words, tags, heads, labels, chunks
    cdef list ancestors
    cdef frozenset auxiliaries

    def __init__(
        self, list words not None, list tags not None, chunks, dict default_labels, auxiliaries
    ):
        cdef ChunkSpan chunk
        self.words, self.tags = [word.lower() for word in words], tags
        self.heads, self.ancestors = [-1] * len(words), list(range(len(words)))
        self.labels, self.auxiliaries = [
            default_labels.get(tag, "dep") for tag in tags
        ], auxiliaries
        self.chunks = []
        for chunk in split_chunks(chunks, 0, len(words)):
            self.chunks.append(self.link_chunk(chunk.start, chunk.stop, chunk.chunk_type))

    def find_root(self, Py_ssize_t token):
        return self.find_root_index(token)

    def attach(self, Py_ssize_t token, Py_ssize_t head, label=""):
        """Link a word that has no head yet, unless that would close a cycle."""
        return self.link(token, head, label)

    cdef Py_ssize_t find_root_index(self, Py_ssize_t token) except -1:
        cdef Py_ssize_t parent
        while (parent := self.ancestors[token]) != token:
            self.ancestors[token] = self.ancestors[parent]
            token = self.ancestors[token]
        return token

    cdef bint link(self, Py_ssize_t token, Py_ssize_t head, label) except -1:
        if <Py_ssize_t>self.heads[token] >= 0 or self.find_root_index(head) == token:
            return False
        self.heads[token] = self.ancestors[token] = head
        if label:
            self.labels[token] = label
        return True

    cdef LinkedChunk link_chunk(self, Py_ssize_t start, Py_ssize_t stop, chunk_type):
        cdef LinkedChunk chunk = LinkedChunk.__new__(LinkedChunk)
        cdef Py_ssize_t token
        chunk.start = chunk.head = chunk.last = start
        chunk.stop, chunk.chunk_type = (
            stop, self.labels[start] if chunk_type is None else chunk_type
        )
        if stop - start > 1 and chunk_type == "VP":
            chunk.head, chunk.last = self.link_verb_group(start, stop)
        elif stop - start > 1 and chunk_type in ("PP", "SBAR", "CONJP"):
            for token in range(start + 1, stop):
                self.link(token, start, "fixed")
        elif stop - start > 1:
            chunk.head = chunk.last = self.link_conjuncts(start, stop)
        return chunk

    cdef tuple link_verb_group(self, Py_ssize_t start, Py_ssize_t stop):
        cdef list tags = self.tags
        cdef Py_ssize_t token, head, last = stop - 1
        while last > start and tags[last][:2] != "VB":
            last -= 1
        head, label = last, "xcomp"
        for token in range(stop - 1, start - 1, -1):
            tag = tags[token]
            if token == last:
                continue
            if tag[:2] != "VB":
                self.link(token, head, "mark" if tag == "TO" else "")
                label = "conj" if tag == "CC" else label
            elif self.words[token] in self.auxiliaries and tags[token + 1] not in ("TO", "CC"):
                self.link(token, head, "aux")
            else:
                self.link(head, token, label)
                head, label = token, "xcomp"
        return head, last

    cdef Py_ssize_t link_conjuncts(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef list tags = self.tags, heads = []
        cdef Py_ssize_t i
        for i in range(start + 1, stop - 1):
            if tags[i] in ("CC", ",") and tags[i - 1][:2] in ("NN", "PR", tags[stop - 1][:2]):
                heads.append(self.link_nominal(start, i))
                start = i
        heads.append(self.link_nominal(start, stop))
        for i in range(1, len(heads)):
            self.link(heads[i], heads[0], "conj")
        return heads[0]

    cdef Py_ssize_t link_nominal(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef list tags = self.tags, labels = self.labels
        cdef Py_ssize_t token, head = stop - 1
        while head > start and (
            labels[head] in ("punct", "case")
            or (tags[head] == "CD" and tags[head - 1] in ("$", "#", "NNP", "NN"))
        ):
            head -= 1
        for token in range(start, stop):
            following = tags[token + 1] if token < head else ""
            if tags[token] == "POS" and token:
                self.link(token, token - 1, "")
            elif labels[token] == "advmod" and following[:2] in ("JJ", "VB", "RB", "CD"):
                self.link(token, token + 1, "")
            elif token != head:
                self.link(token, head, "nmod:poss" if following == "POS" else "")
        return head
