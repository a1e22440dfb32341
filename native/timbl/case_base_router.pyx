"""Two memories behind one row of keys, as MBT has for known and unknown words."""

from libc.stdint cimport int32_t, uint64_t

from nltk_mbsp._native.learn.memory cimport Memory


cdef class Router(Memory):
    """A row is a focus for corrections, a switch, and the keys for ``first`` and for ``second``.

    ``first`` votes if the switch is ``key``. The labels of ``second`` follow those of ``first``,
    so each keeps its own order, which breaks ties in a beam.
    """

    cdef Memory first, second
    cdef uint64_t key

    def __init__(self, uint64_t key, Memory first not None, Memory second not None):
        self.key, self.first, self.second = key, first, second
        self.n_features = 2 + first.n_features + second.n_features
        self.n_labels = first.n_labels + second.n_labels

    cdef int vote(
        self, const uint64_t* keys, Py_ssize_t n, double* votes, Py_ssize_t stride, int32_t* best
    ) except -1 nogil:
        cdef int skipped = self.first.n_labels
        cdef Py_ssize_t i
        for i in range(n):
            if keys[1] == self.key:
                self.first.vote(keys + 2, 1, votes, stride, best + i)
            else:
                self.second.vote(
                    keys + 2 + self.first.n_features, 1, votes + skipped, stride - skipped, best + i
                )
                best[i] += skipped
            keys += self.n_features
            votes += stride
        return 0
