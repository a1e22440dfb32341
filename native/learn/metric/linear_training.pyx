"""Learning the map from sparse descriptions to points: neighbourhood components analysis.

Every sum runs in one fixed order, and no library function rounds, so training gives the same
model on every CPU.
"""

import numpy as np

from libc.math cimport sqrtf
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from nltk_mbsp._native.simd.kernels cimport DIMS, Kernels, get_kernels

from nltk_mbsp._native.learn.metric.sparse_matrix import allocate_rows

cdef enum:
    MAX_DISTANCE_GAP = 9  # a neighbour this much farther than the nearest has no weight
    STEPS_PER_UNIT = 128

cdef float EXP_TABLE[MAX_DISTANCE_GAP * STEPS_PER_UNIT + 1]
EXP_TABLE[:] = np.exp(
    -np.arange(MAX_DISTANCE_GAP * STEPS_PER_UNIT + 1) / STEPS_PER_UNIT
).round(7).tolist()


def compute_nca_gradient(
    points, const int32_t[::1] labels not None, const int32_t[::1] folds not None
):
    """Return the loss gradient at each point, which should pick a neighbour of its own label.

    A point picks among the points of other folds, with odds exp(-squared distance). The loss is
    the mean of -log(chance of the right label).
    """
    cdef int n = len(points), n_blocks = (n + DIMS - 1) // DIMS, anchor, j, d, neighbour_count
    padded, transposed = allocate_rows(n_blocks * DIMS), allocate_rows(n_blocks * DIMS)
    padded[:n] = points
    # With a block of points transposed, mixing its rows gives an anchor's dot product with each.
    transposed = transposed.reshape(-1, DIMS, DIMS)
    transposed[:] = (2 * padded).reshape(transposed.shape).swapaxes(1, 2)
    cdef const float[:, :, ::1] blocks = transposed
    cdef const float[:, ::1] z = padded
    cdef const float[::1] norms = -(padded * padded).sum(1)
    cdef const int32_t[::1] row_ids = np.arange(DIMS, dtype=np.int32)
    cdef float[::1] scores = np.empty(n_blocks * DIMS, np.float32)
    cdef float[::1] starts = np.full(n_blocks * DIMS, -2e30, np.float32)
    cdef float[::1] weights = np.empty(n + 1, np.float32), weight_sums = np.zeros(n, np.float32)
    cdef int32_t[::1] neighbours = np.empty(n + 1, np.int32)
    result = allocate_rows(n)
    cdef float[:, ::1] gradient = result
    cdef const Kernels* kernel = get_kernels()
    cdef float max_score, total, correct, same_label_factor, other_label_factor
    cdef int32_t fold, label
    with nogil:
        for anchor in range(n):
            fold, label = folds[anchor], labels[anchor]
            # Points come sorted by fold, so this is seldom redone.
            if anchor == 0 or fold != folds[anchor - 1]:
                for j in range(n):
                    starts[j] = <float>-2e30 if folds[j] == fold else norms[j]
            memcpy(&scores[0], &starts[0], n_blocks * DIMS * sizeof(float))
            for j in range(n_blocks):
                kernel.mix_rows(
                    &blocks[j, 0, 0], &row_ids[0], &z[anchor, 0], DIMS, &scores[j * DIMS]
                )
            max_score = find_max(&scores[0], n_blocks * DIMS)
            neighbour_count, total, correct = 0, 0, 0
            for j in range(n):
                neighbours[neighbour_count] = j
                neighbour_count += scores[j] > max_score - MAX_DISTANCE_GAP
            for j in range(neighbour_count):
                weights[
                    j
                ] = EXP_TABLE[min(<int>((max_score - scores[neighbours[j]]) * STEPS_PER_UNIT),
                                  MAX_DISTANCE_GAP * STEPS_PER_UNIT)]
                total += weights[j]
                correct += weights[j] * (labels[neighbours[j]] == label)
            if correct == 0 or correct > <float>0.999 * total:
                continue
            correct /= total
            other_label_factor = 2 * correct / ((correct + <float>1e-3) * total * n)
            same_label_factor = other_label_factor * (correct - 1) / correct
            for j in range(neighbour_count):
                weights[j] *= same_label_factor if labels[
                    neighbours[j]
                ] == label else other_label_factor
                weight_sums[neighbours[j]] += weights[j]
            kernel.add_to_rows(
                &gradient[0, 0], &neighbours[0], &weights[0], neighbour_count, &z[anchor, 0]
            )
            kernel.mix_rows(
                &z[0, 0], &neighbours[0], &weights[0], neighbour_count, &gradient[anchor, 0]
            )
        for j in range(n):
            for d in range(DIMS):
                gradient[j, d] -= weight_sums[j] * z[j, d]
    return result


cdef inline float find_max(const float* scores, int n) noexcept nogil:
    """Several maxima run side by side, which compilers turn into vector code."""
    cdef float tops[<int>DIMS]
    cdef float top = -1e30
    cdef int i, j
    for i in range(DIMS):
        tops[i] = top
    for j in range(n // DIMS):
        for i in range(DIMS):
            tops[i] = max(tops[i], scores[j * DIMS + i])
    for i in range(DIMS):
        top = max(top, tops[i])
    return top


def apply_adam_step(
    float[:, ::1] matrix not None, float[:, ::1] gradient not None, float[:, ::1] mean not None,
    float[:, ::1] square not None, float rate,
):
    """Move the rows that have a gradient, and clear it."""
    cdef Py_ssize_t row, d
    cdef float g
    with nogil:
        for row in range(matrix.shape[0]):
            if gradient[row, 0] == 0:
                continue
            for d in range(DIMS):
                g = gradient[row, d]
                mean[row, d] += <float>0.1 * (g - mean[row, d])
                square[row, d] += <float>0.001 * (g * g - square[row, d])
                matrix[row, d] -= rate * mean[row, d] / (sqrtf(square[row, d]) + <float>1e-9)
            memset(&gradient[row, 0], 0, DIMS * sizeof(float))
