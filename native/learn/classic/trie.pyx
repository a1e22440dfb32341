"""The tree of IGTree, and the top of TRIBL's.

Nodes are in breadth-first order. Node n has the nodes from children[n] + 1 to children[n + 1] + 1
below it, sorted by value. Each has a default label, and class counts in the tally.
"""

from libc.stdint cimport int32_t

from nltk_mbsp._native.learn.classic.class_counts cimport ClassCounts, check_ids, check_starts

import numpy as np


cdef class Trie:
    def __init__(self, values, children, defaults, ClassCounts class_counts not None):
        cdef int32_t node, n = len(values)
        if not 0 < n == len(children) - 1 == len(defaults) == class_counts.n_groups:
            raise ValueError("the tree's arrays differ in length")
        check_starts(children, n - 1, "branches")
        check_ids(defaults, class_counts.n_labels, "defaults")
        if (children[:n] < np.arange(n)).any():
            raise ValueError("the tree has a cycle")
        self.arrays = values, children, defaults
        self.values, self.children, self.defaults = self.arrays
        self.class_counts = class_counts
        for node in range(n):
            if not class_counts.counts[class_counts.find_cell(node, self.defaults[node])]:
                raise ValueError("the tree has a default without examples")

    cdef int32_t descend(self, const int32_t* case, int max_depth, int32_t* depth) noexcept nogil:
        """The deepest node that matches up to ``max_depth`` values."""
        cdef int32_t child, stop, node = 0
        depth[0] = 0
        while depth[0] < max_depth:
            stop = self.children[node + 1] + 1
            child = find_lower_bound(&self.values[0], self.children[node] + 1, stop, case[depth[0]])
            if child == stop or self.values[child] != case[depth[0]]:
                break
            node = child
            depth[0] += 1
        return node
