# cython: boundscheck=True
"""The writer of the XML format."""

from libc.stdint cimport int64_t

from nltk_mbsp._native.core.sentence_outlines cimport Outline, ChunkSpan, build_outlines
from nltk_mbsp._native.formats.text_buffer cimport Escaper, TextBuffer


def write_sentences(
    columns,
    Py_ssize_t first_number,
    str token not None,
    list attributes not None,
    dict entries not None,
    Escaper markup not None,
):
    """Return the ``<sentence>`` elements. ``attributes`` has (name, column) for word attributes."""
    cdef TextBuffer out = TextBuffer(markup)
    cdef list words = columns.words
    cdef const int64_t[:, :] spans = columns.spans
    cdef Py_ssize_t i, indent
    cdef Outline outline
    cdef ChunkSpan chunk
    cdef dict openings, anchors
    cdef set stops
    for number, outline in enumerate(build_outlines(columns), first_number):
        openings, anchors, stops, count = {}, {}, set(), 0
        for start, stop, anchor in outline.pnps:
            stops.add(stop)
            openings[start] = name = None
            if anchor >= 0:
                count += 1
                openings[start] = name = f"{number}.A{count}"
                anchors.setdefault(anchor, []).append(name)
        out.write(b'<sentence id="%" token="$">\n', number, token)
        indent = 2
        for chunk in outline.chunks:
            start = chunk.start
            if start in openings:
                out.write(b'  <chunk type="PNP"')
                _write_attribute(out, "of", openings[start])
                out.write(b">\n")
                indent = 4
            element = "chink" if chunk.chunk_type is None else "chunk"
            out.add_spaces(indent)
            out.write(b"<%", element)
            _write_attribute(out, "type", chunk.chunk_type)
            if start in entries:
                _write_relations(out, entries[start], number)
            if start in anchors:
                _write_attribute(out, "anchor", " ".join(anchors[start]))
            out.write(b">\n")
            for i in range(chunk.start, chunk.stop):
                out.add_spaces(indent)
                out.write(b"  <word")
                for name, column in attributes:
                    _write_attribute(out, name, (<list?>column)[i])
                if spans is not None:
                    out.write(b' span="% %"', spans[i, 0], spans[i, 1])
                out.write(b">$</word>\n", words[i])
            out.add_spaces(indent)
            out.write(b"</%>\n", element)
            if chunk.stop in stops:
                out.write(b"  </chunk>\n")
                indent = 2
        out.write(b"</sentence>\n")
    return out.flush()


cdef int _write_attribute(TextBuffer out, name, value) except -1:
    return out.write(b' %="$"', name, value) if value else 0


cdef int _write_relations(TextBuffer out, list entries, number) except -1:
    cdef list own_ids = [], roles = [], verbs = []
    cdef bint has_verb = False
    for verb_id, role in entries:
        name = "-" if verb_id is None else f"{number}.{verb_id}"
        if role:
            roles.append(role)
            verbs.append(name)
            has_verb |= verb_id is not None
        else:
            own_ids.append(name)
    _write_attribute(out, "id", " ".join(own_ids))
    _write_attribute(out, "relation", " ".join(roles))
    return _write_attribute(out, "of", " ".join(verbs) if has_verb else None)
