# cython: boundscheck=True
"""A batch's chunks, PNPs and relations, grouped by sentence. Token indices stay batch-wide."""

cimport cython

from nltk_mbsp._native.core.link_lists cimport select_links
from nltk_mbsp._native.core.iob cimport find_chunk_stop, has_prefix


@cython.final
@cython.no_gc
cdef class ChunkSpan:
    """A chunk, or a word outside chunks, whose ``chunk_type`` is None."""


@cython.final
cdef class Outline:
    """One sentence's token range, chunk spans, PNPs and relations."""


cdef dict CHUNK_TYPES = {
    f"B-{chunk_type}": chunk_type for chunk_type in "NP VP PP ADJP ADVP SBAR PRT INTJ".split()
}


cpdef list split_chunks(labels, Py_ssize_t start, Py_ssize_t stop):
    """Return the ``ChunkSpan``s of the tokens ``start:stop``, from IOB2 labels or None."""
    cdef list spans = [], column = labels
    cdef ChunkSpan span
    while start < stop:
        span = ChunkSpan.__new__(ChunkSpan)
        span.start, span.stop = start, start + 1
        if column and not has_prefix(column[start], "O"):
            span.stop = find_chunk_stop(column, start, stop)
            span.chunk_type = CHUNK_TYPES.get(column[start]) or column[start][2:]
        spans.append(span)
        start = span.stop
    return spans


cpdef list build_outlines(columns):
    """Return an ``Outline`` for each sentence of a batch."""
    cdef list result = [], pnps = columns.pnps or [], relations = columns.relations or []
    cdef Py_ssize_t start = 0, stop
    cdef Outline outline
    labels = columns.chunks
    for stop in columns.ends:
        outline = Outline.__new__(Outline)
        outline.start, outline.stop, outline.chunks = start, stop, split_chunks(labels, start, stop)
        outline.pnps = select_links(pnps, 0, start, stop)
        outline.relations = select_links(relations, 1, start, stop)
        result.append(outline)
        start = stop
    return result
