"""Groups of points in the kernels' layout, and the two steps of k-means."""

import numpy as np

from libc.stdint cimport int64_t

from nltk_mbsp._native.simd.kernels cimport PADDING_NORM, get_kernels

cdef enum:
    HUGE_PAGE = 1 << 21


def allocate_aligned(Py_ssize_t size):
    """Return int8 zeros that start on a cache line, or on a huge page if they are many."""
    cdef Py_ssize_t alignment = HUGE_PAGE if size > HUGE_PAGE // 4 else 64
    buffer = np.zeros((size + alignment - 1) // alignment * alignment + alignment, np.int8)
    start = -buffer.ctypes.data % alignment
    return buffer[start:start + size]


cdef class PointBlocks:
    """Consecutive groups of points, each padded to whole blocks.

    ``padded_indices`` gives each point's position once the padding is counted.
    """

    def __init__(self, const int8_t[:, ::1] vectors not None, sizes):
        sizes = np.asarray(sizes, np.int64)
        if vectors.shape[1] != DIMS or sizes.sum() != vectors.shape[0] or not len(sizes):
            raise ValueError(f"expected {sizes.sum()} points of {<int>DIMS} dimensions")
        if sizes.min() < 1 or vectors.shape[0] >= 1 << 27:
            raise ValueError("a group of points is empty, or there are too many")
        n_blocks = (sizes + <int>LANES - 1) // <int>LANES
        first_block = np.concatenate([[0], n_blocks.cumsum()])
        padding = first_block[:len(sizes)] * <int>LANES - (sizes.cumsum() - sizes)
        self.padded_indices = np.arange(vectors.shape[0]) + padding.repeat(sizes)
        self.first_block, self.max_block_count = first_block.astype(np.int32), n_blocks.max()
        cdef const int64_t[::1] padded_indices = self.padded_indices
        cdef int8_t[::1] blocks = allocate_aligned(n_blocks.sum() * DIMS * LANES)
        cdef int32_t[::1] norms = np.full(n_blocks.sum() * LANES, <int>PADDING_NORM, np.int32)
        cdef Py_ssize_t i, d, offset
        cdef int32_t norm, value
        with nogil:
            for i in range(vectors.shape[0]):
                offset, norm = (
                    padded_indices[i] // LANES * LANES * DIMS + padded_indices[i] % LANES * 4, 0
                )
                for d in range(DIMS):
                    value = max(vectors[i, d], -127)
                    blocks[offset + (d >> 2) * 4 * LANES + (d & 3)] = value
                    norm += value * value
                norms[padded_indices[i]] = norm
        self.blocks, self.norms = blocks, norms


def find_nearest_centres(const int8_t[:, ::1] vectors not None, centres):
    """For each vector, the first of its nearest centres."""
    if vectors.shape[1] != DIMS:
        raise ValueError(f"vectors have {<int>DIMS} dimensions, not {vectors.shape[1]}")
    cdef PointBlocks points = PointBlocks(centres, [len(centres)])
    cdef int32_t[::1] distances = np.empty(points.max_block_count * LANES, np.int32)
    result = np.empty(vectors.shape[0], np.int32)
    cdef int32_t[::1] nearest = result
    cdef int32_t min_distance, index
    cdef Py_ssize_t i
    with nogil:
        for i in range(vectors.shape[0]):
            min_distance, index = compute_distances(
                points, get_kernels(), 0, &vectors[i, 0], &distances[0]
            ), 0
            while distances[index] != min_distance:
                index += 1
            nearest[i] = index
    return result


def compute_group_means(const int8_t[:, ::1] vectors not None, const int32_t[::1] groups not None):
    """The rounded mean of each group that has members."""
    sizes = np.bincount(groups)
    totals = np.zeros((len(sizes), vectors.shape[1]), np.int64)
    cdef int64_t[:, ::1] sums = totals
    cdef Py_ssize_t i, d
    with nogil:
        for i in range(min(vectors.shape[0], groups.shape[0])):
            for d in range(vectors.shape[1]):
                sums[groups[i], d] += vectors[i, d]
    return np.rint(totals[sizes > 0] / sizes[sizes > 0, None]).astype(np.int8)
