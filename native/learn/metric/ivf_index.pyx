"""An inverted-file index of stored examples, with its search and its vote.

Layout. Examples lie leaf by leaf, and leaves cell by cell. Cells and leaves have centres.

Search. Take the nearest few cells, and the nearest few of their leaves. If the nearest leaf is
pure, it answers with its class counts. Otherwise the leaves are scanned.

Vote. The k nearest examples vote, and so does every example as near as the k-th. A vote is
``weights[distance - least distance]``, and nothing past the end of that table. Examples at
distance 0 vote alone.

Ties. Equally near cells or leaves go by their order; equal votes go to the lowest label. All
arithmetic is on integers, so no CPU, thread or batch can change an answer.
"""

import numpy as np

from libc.stdint cimport INT32_MAX, INT32_MIN, int64_t

from nltk_mbsp._native.simd.kernels cimport DIMS, LANES, MAX_RANKED_COUNT, get_kernels, prefetch
from nltk_mbsp._native.learn.metric.point_blocks cimport (
    count_blocks, prefetch_group, compute_distances
)


cdef class IvfIndex:
    def __init__(
        self, *, cell_centres, cell_sizes, leaf_centres, leaf_sizes, pure_labels, pure_counts,
        vectors, labels, weights, int n_labels, int cell_probes, int leaf_probes, int k,
    ):
        self.cells = PointBlocks(cell_centres, [len(cell_centres)])
        self.leaves = PointBlocks(leaf_centres, cell_sizes)
        self.examples = PointBlocks(vectors, leaf_sizes)
        self.n_cells, self.n_labels, self.k = len(cell_centres), n_labels, k
        self.cell_probes, self.leaf_probes = min(cell_probes, self.n_cells), leaf_probes
        for name, is_valid in {
            "cells": len(cell_sizes) == self.n_cells <= MAX_RANKED_COUNT,
            "leaves": len(leaf_centres) == len(leaf_sizes) == len(pure_labels) == len(pure_counts)
            and self.leaves.max_block_count * LANES <= MAX_RANKED_COUNT,
            "probes": k > 0 and 0 < cell_probes <= MAX_PROBE_COUNT
            and 0 < leaf_probes <= MAX_PROBE_COUNT,
            "labels": len(labels) == len(vectors) and labels.max() < n_labels <= 1 << 16,
            "pure leaves": (pure_labels < n_labels).all() and (pure_counts > 0).all(),
            "weights": 0 < len(weights) < 1 << 15 and weights.min() > 0,
        }.items():
            if not is_valid:
                raise ValueError(f"the index's {name} are out of range")
        self.first_leaf = (cell_sizes.cumsum() - cell_sizes).astype(np.int32)
        self.leaf_sizes, self.weights = leaf_sizes, weights
        self.pure_labels, self.pure_counts = pure_labels, pure_counts
        padded = np.zeros(self.examples.norms.shape[0], np.uint16)
        padded[self.examples.padded_indices] = labels
        self.labels = padded
        self.capacity = LANES + max(
            <Py_ssize_t>self.cell_probes * MAX_RANKED_COUNT,
            min(len(padded), <Py_ssize_t>leaf_probes * self.examples.max_block_count * LANES),
        )

    cdef void choose_leaves(self, const int8_t* query, Search* search) noexcept nogil:
        """Find and prefetch the nearest leaves, or only the first if that is pure.

        ``search`` needs ``capacity`` numbers in each of its two arrays, which searches may share.
        """
        cdef const Kernels* kernel = get_kernels()
        cdef int32_t cells[<int>MAX_PROBE_COUNT]
        cdef int32_t ranks[<int>MAX_PROBE_COUNT]
        cdef int32_t after = INT32_MIN
        cdef int32_t* distances = search.distances
        cdef int c, best, leaf_offset, leaf
        compute_distances(self.cells, kernel, 0, query, distances)
        for c in range(self.cell_probes):
            cells[c] = kernel.find_next_nearest(distances, self.cells.max_block_count, &after)
        # Each cell's leaves are ranked on their own, and the rankings are merged.
        for c in range(self.cell_probes):
            compute_distances(
                self.leaves, kernel, cells[c], query, distances + c * MAX_RANKED_COUNT
            )
            ranks[c] = INT32_MIN
            kernel.find_next_nearest(
                distances + c * MAX_RANKED_COUNT, count_blocks(self.leaves, cells[c]), &ranks[c]
            )
        search.n_leaves = 0
        while search.n_leaves < self.leaf_probes:
            best = 0
            for c in range(1, self.cell_probes):
                if ranks[c] < ranks[best]:
                    best = c
            if ranks[best] > INT32_MAX - MAX_RANKED_COUNT:
                break
            leaf_offset = ranks[best] & (MAX_RANKED_COUNT - 1)
            leaf = search.leaves[search.n_leaves] = self.first_leaf[cells[best]] + leaf_offset
            search.n_leaves += 1
            prefetch(&self.labels[<Py_ssize_t>self.examples.first_block[leaf] * LANES])
            if self.pure_labels[search.leaves[0]] >= 0:
                break
            prefetch_group(self.examples, leaf)
            kernel.find_next_nearest(
                distances + best * MAX_RANKED_COUNT, count_blocks(self.leaves, cells[best]),
                &ranks[best]
            )

    cdef int32_t vote_pure_leaf(self, int32_t leaf, double* votes) noexcept nogil:
        """Add a pure leaf's class counts. It stores its exceptions first, then a few other
        examples.
        """
        cdef int32_t label = self.pure_labels[leaf]
        cdef Py_ssize_t i, first = <Py_ssize_t>self.examples.first_block[leaf] * LANES
        for i in range(first, first + self.leaf_sizes[leaf]):
            if self.labels[i] == label:
                break
            votes[self.labels[i]] += 1
        votes[label] += self.pure_counts[leaf]
        return label

    cdef int32_t vote_by_distance(
        self, const Kernels* kernel, const int8_t* query, Search* search, double* votes
    ) noexcept nogil:
        cdef int32_t min_distance = INT32_MAX, norm = 0, max_gap = self.weights.shape[0]
        cdef int32_t* distances = search.distances
        cdef int32_t* near = search.near
        cdef int i, leaf, n = 0, label, best, other_count
        cdef int64_t majority_vote = 0
        cdef bint agrees
        for i in range(search.n_leaves):
            min_distance = min(
                min_distance,
                compute_distances(self.examples, kernel, search.leaves[i], query, distances)
            )
            distances += count_blocks(self.examples, search.leaves[i]) * LANES
        for i in range(DIMS):
            norm += query[i] * query[i]
        if min_distance + norm == 0:
            max_gap = 1
        distances = search.distances
        for i in range(search.n_leaves):
            leaf = search.leaves[i]
            n += kernel.gather_near(
                distances, &self.labels[<Py_ssize_t>self.examples.first_block[leaf] * LANES],
                count_blocks(self.examples, leaf), min_distance, max_gap, near + n,
            )
            distances += count_blocks(self.examples, leaf) * LANES
        if n > self.k:
            max_gap = find_kth_distance(kernel, near, n, self.k, max_gap)
            n = kernel.keep_below(near, (n + LANES - 1) // LANES, max_gap << 16)
        # Most neighbours share one label, whose votes are faster to sum apart.
        best, other_count = near[0] & 0xFFFF, 0
        for i in range(n):
            agrees = (near[i] & 0xFFFF) == best
            majority_vote += agrees * self.weights[near[i] >> 16]
            near[other_count] = near[i]
            other_count += not agrees
        votes[best] += majority_vote
        for i in range(other_count):
            votes[near[i] & 0xFFFF] += self.weights[near[i] >> 16]
        for i in range(other_count):
            label = near[i] & 0xFFFF
            if label != best and (
                votes[label] > votes[best] or (votes[label] == votes[best] and label < best)
            ):
                best = label
        search.min_distance, search.max_gap = min_distance + norm, max_gap
        return best

    cdef int32_t vote(self, const int8_t* query, Search* search, double* votes) noexcept nogil:
        """End a search whose leaves are chosen."""
        if self.pure_labels[search.leaves[0]] >= 0:
            search.min_distance = search.max_gap = 0
            return self.vote_pure_leaf(search.leaves[0], votes)
        return self.vote_by_distance(get_kernels(), query, search, votes)

    def trace(self, const int8_t[::1] query not None):
        """The leaves that a search used, and the least and the end of the distances that voted."""
        if query.shape[0] != DIMS:
            raise ValueError(f"a query has {<int>DIMS} dimensions, not {query.shape[0]}")
        cdef int32_t[::1] capacity = np.empty(2 * self.capacity, np.int32)
        cdef double[::1] votes = np.zeros(self.n_labels)
        cdef Search search
        search.distances, search.near = &capacity[0], &capacity[self.capacity]
        self.choose_leaves(&query[0], &search)
        self.vote(&query[0], &search, &votes[0])
        leaves = [search.leaves[i] for i in range(search.n_leaves)]
        return leaves, search.min_distance, search.min_distance + search.max_gap


cdef inline int32_t find_kth_distance(
    const Kernels* kernel, int32_t* near, int n, int k, int32_t max_gap
) noexcept nogil:
    """Return the gap that includes the k nearest and their ties. Bisection beats a heap here."""
    cdef int32_t lower_bound = 0, middle
    cdef int i, count
    for i in range(n, n + LANES):
        near[i] = INT32_MAX
    while max_gap - lower_bound > 1:
        middle = (lower_bound + max_gap) >> 1
        count = kernel.count_below(near, (n + LANES - 1) // LANES, middle << 16)
        if count == k:
            return middle
        max_gap = middle if count > k else max_gap
        lower_bound = lower_bound if count > k else middle
    return max_gap
