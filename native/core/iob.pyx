# cython: boundscheck=True
"""Decoding and encoding of the IOB2 columns of a batch. ``schemes.py`` handles users' labels."""

cdef dict LABELS = {x: (f"B-{x}", f"I-{x}") for x in "NP VP PP ADJP ADVP SBAR PRT INTJ".split()}
LABELS[""] = ("B", "I")


cdef Py_ssize_t find_chunk_stop(list labels, Py_ssize_t start, Py_ssize_t limit) except -1:
    """Return the index after the chunk, or the word outside chunks, that begins at ``start``."""
    cdef Py_ssize_t stop = start + 1
    while stop < limit and has_prefix(labels[stop], "I"):
        stop += 1
    return stop


def decode_iob2(list labels not None):
    """Return the start, stop and type of each chunk."""
    cdef list spans = []
    cdef Py_ssize_t start = 0, stop
    while start < len(labels):
        stop = start + 1
        if not has_prefix(labels[start], "O"):
            stop = find_chunk_stop(labels, start, len(labels))
            spans.append((start, stop, (<str>labels[start])[2:]))
        start = stop
    return spans


def encode_iob2(spans, Py_ssize_t length):
    """Return ``length`` labels for (start, stop, type) spans that do not overlap."""
    cdef list labels = ["O"] * length
    cdef Py_ssize_t start, stop, token
    for start, stop, chunk_type in spans:
        labels[start], inside = LABELS.get(chunk_type) or (f"B-{chunk_type}", f"I-{chunk_type}")
        for token in range(start + 1, stop):
            labels[token] = inside
    return labels
