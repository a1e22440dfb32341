# cython: boundscheck=True
"""The inverse of slash_tags.pyx: chunks, relations and PNPs from the tags of a slash string."""

from nltk_mbsp._native.core.iob cimport has_prefix

from nltk_mbsp._native.core.link_lists import split_entries


class InvalidTagError(ValueError):
    """A tag that cannot be read. A reader turns the token's number into a line."""

    def __init__(self, message, token=0):
        super().__init__(message)
        self.token = token


def convert_to_iob2(list labels not None, list ends not None, dict forms not None):
    """Convert labels of any scheme to IOB2.

    For each label, ``forms`` has whether it may continue a chunk, its B and I forms, and the I
    label that may follow it.
    """
    cdef list result = []
    cdef Py_ssize_t token, start = 0, stop
    cdef tuple form
    for stop in ends:
        open_label = ""
        for token in range(start, stop):
            form = forms.get(labels[token])
            if form is None:
                message = f"{labels[token]!r:.60} is not a chunk label such as O, B-NP or I-NP"
                raise InvalidTagError(message, token)
            result.append(form[2] if form[0] and open_label == form[2] else form[1])
            open_label = form[3]
        start = stop
    return result


def parse_relations(
    list tags not None, list chunks not None, list ends not None, dict entries not None
):
    """Return the relations and the notes. ``entries`` maps each tag to its ids and roles."""
    cdef list parse_relations = [], notes = []
    cdef dict seen
    cdef Py_ssize_t token, first, start = 0, stop
    for stop in ends:
        seen, first = {}, start
        for token in range(start, stop):
            tag = tags[token]
            if not has_prefix(chunks[token], "I"):
                first = token
            elif tag == tags[token - 1]:
                continue
            if tag != "O":
                if chunks[token] == "O":
                    raise InvalidTagError(
                        f"the relation {tag!r:.60} is on a word outside any chunk", token
                    )
                for verb_id, role in entries[tag]:
                    seen[first, verb_id, role] = None
        linked, unlinked = split_entries(list(seen))
        parse_relations.extend(linked)
        notes.extend(unlinked)
        start = stop
    return parse_relations, notes


def parse_pnps(
    list labels not None, list anchors not None, list chunks, list ends not None, dict names
):
    """Return PNPs from IOB2 labels and anchor tags. ``names`` maps a tag to parts such as P1."""
    cdef list parse_pnps = [], phrases
    cdef dict anchor_of
    cdef Py_ssize_t token, first, low, high, anchor, start = 0, stop
    cdef bint inside
    for stop in ends:
        anchor_of, phrases, first = {}, [], start
        for token in range(start, stop):
            inside = chunks is not None and has_prefix(chunks[token], "I")
            if not inside:
                first = token
            label, tag = labels[token], anchors[token]
            if inside and (has_prefix(label, "B") or label == "O" != labels[token - 1]):
                raise InvalidTagError("a PNP starts or ends inside a chunk", token)
            if has_prefix(label, "B"):
                phrases.append([token, token + 1])
            elif has_prefix(label, "I"):
                phrases[len(phrases) - 1][1] = token + 1
            if tag != "O" and not (inside and tag == anchors[token - 1]):
                for name in names[tag]:
                    if has_prefix(name, "A"):
                        anchor_of.setdefault("P" + name[1:], first)
        for low, high in phrases:
            anchor = -1
            for name in names[anchors[low]]:
                if anchor < 0:
                    anchor = anchor_of.get(name, -1)
            if low <= anchor < high:
                raise InvalidTagError("a PNP is anchored to a part of itself", low)
            parse_pnps.append((low, high, anchor))
        start = stop
    return parse_pnps
