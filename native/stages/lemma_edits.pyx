"""Lemmatization of a column of words: looking up each word's edit, and applying it."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from nltk_mbsp._native.core.hashing cimport KeyTable, mix_hash, allocate_buffer
from nltk_mbsp._native.core.string_views cimport LOWER, WHOLE, Strings, View

import numpy as np

from nltk_mbsp._native.core.sentence_batches import CollectorPause
from nltk_mbsp._native.core.string_views import apply_view


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object)
    object PyUnicode_Substring(object, Py_ssize_t, Py_ssize_t)
    Py_ssize_t PyUnicode_Tailmatch(object, object, Py_ssize_t, Py_ssize_t, int) except -1


cdef enum:
    CACHE_SIZE = 256

cdef dict STRAIGHT_QUOTES = str.maketrans("“”„‘’", "\"\"\"''")


cdef class EditTable:
    """Each known form has a row, and each tag a column. Row 0 and column 0 are for all others.

    A cell is twice an edit's number, plus one if the word keeps its case; or -1 for no answer.
    """

    cdef KeyTable forms
    cdef const int32_t[::1] rows
    cdef const int32_t[:, ::1] cells
    cdef dict columns

    def __init__(
        self,
        keys,
        const int32_t[::1] rows not None,
        const int32_t[:, ::1] cells not None,
        dict columns not None,
    ):
        cdef Py_ssize_t i
        if len(keys) != rows.shape[0] or not cells.shape[0] or not all(
            [0 <= column < cells.shape[1] for column in [0, *columns.values()]]
        ):
            raise ValueError("the edit table's shape does not match its keys or its tags")
        for i in range(rows.shape[0]):
            if not 0 <= rows[i] < cells.shape[0]:
                raise ValueError(f"a table of edits has no row {rows[i]}")
        self.forms, self.rows, self.cells, self.columns = KeyTable(keys), rows, cells, dict(columns)

    def look_up(self, list forms not None, list tags not None):
        """Each word's cell."""
        if len(forms) != len(tags):
            raise ValueError(f"{len(tags)} tags for {len(forms)} words")
        cdef Strings strings = Strings(forms)
        cdef View view = View(LOWER, WHOLE, 0)
        cdef bytes memory = allocate_buffer(strings.count * sizeof(uint64_t))
        cdef uint64_t* keys = <uint64_t*><char*>memory
        word_cells = np.empty(strings.count, np.int32)
        cdef int32_t[::1] out = word_cells
        cdef Py_ssize_t i, slot
        cdef void* recent[<int>CACHE_SIZE]
        cdef int32_t recent_columns[<int>CACHE_SIZE]
        memset(recent, 0, sizeof(recent))
        if not strings.count:
            return word_cells
        with nogil:
            strings.hash_views(&view, 1, keys)
            self.forms.find_all(keys, strings.count, &out[0])
            for i in range(strings.count):
                out[i] = self.rows[out[i]] if out[i] >= 0 else 0
        for i in range(strings.count):
            tag = tags[i]
            # Tags are a few shared objects, which the list keeps alive.
            slot = mix_hash(<size_t><void*>tag) % CACHE_SIZE
            if recent[slot] != <void*>tag:
                if tag is not None and not isinstance(tag, str):
                    raise TypeError(f"a tag must be a string or None, got {tag!r:.80}")
                recent[slot], recent_columns[slot] = <void*>tag, self.columns.get(tag, 0)
            out[i] = self.cells[out[i], recent_columns[slot]]
        return word_cells


def apply_edits(
    list words not None, list forms not None, const int32_t[::1] cells not None, list edits
):
    """Return each word's lemma, and the indices where it is None because no edit applies.

    An edit is a tuple: the old start, the new start, the old ending and the new ending.
    """
    if not len(words) == len(forms) == cells.shape[0]:
        raise ValueError(f"{len(forms)} forms and {cells.shape[0]} edits for {len(words)} words")
    cdef list lemmas = [None] * len(forms), unresolved_indices = []
    cdef Py_ssize_t i, number
    for i in range(cells.shape[0]):
        if cells[i] < 0:
            unresolved_indices.append(i)
            continue
        form, number = forms[i], cells[i] >> 1
        if not isinstance(form, str):
            raise TypeError(f"a word must be a string, got {form!r:.80}")
        if number >= len(edits):
            raise ValueError(f"there is no edit {number}")
        if form is not words[i] and not any(map(str.isalnum, form)):
            # The euro sign is looked up as a dollar sign, but is not one.
            lemmas[i] = words[i].translate(STRAIGHT_QUOTES)
        elif number == 0:
            lemmas[i] = form if cells[i] & 1 else to_lowercase(form)
        else:
            lemmas[i] = apply_edit(form, get_edit_parts(edits[number]), cells[i] & 1)
            if lemmas[i] is None:
                unresolved_indices.append(i)
    return lemmas, unresolved_indices


def split_by_sentence(list lemmas not None, list ends not None):
    cdef list sentences = []
    cdef Py_ssize_t start = 0, stop
    with CollectorPause():
        for stop in ends:
            sentences.append(lemmas[start:stop])
            start = stop
    return sentences


cdef inline tuple get_edit_parts(edit):
    """A named tuple as it is, which unpacks faster than through its iterator."""
    return <tuple>edit if isinstance(edit, tuple) else tuple(edit)


cdef object to_lowercase(form):
    if not PyUnicode_IS_ASCII(form):
        lower = form.lower()  # unlike the core's, it knows the final sigma
        return lower if len(lower) == len(form) else apply_view(form, LOWER)
    cdef const char* chars = <const char*>PyUnicode_DATA(form)
    cdef Py_ssize_t i
    for i in range(PyUnicode_GET_LENGTH(form)):
        if c'A' <= chars[i] <= c'Z':
            return (<str>form).lower()
    return form


cdef object apply_edit(form, tuple edit, bint keep_case):
    cdef str old_start, new_start, old_end, new_end
    old_start, new_start, old_end, new_end = edit
    lower = to_lowercase(form)
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(lower)
    cdef Py_ssize_t start = len(old_start), stop = length - len(old_end)
    if (
        start > stop
        or (start and not PyUnicode_Tailmatch(lower, old_start, 0, length, -1))
        or not PyUnicode_Tailmatch(lower, old_end, 0, length, 1)
    ):
        return None
    stem = PyUnicode_Substring(form if keep_case else lower, start, stop)
    cdef str lemma = new_start + stem + new_end if new_start or new_end else stem
    if keep_case and form[:1].isupper() and not lemma[:1].isupper():
        lemma = lemma[:1].upper() + lemma[1:]
    return lemma or None
