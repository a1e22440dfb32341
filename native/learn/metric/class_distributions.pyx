"""The class distributions of one feature's values, from which LearnedMetric is trained.

A value with class counts c, n in all, is the square root of (c + s * prior) / (n + s), less the
square root of the prior, so that an unknown value is zero. That is a multiple of the prior's root
plus a term for each class seen, so a description is sparse: column ``n_labels`` holds the
multiple. A common value also has a column of its own, and one with n under ``min_count`` is
unknown.

A stored example is described without the counts of its own fold. Its rare words then look
unknown, as those of new text will. A common value looks much the same from every fold, so all its
examples share its description.
"""

import numpy as np

from libc.math cimport log2, sqrt
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from nltk_mbsp._native.core.hashing cimport get_fingerprint

cdef enum:
    MIN_COMMON_FOLDS = 10


cdef class DistributionEncoder:
    """Descriptions in compressed sparse rows: those of common values, and then the rest.

    ``rows`` gives each value's row, and ``example_row_ids`` each example's.
    """

    cdef readonly object fingerprints, counts, rows, example_row_ids, starts, columns, weights
    cdef readonly double gain_ratio
    cdef readonly int n_common
    cdef const int32_t[::1] labels, folds, order
    cdef const double[::1] prior
    cdef int32_t[::1] class_counts, classes, example_rows, value_rows, column_out
    cdef int64_t[::1] start_out
    cdef float[::1] weight_out
    cdef Py_ssize_t n_rows, n_entries
    cdef int n_classes, min_count
    cdef double smoothing, own_weight
    cdef bint writing

    def __init__(
        self, const uint64_t[:] keys not None, labels, folds, prior, double smoothing,
        int min_count, int common, double own_weight,
    ):
        """``folds`` must not fall, and ``labels`` must index ``prior``."""
        cdef Py_ssize_t i, n = keys.shape[0]
        packed = np.empty(n, np.uint64)
        cdef uint64_t[::1] packed_view = packed
        for i in range(n):
            packed_view[i] = <uint64_t>get_fingerprint(keys[i]) << 32 | <uint32_t>i
        packed.sort()
        fingerprints = (packed >> np.uint64(32)).astype(np.uint32)
        bounds = np.concatenate(
            [[0], np.flatnonzero(np.diff(fingerprints)) + 1, [n]]
        ).astype(np.int64)
        self.fingerprints, self.counts = fingerprints[bounds[:len(bounds) - 1]], np.diff(bounds)
        self.order = order = packed.astype(np.uint32).view(np.int32)
        self.value_rows = self.rows = np.empty(len(self.fingerprints), np.int32)
        self.example_rows = self.example_row_ids = np.empty(n, np.int32)
        self.labels, self.folds, self.prior = labels, folds, prior
        self.smoothing, self.min_count, self.own_weight = smoothing, min_count, own_weight
        self.class_counts, self.classes = np.zeros((2, len(prior)), np.int32)
        cdef const int64_t[::1] value_bounds = bounds
        with nogil:
            self.gain_ratio = self.measure_gain(value_bounds)
            self.encode_values(value_bounds, common)  # only counts the rows and entries
        self.start_out = self.starts = np.zeros(self.n_rows + 1, np.int64)
        self.column_out = self.columns = np.empty(self.n_entries, np.int32)
        self.weight_out = self.weights = np.empty(self.n_entries, np.float32)
        self.writing = True
        with nogil:
            self.encode_values(value_bounds, common)

    cdef void count_classes(self, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
        cdef Py_ssize_t i
        cdef int32_t label
        for i in range(self.n_classes):
            self.class_counts[self.classes[i]] = 0
        self.n_classes = 0
        for i in range(start, stop):
            label = self.labels[self.order[i]]
            if self.class_counts[label] == 0:
                self.classes[self.n_classes] = label
                self.n_classes += 1
            self.class_counts[label] += 1

    cdef double measure_gain(self, const int64_t[::1] value_bounds) noexcept nogil:
        cdef double gain = 0, split = 0, total = self.order.shape[0], size, count
        cdef Py_ssize_t value, i
        for value in range(value_bounds.shape[0] - 1):
            self.count_classes(value_bounds[value], value_bounds[value + 1])
            size = value_bounds[value + 1] - value_bounds[value]
            split -= size * log2(size / total)
            for i in range(self.n_classes):
                count = self.class_counts[self.classes[i]]
                gain += count * log2(count / size / self.prior[self.classes[i]])
        return max(gain, 0) / split if split > 0 else 0

    cdef void encode_values(self, const int64_t[::1] value_bounds, int common) noexcept nogil:
        cdef Py_ssize_t value, i
        self.n_rows = self.n_entries = 0
        for value in range(value_bounds.shape[0] - 1):
            if self.is_common(value_bounds[value], value_bounds[value + 1], common):
                for i in range(value_bounds[value], value_bounds[value + 1]):
                    self.example_rows[self.order[i]] = self.n_rows
                self.add(self.prior.shape[0] + 1 + self.n_rows, self.own_weight)
                self.add_value(value, value_bounds[value], value_bounds[value + 1])
        self.n_common = self.n_rows
        for value in range(value_bounds.shape[0] - 1):
            if not self.is_common(value_bounds[value], value_bounds[value + 1], common):
                self.add_value(value, value_bounds[value], value_bounds[value + 1])
                self.add_folds(value_bounds[value], value_bounds[value + 1])

    cdef bint is_common(self, Py_ssize_t start, Py_ssize_t stop, int common) noexcept nogil:
        """Whether a value is frequent, and in many folds rather than in one document."""
        cdef Py_ssize_t i, n_folds = 1
        if stop - start < common:
            return False
        for i in range(start + 1, stop):
            n_folds += self.folds[self.order[i]] != self.folds[self.order[i - 1]]
            if n_folds == MIN_COMMON_FOLDS:
                return True
        return False

    cdef void add_value(self, Py_ssize_t value, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
        self.count_classes(start, stop)
        self.value_rows[value] = self.n_rows
        self.add_row(stop - start)

    cdef void add_folds(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        """A row for each fold that has the value whose classes were counted last."""
        cdef Py_ssize_t size = end - start, stop, i
        while start < end:
            stop = start
            while stop < end and self.folds[self.order[stop]] == self.folds[self.order[start]]:
                self.class_counts[self.labels[self.order[stop]]] -= 1
                self.example_rows[self.order[stop]] = self.n_rows
                stop += 1
            self.add_row(size - (stop - start))
            for i in range(start, stop):
                self.class_counts[self.labels[self.order[i]]] += 1
            start = stop

    cdef void add_row(self, Py_ssize_t size) noexcept nogil:
        cdef double total = size + self.smoothing, unseen
        cdef int i, label
        if size >= self.min_count:
            for i in range(self.n_classes):
                label = self.classes[i]
                if self.class_counts[label]:
                    unseen = self.smoothing * self.prior[label] / total
                    self.add(label, sqrt(self.class_counts[label] / total + unseen) - sqrt(unseen))
            self.add(self.prior.shape[0], sqrt(self.smoothing / total) - 1)
        self.n_rows += 1
        if self.writing:
            self.start_out[self.n_rows] = self.n_entries

    cdef inline void add(self, int column, double weight) noexcept nogil:
        if self.writing:
            self.column_out[self.n_entries] = column
            self.weight_out[self.n_entries] = weight
        self.n_entries += 1
