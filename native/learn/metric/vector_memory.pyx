"""A memory that searches a vector index: a ``Vectorizer`` gives the point, and the index votes.

A case whose first key is among the unambiguous keys gets that key's label, without a search.
"""

import numpy as np

from libc.stdint cimport int8_t, int32_t, uint64_t
from libc.stdlib cimport free, malloc

from nltk_mbsp._native.core.hashing cimport KeyTable
from nltk_mbsp._native.learn.memory cimport Memory
from nltk_mbsp._native.learn.metric.ivf_index cimport IvfIndex, Search
from nltk_mbsp._native.learn.metric.vectorizer cimport PREFETCH_BATCH_SIZE, Vectorizer
from nltk_mbsp._native.simd.kernels cimport DIMS


cdef class VectorMemory(Memory):
    cdef IvfIndex index
    cdef Vectorizer vectorizer
    cdef KeyTable unambiguous_keys
    cdef const int32_t[::1] unambiguous_labels

    def __init__(
        self, IvfIndex index not None, Vectorizer vectorizer not None, unambiguous_keys=(),
        unambiguous_labels=(),
    ):
        if len(unambiguous_keys) != len(unambiguous_labels):
            raise ValueError(
                f"got {len(unambiguous_keys)} unambiguous keys, "
                f"but {len(unambiguous_labels)} labels"
            )
        self.index, self.vectorizer = index, vectorizer
        self.n_features, self.n_labels = vectorizer.n_features, index.n_labels
        self.unambiguous_keys = KeyTable(np.asarray(unambiguous_keys, np.uint64))
        self.unambiguous_labels = np.asarray(unambiguous_labels, np.int32)

    cdef int vote(
        self, const uint64_t* keys, Py_ssize_t n, double* votes, Py_ssize_t stride, int32_t* best
    ) except -1 nogil:
        cdef Py_ssize_t row = 0, capacity = self.index.capacity, width = self.n_features
        cdef char* workspace = <char*>malloc(
            self.vectorizer.workspace_size + 2 * capacity * sizeof(int32_t)
        )
        cdef int8_t points[<int>PREFETCH_BATCH_SIZE][<int>DIMS]
        cdef const uint64_t* cases[<int>PREFETCH_BATCH_SIZE]
        cdef Py_ssize_t case_rows[<int>PREFETCH_BATCH_SIZE]
        cdef Search searches[<int>PREFETCH_BATCH_SIZE]
        cdef int i, case_count, key_index
        if workspace == NULL:
            raise MemoryError
        for i in range(PREFETCH_BATCH_SIZE):
            searches[i].distances = <int32_t*>(workspace + self.vectorizer.workspace_size)
            searches[i].near = searches[i].distances + capacity
        while row < n:
            case_count = 0
            while row < n and case_count < PREFETCH_BATCH_SIZE:
                key_index = self.unambiguous_keys.find(keys[row * width])
                if key_index >= 0:
                    best[row] = self.unambiguous_labels[key_index]
                    votes[row * stride + best[row]] += 1
                else:
                    case_rows[case_count], cases[case_count] = row, keys + row * width
                    case_count += 1
                row += 1
            # Each step runs for all cases, so that one case's prefetch overlaps the others' work.
            self.vectorizer.vectorize(cases, case_count, workspace, points[0])
            for i in range(case_count):
                self.index.choose_leaves(points[i], &searches[i])
            for i in range(case_count):
                best[case_rows[i]] = self.index.vote(
                    points[i], &searches[i], votes + case_rows[i] * stride
                )
        free(workspace)
        return 0
