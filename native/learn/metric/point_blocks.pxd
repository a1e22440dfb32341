from libc.stdint cimport int8_t, int32_t

from nltk_mbsp._native.simd.kernels cimport DIMS, LANES, Kernels, prefetch


cdef class PointBlocks:
    cdef const int8_t[::1] blocks
    cdef const int32_t[::1] norms
    cdef const int32_t[::1] first_block
    cdef readonly object padded_indices
    cdef readonly int max_block_count


cdef inline int count_blocks(PointBlocks points, int group) noexcept nogil:
    return points.first_block[group + 1] - points.first_block[group]


cdef inline int32_t compute_distances(
    PointBlocks points, const Kernels* kernel, int group, const int8_t* query, int32_t* out
) noexcept nogil:
    """Write the distances to one group's points to ``out``, and return the least."""
    cdef Py_ssize_t first = <Py_ssize_t>points.first_block[group] * LANES
    return kernel.distances(
        query, &points.blocks[first * DIMS], &points.norms[first], count_blocks(points, group), out
    )


cdef inline void prefetch_group(PointBlocks points, int group) noexcept nogil:
    """Prefetch the start of a group's points; the hardware prefetcher continues from there."""
    cdef Py_ssize_t line, first = <Py_ssize_t>points.first_block[group] * LANES
    cdef const int8_t* start = &points.blocks[first * DIMS]
    for line in range(min(count_blocks(points, group), 4) * 4):
        prefetch(start + 64 * line)
    prefetch(&points.norms[first])
