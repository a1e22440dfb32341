# cython: boundscheck=True
"""The writer of the Graphviz format."""

from nltk_mbsp._native.core.sentence_outlines cimport Outline, ChunkSpan, build_outlines
from nltk_mbsp._native.formats.text_buffer cimport Escaper, TextBuffer


def write_graphs(
    columns,
    Py_ssize_t first_number,
    list tags not None,
    dict labels not None,
    str style not None,
    str anchor_style not None,
    get_fill_color,
    Escaper quoted not None,
):
    """Return a digraph for each sentence.

    ``labels`` has the label lines of each chunk that shows more than its type, by first token.
    """
    cdef TextBuffer out = TextBuffer(quoted)
    cdef list words = columns.words
    cdef Py_ssize_t i, start, stop, anchor, offset
    cdef Outline outline
    cdef ChunkSpan chunk
    cdef list phrases
    for number, outline in enumerate(build_outlines(columns), first_number):
        out.write(b"digraph sentence% {\n%\n  S;\n", number, style)
        offset = outline.start
        for i in range(offset, outline.stop):
            out.write(b"  w% [", i - offset)
            _write_label(out, [words[i], tags[i]])
            out.write(b', style=""];\n')
        phrases = [None] * (outline.stop - offset)
        for start, stop, _ in outline.pnps:
            phrases[start - offset:stop - offset] = [start - offset] * (stop - start)
        for chunk in outline.chunks:
            start, phrase = chunk.start - offset, phrases[chunk.start - offset]
            letter, parent = ("S", "") if phrase is None else ("p", phrase)
            if phrase == start:
                out.write(b'  p% [label="PNP"];\n  S -> p%;\n', phrase, phrase)
            if chunk.chunk_type is not None:
                out.write(b"  c% [", start)
                _write_label(out, labels.get(chunk.start) or [chunk.chunk_type])
                out.write(
                    b', fillcolor="%"];\n  %% -> c%;\n', get_fill_color(chunk.chunk_type), letter,
                    parent, start
                )
                letter, parent = "c", start
            for i in range(start, chunk.stop - offset):
                out.write(b"  %% -> w%;\n", letter, parent, i)
        for start, _, anchor in outline.pnps:
            if anchor >= 0:
                out.write(b"  p% -> c% [%];\n", start - offset, anchor - offset, anchor_style)
        _write_ranks(out, outline)
        out.write(b"}\n")
    return out.flush()


cdef int _write_label(TextBuffer out, list lines) except -1:
    cdef const char* template = b"$"
    out.write(b'label="')
    for line in lines:
        if line:
            out.write(template, line)
            template = b'" + "\\n$'
    return out.write(b'"')


cdef int _write_ranks(TextBuffer out, Outline outline) except -1:
    """Put the chunks in one rank, and the words in order in another."""
    cdef const char* template = b"c%;"
    cdef Py_ssize_t i
    cdef ChunkSpan chunk
    out.write(b"  { rank=same; ")
    for chunk in outline.chunks:
        if chunk.chunk_type is not None:
            out.write(template, chunk.start - outline.start)
            template = b" c%;"
    out.write(b" }\n")
    if outline.start < outline.stop:
        out.write(b"  { rank=same; edge [style=invis]; w0")
        for i in range(1, outline.stop - outline.start):
            out.write(b" -> w%", i)
        out.write(b"; }\n")
    return 0
