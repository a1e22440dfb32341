# cython: boundscheck=True
"""The writer of the JSON format."""

from libc.stdint cimport int64_t

from nltk_mbsp._native.core.sentence_outlines cimport (
    Outline, ChunkSpan, build_outlines, split_chunks
)
from nltk_mbsp._native.formats.text_buffer cimport Escaper, TextBuffer


def write_records(columns, Py_ssize_t first_number, dict notes not None, Escaper quoted not None):
    """Return a line for each sentence. ``notes`` has that key's JSON by sentence number."""
    cdef TextBuffer out = TextBuffer(quoted)
    cdef const int64_t[:, :] spans = columns.spans
    cdef Py_ssize_t i
    cdef Outline outline
    cdef dict chunk_indices, custom = columns.custom
    plain = [("words", columns.words), ("tags", columns.tags), ("lemmas", columns.lemmas)]
    for number, outline in enumerate(build_outlines(columns), first_number):
        out.write(b'{"id": %', number)
        for name, column in plain:
            if column is not None:
                out.write(b", ")
                _write_strings(out, name, column, outline)
        if spans is not None:
            out.write(b', "spans": [')
            for i in range(outline.start, outline.stop):
                out.write(b"[%, %], ", spans[i, 0], spans[i, 1])
            _close_list(out, b"]")
        chunk_indices = (
            {} if columns.chunks is None else _write_chunks(out, "chunks", outline.chunks, outline)
        )
        if columns.entities is not None:
            _write_chunks(
                out, "entities", split_chunks(columns.entities, outline.start, outline.stop),
                outline
            )
        if columns.relations is not None:
            out.write(b', "relations": [')
            for argument, verb, role in outline.relations:
                out.write(
                    b'{"role": "$", "argument": %, "verb": %}, ', role, chunk_indices[argument],
                    chunk_indices[verb]
                )
            _close_list(out, b"]")
        if number in notes:
            out.write(b', "notes": %', notes[number])
        if columns.pnps is not None:
            out.write(b', "pnps": [')
            for start, stop, _ in outline.pnps:
                out.write(b'{"start": %, "stop": %}, ', start - outline.start, stop - outline.start)
            _close_list(out, b"]")
        if columns.anchored:
            out.write(b', "anchors": [')
            for _, _, anchor in outline.pnps:
                out.write(b"%, ", chunk_indices.get(anchor, "null"))
            _close_list(out, b"]")
        if custom:
            out.write(b', "custom": {')
            for name, column in custom.items():
                _write_strings(out, name, column, outline)
                out.write(b", ")
            _close_list(out, b"}")
        out.write(b"}\n")
    return out.flush()


cdef int _close_list(TextBuffer out, const char* bracket) except -1:
    """Write a closing bracket, after removing the comma that follows the last item."""
    if out.data[out.size - 1] == c' ':
        out.size -= 2
    return out.write(bracket)


cdef int _write_strings(TextBuffer out, name, list column, Outline outline) except -1:
    cdef Py_ssize_t i
    out.write(b'"$": [', name)
    for i in range(outline.start, outline.stop):
        out.write(b'"$", ', column[i])
    return _close_list(out, b"]")


cdef dict _write_chunks(TextBuffer out, name, list chunks, Outline outline):
    """Write a list of chunks, and return each one's index by its first token."""
    cdef dict chunk_indices = {}
    cdef ChunkSpan chunk
    out.write(b', "%": [', name)
    for chunk in chunks:
        if chunk.chunk_type is not None:
            index = len(chunk_indices)
            chunk_indices[chunk.start] = index
            out.write(
                b'{"type": "$", "start": %, "stop": %}, ',
                chunk.chunk_type, chunk.start - outline.start, chunk.stop - outline.start,
            )
    _close_list(out, b"]")
    return chunk_indices
