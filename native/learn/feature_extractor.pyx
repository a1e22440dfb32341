"""From columns of strings to one row of feature keys for each case.

A case is a row of int32: the start and stop of its sentence, then its slots. A slot holds a
token's index or a number. A feature joins parts, and a part is a view of the token at a slot plus
an offset, a slot's number, or an earlier label. Outside the sentence a part is the boundary.
In sequence labelling every token is a case, with itself as the only slot.
"""

import numpy as np

from libc.string cimport memset

from nltk_mbsp._native.core.interning cimport InternedColumn
from nltk_mbsp._native.core.hashing cimport join_keys, hash_number, allocate_buffer
from nltk_mbsp._native.core.string_views cimport Strings

NUMBER_VIEW, LABEL_VIEW = NUMBER, LABEL


cdef class FeatureExtractor:
    """Compiled templates. learn/feature_templates.py makes the arguments.

    ``views`` lists (form, cut, size) for each column; parts count views across all columns.
    """

    def __init__(self, views, parts, int n_features, int n_slots, uint64_t boundary):
        flat = [view for column in views for view in column]
        ordered = sorted(parts, key=lambda part: part[1] == LABEL)
        self.views_per_column = [len(column) for column in views]
        self.n_features, self.n_slots, self.boundary = n_features, n_slots, boundary
        self.n_views = len(flat)
        self.n_label_parts = sum([part[1] == LABEL for part in parts])
        self.n_parts = len(parts) - self.n_label_parts
        self.view_memory = allocate_buffer(len(flat) * sizeof(View))
        self.part_memory = allocate_buffer(len(parts) * sizeof(Part))
        self.views = <View*><char*>self.view_memory
        self.parts = <Part*><char*>self.part_memory
        self.label_parts = self.parts + self.n_parts
        for i, (form, cut, size) in enumerate(flat):
            self.views[i] = View(form, cut, size)
        for i, (feature, view, slot, offset) in enumerate(ordered):
            self.parts[i] = Part(feature, view, slot, offset)

    cdef HashedBatch hash_batch(self, columns):
        """Hash every view of every token, once."""
        if len(columns) != len(self.views_per_column):
            raise ValueError(f"expected {len(self.views_per_column)} columns, got {len(columns)}")
        cdef HashedBatch batch = HashedBatch.__new__(HashedBatch)
        cdef int first = 0, count
        batch.features, batch.n_tokens = self, len(columns[0])
        if batch.n_tokens >= 1 << 30:
            raise ValueError(f"{batch.n_tokens} tokens are too many for one batch")
        batch.memory = allocate_buffer(self.n_views * batch.n_tokens * sizeof(uint64_t))
        batch.keys = <uint64_t*><char*>batch.memory
        for column, count in zip(columns, self.views_per_column):
            if count:
                batch.hash_column(column, first, count)
                first += count
        return batch

    cdef void add_labels(self, uint64_t* row, const uint64_t* history) noexcept nogil:
        """Complete a row. ``history`` has the label's key for each label part."""
        cdef int p
        for p in range(self.n_label_parts):
            row[self.label_parts[p].feature] = join_keys(
                row[self.label_parts[p].feature], history[p]
            )

    def extract_cases(self, columns, const int32_t[:, ::1] cases not None):
        """Return a row of keys for each case."""
        if cases.shape[1] != 2 + self.n_slots:
            raise ValueError(f"a case has {2 + self.n_slots} numbers, got {cases.shape[1]}")
        cdef HashedBatch batch = self.hash_batch(columns)
        cdef Py_ssize_t i
        keys = np.empty((cases.shape[0], self.n_features), np.uint64)
        cdef uint64_t[:, ::1] out = keys
        with nogil:
            for i in range(cases.shape[0]):
                if cases[i, 0] < 0 or cases[i, 1] > batch.n_tokens:
                    raise ValueError("a case lies outside its columns")
                batch.fill(&cases[i, 0], 1, &out[i, 0])
        return keys

    def extract_tokens(self, columns, ends, const uint64_t[::1] labels not None):
        """Return a row of keys for each token, given the key of each token's label."""
        cdef HashedBatch batch = self.hash_batch(columns)
        if labels.shape[0] != batch.n_tokens:
            raise ValueError(f"{labels.shape[0]} labels for {batch.n_tokens} tokens")
        cdef bytes end_memory = batch.validate_ends(ends)
        cdef bytes history_memory = allocate_buffer(self.n_label_parts * sizeof(uint64_t))
        cdef const int32_t* stops = <int32_t*><char*>end_memory
        cdef uint64_t* history = <uint64_t*><char*>history_memory
        cdef int32_t start = 0, token, other, p
        keys = np.empty((batch.n_tokens, self.n_features), np.uint64)
        cdef uint64_t[:, ::1] out = keys
        with nogil:
            for token in range(batch.n_tokens):
                while token == stops[0]:
                    start, stops = token, stops + 1
                if token == start:
                    batch.fill_tokens(start, stops[0], start, stops[0] - start, &out[start, 0])
                for p in range(self.n_label_parts):
                    other = token + self.label_parts[p].offset
                    history[p] = labels[other] if start <= other < stops[0] else self.boundary
                self.add_labels(&out[token, 0], history)
        return keys


