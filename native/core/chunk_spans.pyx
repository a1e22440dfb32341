"""An IOB2 column as a table of spans with heads."""

from nltk_mbsp._native.core.iob cimport has_prefix

import numpy as np

from libc.stdint cimport int64_t


def tabulate_chunks(list labels not None, list tags):
    """Return a (start, stop, head) row for each chunk and each outside word, and each token's row.

    The head is the last word, but in a VP the last verb.
    """
    cdef Py_ssize_t i, row = -1, count = len(labels)
    if tags is not None and len(tags) != count:
        raise ValueError(f"{count} labels for {len(tags)} tags")
    table, rows = np.empty((count, 3), np.int64), np.empty(count, np.int64)
    cdef int64_t[:, ::1] spans = table
    cdef int64_t[::1] token_rows = rows
    cdef bint is_vp = False, has_verb = False, is_verb
    for i in range(count):
        if row < 0 or not has_prefix(labels[i], "I"):
            row += 1
            spans[row, 0], has_verb = i, False
            is_vp = tags is not None and <str>labels[i] == "B-VP"
        is_verb = is_vp and (has_prefix(tags[i], "V") or <str>tags[i] == "MD")
        if is_verb or not has_verb:
            spans[row, 2], has_verb = i, is_verb
        spans[row, 1], token_rows[i] = i + 1, row
    return table[: row + 1], rows
