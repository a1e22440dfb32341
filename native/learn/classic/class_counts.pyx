"""Numbering, sorting and counting in linear time, for the classic learners."""

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from nltk_mbsp._native.core.hashing cimport get_fingerprint, compute_bucket_index, mix_hash

import numpy as np


cdef check_ids(ids, int64_t limit, str name):
    """Raise ValueError unless every id is from 0 up to ``limit``."""
    ids = np.asarray(ids)
    if ids.size and not 0 <= ids.min() <= ids.max() < limit:
        raise ValueError(f"the array of {name} has a value outside 0 to {limit - 1}")


cdef check_starts(starts, int64_t total, str name):
    """Raise ValueError unless ``starts`` rises from 0 to ``total``."""
    starts = np.asarray(starts)
    check_ids(starts, total + 1, name)
    if not len(starts) or starts[0] or starts.max() != total or (np.diff(starts) < 0).any():
        raise ValueError(f"the offsets of the {name} must rise from 0 to {total}")


cdef class ClassCounts:
    """Class counts by group. Group g has the cells from starts[g] to starts[g + 1], by label."""

    def __init__(self, starts, labels, counts, int n_labels):
        check_starts(starts, len(labels), "cells")
        check_ids(labels, n_labels, "labels")
        check_ids(counts, 1 << 31, "counts")
        if len(counts) != len(labels):
            raise ValueError(f"got {len(labels)} labels, but {len(counts)} counts")
        counts = counts.copy()  # leave-one-out and IB2 change them
        self.arrays = starts, labels, counts
        self.starts, self.labels, self.counts = self.arrays
        self.n_groups, self.n_labels = len(starts) - 1, n_labels

    cdef int32_t find_cell(self, int32_t group, int32_t label) except -1:
        cdef int32_t i
        if 0 <= group < self.n_groups:
            for i in range(self.starts[group], self.starts[group + 1]):
                if self.labels[i] == label:
                    return i
        raise ValueError(f"group {group} has no label {label}")


def encode_keys(const uint64_t[:] keys not None, int32_t[::1] ids not None):
    """Write each key's id, by first appearance, into ``ids``. Return the distinct keys."""
    if ids.shape[0] != keys.shape[0] or keys.shape[0] >= 1 << 30:
        raise ValueError(f"cannot number {keys.shape[0]} keys")
    cdef uint32_t slot, slot_count = 2 * keys.shape[0] + 1
    cdef int32_t[::1] slots = np.full(slot_count, -1, np.int32)
    distinct = np.empty(keys.shape[0], np.uint64)
    cdef uint64_t[::1] seen = distinct
    cdef int32_t i, n = 0
    with nogil:
        for i in range(keys.shape[0]):
            slot = compute_bucket_index(get_fingerprint(mix_hash(keys[i])), slot_count)
            while slots[slot] >= 0 and seen[slots[slot]] != keys[i]:
                slot = slot + 1 if slot + 1 < slot_count else 0
            if slots[slot] < 0:
                slots[slot] = n
                seen[n] = keys[i]
                n += 1
            ids[i] = slots[slot]
    return distinct[:n].copy()


def sort_by_ids(const int32_t[::1] ids not None, int32_t limit, const int32_t[::1] order not None):
    """Return the permutation ``order``, stably sorted by ``ids``. This is a counting sort."""
    check_ids(ids, limit, "ids")
    check_ids(order, ids.shape[0], "places")
    result = np.empty(order.shape[0], np.int32)
    cdef int32_t[::1] out = result, offsets = np.zeros(limit + 1, np.int32)
    cdef int32_t i
    with nogil:
        for i in range(order.shape[0]):
            offsets[ids[order[i]] + 1] += 1
        for i in range(limit):
            offsets[i + 1] += offsets[i]
        for i in range(order.shape[0]):
            out[offsets[ids[order[i]]]] = order[i]
            offsets[ids[order[i]]] += 1
    return result


def count_classes(
    const int32_t[::1] groups not None,
    int32_t n_groups,
    const int32_t[::1] labels not None,
    int32_t n_labels,
    const int32_t[::1] counts not None,
):
    """Return the ``ClassCounts`` of some examples, and the first example in each cell."""
    cdef int32_t i, example, n = groups.shape[0], cell = -1
    if labels.shape[0] != n or counts.shape[0] != n:
        raise ValueError("groups, labels and counts differ in number")
    by_label = sort_by_ids(labels, n_labels, np.arange(n, dtype=np.int32))
    cdef const int32_t[::1] order = sort_by_ids(groups, n_groups, by_label)
    cdef int32_t[::1] sizes = np.zeros(n_groups + 1, np.int32)
    cdef int32_t[::1] firsts = np.empty(n, np.int32), sums = np.zeros(n, np.int32)
    with nogil:
        for i in range(n):
            example = order[i]
            if (
                cell < 0 or groups[example] != groups[firsts[cell]]
                or labels[example] != labels[firsts[cell]]
            ):
                cell += 1
                firsts[cell] = example
                sizes[groups[example] + 1] += 1
            sums[cell] += counts[example]
    examples = np.array(firsts)[:cell + 1].copy()
    starts = np.cumsum(sizes, dtype=np.int32)
    cells = np.asarray(labels)[examples], np.asarray(sums)[:cell + 1]
    return ClassCounts(starts, *cells, n_labels), examples