cdef class HashedBatch:
    """The keys of a batch's views, as ``keys[view][token]``."""

    cdef int hash_column(self, column, int first_view, int n_views) except -1:
        cdef InternedColumn interned = column if type(column) is InternedColumn else None
        cdef Strings strings = Strings(column if interned is None else interned.values)
        cdef Py_ssize_t i, n = strings.count if interned is None else interned.count
        if n != self.n_tokens or (interned is not None and strings.count != interned.n_values):
            raise ValueError(f"columns of {n} and {self.n_tokens} tokens")
        cdef const View* views = self.features.views + first_view
        cdef uint64_t* keys = self.keys + first_view * n
        if interned is None:
            with nogil:
                strings.hash_views(views, n_views, keys)
            return 0
        cdef bytes memory = allocate_buffer(n_views * strings.count * sizeof(uint64_t))
        cdef uint64_t* value_keys = <uint64_t*><char*>memory
        cdef const int32_t* ids = interned.ids
        with nogil:
            strings.hash_views(views, n_views, value_keys)
            for _ in range(n_views):
                for i in range(n):
                    keys[i] = value_keys[ids[i]]
                keys, value_keys = keys + n, value_keys + strings.count
        return 0

    cdef bytes validate_ends(self, ends):
        """Return the sentence ends as int32, after checking them against the columns."""
        cdef list values = list(ends)
        cdef bytes memory = allocate_buffer(len(values) * sizeof(int32_t))
        cdef int32_t* stops = <int32_t*><char*>memory
        cdef Py_ssize_t i, last = 0
        for i in range(len(values)):
            stops[i] = values[i]
            if stops[i] < last:
                raise ValueError(f"sentence ends must not decrease: {stops[i]} follows {last}")
            last = stops[i]
        if last != self.n_tokens:
            raise ValueError(f"the sentences end at {last}, but there are {self.n_tokens} tokens")
        return memory

    cdef void fill(self, const int32_t* cases, Py_ssize_t n, uint64_t* out) noexcept nogil:
        """Rows for ``n`` cases, whose sentences must lie inside the batch."""
        cdef int width = self.features.n_features, stride = 2 + self.features.n_slots, p
        cdef const Part* parts = self.features.parts
        cdef const uint64_t* keys = self.keys
        cdef const uint64_t* source
        cdef uint64_t key, boundary = self.features.boundary
        cdef Py_ssize_t token, start, n_tokens = self.n_tokens
        cdef int n_parts = self.features.n_parts, slot_value
        cdef size_t length
        cdef bint inside
        memset(out, 0, n * width * sizeof(uint64_t))
        for _ in range(n):
            start, length = cases[0], max(<Py_ssize_t>cases[1] - cases[0], 0)
            for p in range(n_parts):
                slot_value = cases[2 + parts[p].slot]
                if parts[p].view == NUMBER:
                    key = hash_number(slot_value)
                else:
                    token = <Py_ssize_t>slot_value + parts[p].offset
                    source = keys + parts[p].view * n_tokens + token
                    # Choosing the address, not the value, spares a branch that is hard to predict.
                    inside = (<size_t>(token - start) < length) & (slot_value >= 0)
                    key = (source if inside else &boundary)[0]
                out[parts[p].feature] = join_keys(out[parts[p].feature], key)
            cases, out = cases + stride, out + width

    cdef void fill_tokens(
        self, int32_t start, int32_t stop, int32_t first, Py_ssize_t n, uint64_t* out
    ) noexcept nogil:
        """Rows for ``n`` tokens from ``first`` on, in the sentence from ``start`` to ``stop``."""
        cdef int width = self.features.n_features, p
        cdef uint64_t boundary = self.features.boundary
        cdef size_t length = stop - start, position
        cdef const uint64_t* keys
        cdef const uint64_t* source
        cdef uint64_t* cell
        cdef Py_ssize_t i
        cdef Part part
        memset(out, 0, n * width * sizeof(uint64_t))
        for p in range(self.features.n_parts):
            part = self.features.parts[p]
            keys, cell = self.keys + part.view * self.n_tokens + start, out + part.feature
            position = first - start + part.offset  # unsigned, so one test covers both edges
            for i in range(n):
                # As in ``fill``, the address is chosen.
                source = keys + position + i if position + i < length else &boundary
                cell[i * width] = join_keys(cell[i * width], source[0])
