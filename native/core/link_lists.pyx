# cython: boundscheck=True
"""Operations on sorted lists of triples that refer to tokens: relations, PNPs and notes."""

from operator import itemgetter

cdef object BY_VERB = itemgetter(1, 0)


cpdef list select_links(list links, int sort_field, Py_ssize_t start, Py_ssize_t stop):
    """Return the links whose field ``sort_field``, by which they are sorted, is in ``start:stop``.
    """
    return links[_count_before(links, sort_field, start):_count_before(links, sort_field, stop)]


cdef Py_ssize_t _count_before(list links, int sort_field, Py_ssize_t token) except -1:
    cdef Py_ssize_t middle, low = 0, high = len(links)
    while low < high:
        middle = (low + high) // 2
        if <Py_ssize_t>links[middle][sort_field] < token:
            low = middle + 1
        else:
            high = middle
    return low


def shift_links(list links not None, tuple is_token not None, Py_ssize_t offset):
    """Add ``offset`` to the fields for which ``is_token`` is true. A missing token stays -1."""
    cdef bint shifts_a, shifts_b, shifts_c
    shifts_a, shifts_b, shifts_c = is_token
    return [
        (
            _shift_token(a, offset) if shifts_a else a,
            _shift_token(b, offset) if shifts_b else b,
            _shift_token(c, offset) if shifts_c else c,
        )
        for a, b, c in links
    ]


cdef inline Py_ssize_t _shift_token(Py_ssize_t token, Py_ssize_t offset) noexcept:
    return token if token < 0 else token + offset


def split_entries(list entries not None):
    """Split one sentence's relation entries into linked relations and the remaining notes."""
    cdef dict verbs = {}
    cdef list relations = [], notes = []
    for token, verb_id, role in entries:
        if role is None and verb_id is not None:
            verbs.setdefault(verb_id, token)
    for token, verb_id, role in entries:
        if role is not None and verb_id in verbs:
            relations.append((token, verbs[verb_id], role))
        else:
            notes.append((token, verb_id, role))
    relations.sort(key=BY_VERB)
    return relations, notes
