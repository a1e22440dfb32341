"""Products of sparse descriptions with the projection matrix, in one fixed order of addition."""

import numpy as np

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from nltk_mbsp._native.simd.kernels cimport DIMS, Kernels, get_kernels, prefetch

from nltk_mbsp._native.learn.metric.point_blocks import allocate_aligned


def allocate_rows(Py_ssize_t n_rows):
    """A float32 matrix whose rows start on cache lines."""
    return allocate_aligned(n_rows * DIMS * sizeof(float)).view(np.float32).reshape(n_rows, DIMS)


cdef class SparseMatrix:
    """A matrix in compressed sparse rows. A case is a row of ids of the rows that it sums.

    The first ``n_common`` rows recur in many cases, so each call works on them only once.
    One thread at a time may use it.
    """

    cdef const int64_t[::1] starts
    cdef const int32_t[::1] columns
    cdef const float[::1] weights
    cdef float[:, ::1] common
    cdef int32_t[::1] last_call, used
    cdef int32_t n_common, call

    def __init__(self, starts, columns, weights, int32_t n_common):
        # One spare entry keeps the address of an empty last row inside the arrays.
        if not len(columns) == len(weights) > starts[len(starts) - 1]:
            raise ValueError("a sparse matrix needs a spare entry")
        self.starts, self.columns, self.weights = starts, columns, weights
        self.n_common, self.common = n_common, allocate_rows(n_common + 1)
        self.last_call, self.used = np.zeros((2, n_common + 1), np.int32)

    cdef inline void prefetch_case(self, const int32_t[:, ::1] cases, Py_ssize_t i) noexcept nogil:
        cdef Py_ssize_t f
        if i + 4 < cases.shape[0]:
            for f in range(cases.shape[1]):
                prefetch(&self.starts[cases[i + 4, f]])
                prefetch(&self.columns[self.starts[cases[i + 2, f]]])
                prefetch(&self.weights[self.starts[cases[i + 2, f]]])

    cdef inline bint is_new(self, int32_t row) noexcept nogil:
        """Whether this call meets a common row for the first time; if so, clear its vector."""
        if self.last_call[row] == self.call:
            return False
        self.last_call[row] = self.call
        memset(&self.common[row, 0], 0, DIMS * sizeof(float))
        return True

    cdef inline void add_row_product(
        self, int32_t row, const float* matrix, float* out
    ) noexcept nogil:
        cdef int64_t start = self.starts[row]
        get_kernels().mix_rows(
            matrix, &self.columns[start], &self.weights[start], self.starts[row + 1] - start, out
        )

    cdef inline void add_outer_product(
        self, int32_t row, const float* vector, float* matrix
    ) noexcept nogil:
        cdef int64_t start = self.starts[row]
        get_kernels().add_to_rows(
            matrix, &self.columns[start], &self.weights[start], self.starts[row + 1] - start, vector
        )

    def project(self, const int32_t[:, ::1] cases not None, const float[:, ::1] matrix not None):
        """Each case's description times the matrix."""
        result = allocate_rows(cases.shape[0])
        cdef float[:, ::1] points = result
        cdef const float[::1] ones = np.ones(cases.shape[1], np.float32)
        cdef int32_t[::1] rows = np.empty(cases.shape[1], np.int32)
        cdef const Kernels* kernel = get_kernels()
        cdef Py_ssize_t i, f, n
        cdef int32_t row
        self.call += 1
        with nogil:
            for i in range(cases.shape[0]):
                self.prefetch_case(cases, i)
                n = 0
                for f in range(cases.shape[1]):
                    row = cases[i, f]
                    if row >= self.n_common:
                        self.add_row_product(row, &matrix[0, 0], &points[i, 0])
                        continue
                    if self.is_new(row):
                        self.add_row_product(row, &matrix[0, 0], &self.common[row, 0])
                    rows[n] = row
                    n += 1
                kernel.mix_rows(&self.common[0, 0], &rows[0], &ones[0], n, &points[i, 0])
        return result

    def add_transposed_product(
        self, const int32_t[:, ::1] cases not None, const float[:, ::1] vectors not None,
        float[:, ::1] matrix not None,
    ):
        """Add the descriptions, transposed, times the vectors to the matrix."""
        cdef const float[::1] ones = np.ones(cases.shape[1], np.float32)
        cdef int32_t[::1] rows = np.empty(cases.shape[1], np.int32)
        cdef const Kernels* kernel = get_kernels()
        cdef Py_ssize_t i, f, n, n_used = 0
        cdef int32_t row
        self.call += 1
        with nogil:
            for i in range(cases.shape[0]):
                self.prefetch_case(cases, i)
                if vectors[i, 0] == 0:
                    continue
                n = 0
                for f in range(cases.shape[1]):
                    row = cases[i, f]
                    if row >= self.n_common:
                        self.add_outer_product(row, &vectors[i, 0], &matrix[0, 0])
                        continue
                    self.used[n_used], rows[n] = row, row
                    n_used += self.is_new(row)
                    n += 1
                kernel.add_to_rows(&self.common[0, 0], &rows[0], &ones[0], n, &vectors[i, 0])
            for i in range(n_used):
                self.add_outer_product(self.used[i], &self.common[self.used[i], 0], &matrix[0, 0])
