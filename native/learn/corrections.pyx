"""A user's corrections, as a small memory in front of a trained one.

A correction is a case with its correct label and the trained memory's prediction. It applies to a
case with the same focus (the first feature) and the same prediction, if enough other features are
equal too. The most similar correction wins, and the latest among equals. A correction whose
prediction is -1 applies to any prediction.

Index. Corrections are grouped by focus. Within a group, the overrides (whose label differs from
the prediction) come before the confirmations. Confirmations are nearly all of a corrected corpus,
and they are searched only if an override applies or the trained memory's vote is split. The search
compares one signature byte for each feature, eight at a time, before it reads any key.
"""

import numpy as np

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from nltk_mbsp._native.core.hashing cimport KeyTable
from nltk_mbsp._native.learn.memory cimport Memory

# A correction outvotes the trained memory by this factor.
cdef double CORRECTION_WEIGHT = 1e6
cdef uint64_t HIGH_BITS = 0x8080808080808080ULL, LOW_BITS = 0x0101010101010101ULL


cdef struct Query:
    const uint64_t* keys
    const uint64_t* signature
    int32_t prediction
    int32_t best_row  # -1 until a correction applies
    int32_t best_overlap


cdef class CorrectionIndex:
    cdef KeyTable groups
    # Group g has its overrides at bounds[2g]:bounds[2g + 1], and then its confirmations.
    cdef const int32_t[::1] bounds
    cdef const uint64_t[:, ::1] keys, signatures
    cdef const int32_t[::1] labels, predictions, min_overlaps, positions
    cdef int n_features, signature_size, n_labels

    def __init__(self, keys, labels, predictions, min_overlaps):
        """``min_overlaps`` is the number of equal features that each correction requires."""
        if not (
            0 < len(keys) == len(labels) == len(predictions) == len(min_overlaps)
            and labels.min() >= 0
        ):
            raise ValueError("expected one label, prediction and overlap for each correction")
        focus_keys, group_ids = np.unique(keys[:, 0], return_inverse=True)
        sections = 2 * group_ids + (labels == predictions)
        order = sections.argsort(kind="stable")
        self.groups, self.positions = KeyTable(focus_keys), order.astype(np.int32)
        bounds = sections[order].searchsorted(np.arange(2 * len(focus_keys) + 1))
        self.bounds, self.keys, self.labels = bounds.astype(np.int32), keys[order], labels[order]
        self.predictions, self.min_overlaps = predictions[order], min_overlaps[order]
        self.n_features, self.n_labels = keys.shape[1], labels.max() + 1
        self.signature_size = (self.n_features + 7) // 8
        cdef uint64_t[:, ::1] signatures = np.zeros((len(keys), self.signature_size), np.uint64)
        cdef Py_ssize_t row
        for row in range(signatures.shape[0]):
            self.write_signature(&self.keys[row, 0], &signatures[row, 0])
        self.signatures = signatures

    cdef inline void write_signature(self, const uint64_t* keys, uint64_t* out) noexcept nogil:
        cdef int feature
        for feature in range(self.n_features):
            (<uint8_t*>out)[feature] = keys[feature] >> 57

    cdef void scan_rows(
        self, int32_t start, int32_t stop, Query* query, bint stop_at_first
    ) noexcept nogil:
        cdef int32_t row, min_overlap, overlap, i, mismatches
        cdef const uint64_t* signature
        cdef uint64_t byte_counts
        for row in range(stop - 1, start - 1, -1):
            min_overlap = max(self.min_overlaps[row], query.best_overlap)
            signature, mismatches = &self.signatures[row, 0], 0
            for i in range(self.signature_size):
                # Signature bytes have 7 bits, so adding 0x7F sets the high bit of unequal ones.
                byte_counts = (((signature[i] ^ query.signature[i]) + ~HIGH_BITS) & HIGH_BITS) >> 7
                mismatches += (byte_counts * LOW_BITS) >> 56
            if self.n_features - mismatches < min_overlap:
                continue
            if self.predictions[row] not in (query.prediction, -1):
                continue
            overlap = 0
            for i in range(self.n_features):
                overlap += query.keys[i] == self.keys[row, i]
            if overlap >= min_overlap and (
                overlap > query.best_overlap
                or self.positions[row] > self.positions[query.best_row]
            ):
                query.best_row, query.best_overlap = row, overlap
                if stop_at_first:
                    return

    def find_correction(self, const uint64_t[::1] row not None, int32_t prediction):
        """Return the index of the correction that decides a case with ``prediction``, or -1."""
        if row.shape[0] != self.n_features:
            raise ValueError(f"expected {self.n_features} features, got {row.shape[0]}")
        cdef uint64_t[::1] signature = np.zeros(self.signature_size, np.uint64)
        cdef Query query = Query(&row[0], &signature[0], prediction, -1, 0)
        cdef int32_t group = self.groups.find(row[0])
        if group >= 0:
            self.write_signature(&row[0], &signature[0])
            self.scan_rows(self.bounds[2 * group], self.bounds[2 * group + 2], &query, False)
        return self.positions[query.best_row] if query.best_row >= 0 else -1


cdef class CorrectedMemory(Memory):
    cdef Memory trained
    cdef CorrectionIndex index

    def __init__(self, Memory trained not None, CorrectionIndex index not None, int n_labels):
        if index.n_features != trained.n_features or n_labels < max(
            trained.n_labels, index.n_labels
        ):
            raise ValueError("the corrections' features or labels do not match the memory's")
        self.trained, self.index = trained, index
        self.n_features, self.n_labels = trained.n_features, n_labels

    cdef int vote(
        self, const uint64_t* keys, Py_ssize_t n, double* votes, Py_ssize_t stride, int32_t* best
    ) except -1 nogil:
        self.trained.vote(keys, n, votes, stride, best)
        cdef uint64_t* signature = <uint64_t*>calloc(self.index.signature_size, sizeof(uint64_t))
        cdef Py_ssize_t i
        if signature == NULL:
            raise MemoryError
        for i in range(n):
            self.correct_case(keys + i * self.n_features, signature, votes + i * stride, best + i)
        free(signature)
        return 0

    cdef void correct_case(
        self, const uint64_t* keys, uint64_t* signature, double* votes, int32_t* best
    ) noexcept nogil:
        cdef int32_t label, voted_count = 0, group = self.index.groups.find(keys[0])
        if group < 0:
            return
        cdef const int32_t* bounds = &self.index.bounds[2 * group]
        cdef Query query = Query(keys, signature, best[0], -1, 0)
        self.index.write_signature(keys, signature)
        self.index.scan_rows(bounds[0], bounds[1], &query, False)
        if query.best_row < 0:
            for label in range(self.trained.n_labels):
                voted_count += votes[label] != 0
            if voted_count == 1:  # a confirmation cannot change a unanimous vote
                return
        self.index.scan_rows(bounds[1], bounds[2], &query, query.best_row < 0)
        if query.best_row >= 0:
            label = self.index.labels[query.best_row]
            votes[label], best[0] = CORRECTION_WEIGHT * votes[best[0]], label
