# cython: boundscheck=True
"""The chunk, PNP, relation and anchor tags of a slash string, from a batch's columns."""

from nltk_mbsp._native.core.iob cimport find_chunk_stop, has_prefix

cdef str _NONE = "O"


def convert_to_iob1(list chunks not None, list ends not None):
    """Convert IOB2 labels to IOB1, where B only separates two chunks of one type."""
    cdef list labels = chunks[:]
    cdef dict inside = {}
    cdef Py_ssize_t start = 0, stop, token
    for stop in ends:
        previous = None
        for token in range(start, stop):
            label = chunks[token]
            if has_prefix(label, "B"):
                inside_label = inside.get(label)
                if inside_label is None:
                    inside_label = inside[label] = "I" + label[1:]
                if previous is None or inside_label != previous:
                    labels[token] = inside_label
                previous = inside_label
            elif has_prefix(label, "O"):
                previous = None
        start = stop
    return labels


def format_pnp_tags(list pnps not None, Py_ssize_t length):
    """Return each token's PNP tag."""
    cdef list tags = [_NONE] * length
    cdef Py_ssize_t start, stop, token
    for start, stop, _ in pnps:
        tags[start] = "B-PNP"
        for token in range(start + 1, stop):
            tags[token] = "I-PNP"
    return tags


cdef list _ANCHORS = [f"A{number}" for number in range(64)]
cdef list _PHRASES = [f"P{number}" for number in range(64)]


def format_anchor_tags(list pnps not None, list chunks not None, list ends not None):
    """Return each token's anchor tag. Each sentence numbers its anchored PNPs from 1."""
    cdef list tags = [_NONE] * len(chunks)
    cdef dict multiple_labels = {}
    cdef Py_ssize_t start, stop, anchor, number = 0, sentence = 0, limit = 0
    for start, stop, anchor in pnps:
        if anchor < 0:
            continue
        while start >= limit:
            limit, number = ends[sentence], 0
            sentence += 1
        number += 1
        _assign_label(
            tags, multiple_labels, start, stop, _PHRASES[number] if number < 64 else f"P{number}",
            _NONE
        )
        stop = find_chunk_stop(chunks, anchor, limit)
        _assign_label(
            tags, multiple_labels, anchor, stop, _ANCHORS[number] if number < 64 else f"A{number}",
            _NONE
        )
    for token, labels in multiple_labels.items():
        tags[token] = "-".join(labels)
    return tags


cdef _assign_label(list tags, dict multiple_labels, Py_ssize_t start, Py_ssize_t stop, label, none):
    cdef Py_ssize_t token
    for token in range(start, stop):
        if tags[token] is none:
            tags[token] = label
        else:
            multiple_labels.setdefault(token, [tags[token]]).append(label)


def list_entries(list relations not None, list notes not None, list ends not None):
    """Return every chunk's relations as (first token, id, role), sentence by sentence.

    A verb's own entry comes first, and roles without a verb last. Verbs that the notes give no
    id take their sentence's lowest free ids, from the left.
    """
    cdef list result = [], roles = [], unlinked = []
    cdef dict explicit_ids = {}
    cdef set used_ids = set()
    cdef Py_ssize_t stop, last_verb, verb, next_id, note = 0, relation = 0
    cdef tuple item
    for stop in ends:
        while note < len(notes) and notes[note][0] < stop:
            item = notes[note]
            used_ids.add(item[1])
            if item[2] is None:
                explicit_ids.setdefault(item[0], item[1])
                result.append(item)
            else:
                unlinked.append(item)
            note += 1
        last_verb, next_id, verb_id = -1, 0, None
        while relation < len(relations):
            item = relations[relation]
            verb = item[1]
            if verb >= stop:
                break
            if verb != last_verb:
                last_verb, verb_id = verb, explicit_ids.get(item[1])
                if verb_id is None:
                    next_id += 1
                    while next_id in used_ids:
                        next_id += 1
                    verb_id = next_id
                    result.append((item[1], verb_id, None))
            roles.append((item[0], verb_id, item[2]))
            relation += 1
        result.extend(roles)
        del roles[:]
        if used_ids:
            result.extend(unlinked)
            explicit_ids, used_ids, unlinked = {}, set(), []
    return result


def group_by_chunk(list entries not None):
    """Group the ids and roles from ``list_entries`` by their chunk's first token."""
    cdef dict grouped = {}
    for token, verb_id, role in entries:
        (<list>grouped.setdefault(token, [])).append((verb_id, role))
    return grouped


def format_relation_tags(
    list entries not None, list chunks not None, list ends not None, format_tag, none=_NONE
):
    """Return each token's relation tag. ``format_tag`` takes a chunk type, an id and a role."""
    cdef list tags = [none] * len(chunks)
    cdef dict cache = {}, multiple_labels = {}
    cdef Py_ssize_t start, sentence = 0, limit = 0
    cdef tuple item
    for item in entries:
        start = item[0]
        while start >= limit:
            limit = ends[sentence]
            sentence += 1
        key = (chunks[start], item[1], item[2])
        label = cache.get(key)
        if label is None:
            label = cache[key] = format_tag(key[0][2:], key[1], key[2])
        _assign_label(
            tags, multiple_labels, start, find_chunk_stop(chunks, start, limit), label, none
        )
    for token, labels in multiple_labels.items():
        tags[token] = "*".join(labels)
    return tags
