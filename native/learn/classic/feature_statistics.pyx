"""How often each value occurs with each class, and the feature weights that follow from that.

Values are numbered across features: feature f has those from offsets[f] to offsets[f + 1].
Every sum runs in value order and class order, as TiMBL's does: the last bit can decide a tie.
"""

from libc.math cimport fabs, log2
from libc.stdint cimport int32_t, int64_t

from nltk_mbsp._native.learn.classic.class_counts cimport ClassCounts, check_starts

import numpy as np


cdef class ValueFrequencies:
    def __init__(self, ClassCounts class_counts not None, offsets):
        check_starts(offsets, class_counts.n_groups, "features")
        self.class_counts, self.offsets, self.n_features = class_counts, offsets, len(offsets) - 1
        if self.n_features < 1:
            raise ValueError("the table has no features")
        self.value_totals = np.zeros(class_counts.n_groups, np.int64)
        self.label_totals = np.zeros(class_counts.n_labels, np.int64)
        self.shares = np.zeros(class_counts.labels.shape[0])
        self.entropies, self.splits = np.zeros((2, class_counts.n_groups))
        cdef int32_t value, cell
        for value in range(class_counts.n_groups):
            for cell in range(class_counts.starts[value], class_counts.starts[value + 1]):
                self.value_totals[value] += class_counts.counts[cell]
            self.update_distribution(value)
        for cell in range(class_counts.starts[self.offsets[1]]):
            self.label_totals[class_counts.labels[cell]] += class_counts.counts[cell]
            self.total += class_counts.counts[cell]
        self.split_total = -1

    cdef void update_distribution(self, int32_t value) noexcept nogil:
        cdef double probability, entropy = 0
        cdef int32_t cell
        for cell in range(self.class_counts.starts[value], self.class_counts.starts[value + 1]):
            probability = 0
            if self.class_counts.counts[cell]:
                probability = self.class_counts.counts[cell] / <double>self.value_totals[value]
                entropy += probability * log2(probability)
            self.shares[cell] = probability
        self.entropies[value] = -entropy * self.value_totals[value]

    cdef double compute_split_term(self, int32_t value) noexcept nogil:
        cdef double probability = self.value_totals[value] / <double>self.split_total
        return probability * log2(probability) if self.value_totals[value] else 0

    def add(self, const int32_t[:] values not None, int32_t label, int32_t count, bint describe):
        """Add ``count`` to an example. Class distributions are updated only with ``describe``."""
        cdef int32_t value
        for value in values:
            self.class_counts.counts[self.class_counts.find_cell(value, label)] += count
            self.value_totals[value] += count
            self.splits[value] = self.compute_split_term(value)
            if describe:
                self.update_distribution(value)
        if values.shape[0]:
            self.label_totals[label] += count
            self.total += count

    @property
    def label_counts(self):
        return np.asarray(self.label_totals)

    @property
    def value_counts(self):
        return np.asarray(self.value_totals)

    def compute_entropy(self):
        cdef double probability, entropy = 0
        cdef int label
        for label in range(self.class_counts.n_labels):
            if self.label_totals[label]:
                probability = self.label_totals[label] / <double>self.total
                entropy += probability * log2(probability)
        return fabs(entropy)

    def compute_gains(self):
        """Each feature's information gain, and each one's gain ratio."""
        result = np.zeros((2, self.n_features))
        cdef double[:, ::1] out = result
        cdef double entropy = self.compute_entropy(), within, split
        cdef int32_t f, value
        if self.split_total != self.total:
            self.split_total = self.total
            for value in range(self.class_counts.n_groups):
                self.splits[value] = self.compute_split_term(value)
        with nogil:
            for f in range(self.n_features):
                within = split = 0
                for value in range(self.offsets[f], self.offsets[f + 1]):
                    within += self.entropies[value] / max(self.total, 1)
                    split -= self.splits[value]
                out[0, f] = max(0.0, entropy - fabs(within))
                out[1, f] = out[0, f] / split if split >= EPSILON else 0
        return result

    def compute_variances(self):
        """Each feature's chi-square, and each one's shared variance."""
        result = np.zeros((2, self.n_features))
        cdef double[:, ::1] out = result
        cdef int64_t n_values, freedom, n_labels = np.count_nonzero(self.label_totals)
        cdef int32_t f, value
        with nogil:
            for f in range(self.n_features):
                n_values = 0
                for value in range(self.offsets[f], self.offsets[f + 1]):
                    n_values += self.value_totals[value] > 0
                freedom = self.total * (min(n_labels, n_values) - 1)
                out[0, f] = self.compute_chi_square(f)
                out[1, f] = out[0, f] / freedom if freedom > 0 else 0
        return result

    cdef double compute_chi_square(self, int feature) noexcept nogil:
        cdef double expected, gap, chi = 0
        cdef int32_t value, label, cell, seen
        for value in range(self.offsets[feature], self.offsets[feature + 1]):
            cell = self.class_counts.starts[value]
            for label in range(self.class_counts.n_labels):
                seen = 0
                if (
                    cell < self.class_counts.starts[value + 1]
                    and self.class_counts.labels[cell] == label
                ):
                    seen = self.class_counts.counts[cell]
                    cell += 1
                expected = <double>self.label_totals[label] * self.value_totals[value] / self.total
                gap = expected - seen
                chi += gap * gap / expected if seen else expected
        return chi
