"""The nearest verb on each side of a token, at any distance in its sentence."""

from libc.stdint cimport int32_t

from nltk_mbsp._native.core.interning cimport InternedColumn, allocate_column
from nltk_mbsp._native.core.hashing cimport allocate_buffer


def find_nearest_verbs(InternedColumn column not None, ends, dict verb_tags not None):
    """Return two columns: each token's nearest earlier and nearest later verb tag, or "".

    ``verb_tags`` maps each value of ``column`` that is a verb to its tag.
    """
    cdef bytes memory = allocate_buffer(column.n_values * sizeof(int32_t))
    cdef int32_t* name_ids = <int32_t*><char*>memory
    cdef dict id_by_name = {"": 0}
    cdef Py_ssize_t i, start = 0, stop
    cdef int32_t last
    for i in range(column.n_values):
        name = verb_tags.get(column.values[i])
        name_ids[i] = 0 if name is None else id_by_name.setdefault(name, len(id_by_name))
    cdef list names = list(id_by_name)
    cdef InternedColumn before = allocate_column(names, column.count)
    cdef InternedColumn after = allocate_column(names, column.count)
    for stop in [*ends, column.count]:
        stop, last = min(max(stop, start), column.count), 0
        for i in range(start, stop):
            before.ids[i] = last
            last = name_ids[column.ids[i]] if name_ids[column.ids[i]] else last
        last = 0
        for i in range(stop - 1, start - 1, -1):
            after.ids[i] = last
            last = name_ids[column.ids[i]] if name_ids[column.ids[i]] else last
        start = stop
    return before, after
