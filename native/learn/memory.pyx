"""What every learner offers to the decoders: votes on rows of feature keys."""

import numpy as np


cdef class Memory:
    cdef int vote(
        self, const uint64_t* keys, Py_ssize_t n, double* votes, Py_ssize_t stride, int32_t* best
    ) except -1 nogil:
        raise NotImplementedError

    def classify(self, const uint64_t[:, ::1] keys not None):
        """Return each row's winning label, and every label's fraction of its votes."""
        if keys.shape[1] != self.n_features:
            raise ValueError(f"expected {self.n_features} features, got {keys.shape[1]}")
        winners = np.empty(keys.shape[0], np.int32)
        probabilities = np.zeros((keys.shape[0], self.n_labels))
        cdef int32_t[::1] best = winners
        cdef double[:, ::1] votes = probabilities
        cdef Py_ssize_t row, label
        cdef double total
        if keys.shape[0]:
            with nogil:
                self.vote(&keys[0, 0], keys.shape[0], &votes[0, 0], self.n_labels, &best[0])
                for row in range(keys.shape[0]):
                    total = 0
                    for label in range(self.n_labels):
                        total += votes[row, label]
                    for label in range(self.n_labels):
                        votes[row, label] /= total
        return winners, probabilities
