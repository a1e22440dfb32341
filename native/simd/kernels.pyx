"""The vector kernels: portable forms here, x86 forms in x86.h, chosen when the module loads.

All forms give the same bits. The integer ones are exact, and the float ones add in one order.

Points are int8 in -127..127, stored in blocks of eight as ``block[group][point][4 dimensions]``.
"""

from libc.stdint cimport INT32_MAX, uint32_t


cdef extern from "x86.h":
    bint init_avx2()
    bint init_vnni()
    const Distances vnni_distances
    const ProbeBuckets avx2_probe_buckets
    const SumRows avx2_sum_rows
    const Distances avx2_distances
    const FindNextNearest avx2_find_next_nearest
    const GatherNear avx2_gather_near
    const CountBelow avx2_count_below
    const KeepBelow avx2_keep_below
    const MixRows avx2_mix_rows
    const AddToRows avx2_add_to_rows


cdef void probe_buckets(const Probe* probes, int n, int32_t* rows) noexcept nogil:
    """The row of each probe's mark. Without one it is 0, or -1 if the bucket is full."""
    cdef const Bucket* bucket
    cdef int i, slot
    for i in range(n):
        bucket, slot = probes[i].bucket, 0
        while (
            slot < LANES
            and (bucket.fingerprints[slot] != probes[i].fingerprint) & (bucket.rows[slot] != 0)
        ):
            slot += 1
        rows[i] = bucket.rows[slot] if slot < LANES else -1


cdef void sum_rows(
    const int8_t* table, const int32_t* rows, const int16_t* multipliers, int n,
    const int16_t* origin, int8_t* out,
) noexcept nogil:
    """A point from its features' rows. The int16 sums wrap."""
    cdef int16_t sums[<int>DIMS]
    cdef int i, d
    for d in range(DIMS):
        sums[d] = origin[d]
    for i in range(n):
        for d in range(DIMS):
            sums[d] += table[<ptrdiff_t>rows[i] * DIMS + d] * multipliers[i]
    for d in range(DIMS):
        out[d] = max(-127, min(127, sums[d] >> FRACTION_BITS))


cdef int32_t distances(
    const int8_t* query, const int8_t* blocks, const int32_t* norms, int n_blocks, int32_t* out
) noexcept nogil:
    """Squared distances less the query's own norm. Returns the least."""
    cdef int16_t repeated_query[<int>DIMS * <int>LANES]
    cdef int32_t sums[4 * <int>LANES]
    cdef int32_t minimum = INT32_MAX
    cdef int group, i
    for i in range(DIMS * LANES):
        repeated_query[i] = query[i // 32 * 4 + i % 4]
    for _ in range(n_blocks):
        for i in range(32):
            sums[i] = 0
        for group in range(0, 256, 64):
            for i in range(32):
                sums[i] += <int16_t>(
                    blocks[group + i] * repeated_query[group + i]
                    + blocks[group + 32 + i] * repeated_query[group + 32 + i]
                )
        for i in range(LANES):
            out[i] = norms[i] - 2 * (
                sums[4 * i] + sums[4 * i + 1] + sums[4 * i + 2] + sums[4 * i + 3]
            )
            minimum = min(minimum, out[i])
        blocks, norms, out = blocks + DIMS * LANES, norms + LANES, out + LANES
    return minimum


cdef int find_next_nearest(const int32_t* distances, int n_blocks, int32_t* after) noexcept nogil:
    """Return the index of the next point by distance, then index. Start ``after`` at INT32_MIN."""
    cdef int32_t rank, minimum = INT32_MAX, floor = after[0]
    cdef int i
    for i in range(n_blocks * LANES):
        rank = <int32_t>(<uint32_t>distances[i] * MAX_RANKED_COUNT) | i
        minimum = min(minimum, rank if rank > floor else INT32_MAX)
    after[0] = minimum
    return minimum & (MAX_RANKED_COUNT - 1)


cdef int gather_near(
    const int32_t* distances, const uint16_t* labels, int n_blocks, int32_t minimum,
    int32_t max_gap,
    int32_t* out,
) noexcept nogil:
    """Write ``gap << 16 | label`` for each point whose gap to the least is below ``max_gap``."""
    cdef int i, n = 0
    for i in range(n_blocks * LANES):
        out[n] = <uint32_t>(distances[i] - minimum) << 16 | labels[i]
        n += distances[i] - minimum < max_gap
    return n


cdef int count_below(const int32_t* values, int n_blocks, int32_t limit) noexcept nogil:
    cdef int i, n = 0
    for i in range(n_blocks * LANES):
        n += values[i] < limit
    return n


cdef int keep_below(int32_t* values, int n_blocks, int32_t limit) noexcept nogil:
    """Move the values below the limit to the front, and count them."""
    cdef int i, kept_count = 0
    cdef int32_t value
    for i in range(n_blocks * LANES):
        value = values[i]
        values[kept_count] = value
        kept_count += value < limit
    return kept_count


cdef void mix_rows(
    const float* table, const int32_t* rows, const float* weights, ptrdiff_t n, float* out
) noexcept nogil:
    """Add a weighted sum of rows to ``out``."""
    cdef ptrdiff_t i, d
    for i in range(n):
        for d in range(DIMS):
            out[d] += table[<ptrdiff_t>rows[i] * DIMS + d] * weights[i]


cdef void add_to_rows(
    float* table, const int32_t* rows, const float* weights, ptrdiff_t n, const float* vector
) noexcept nogil:
    """Add a vector to rows, with a weight for each."""
    cdef ptrdiff_t i, d
    for i in range(n):
        for d in range(DIMS):
            table[<ptrdiff_t>rows[i] * DIMS + d] += vector[d] * weights[i]


cdef Kernels PORTABLE = Kernels(
    probe_buckets, sum_rows, distances, find_next_nearest, gather_near, count_below, keep_below,
    mix_rows, add_to_rows,
)
cdef Kernels AVX2 = Kernels(
    avx2_probe_buckets, avx2_sum_rows, avx2_distances, avx2_find_next_nearest, avx2_gather_near,
    avx2_count_below, avx2_keep_below, avx2_mix_rows, avx2_add_to_rows,
)
cdef Kernels VNNI = AVX2
VNNI.distances = vnni_distances
cdef const Kernels* active_kernels

DIMENSIONS, MAX_CENTRE_COUNT = DIMS, MAX_RANKED_COUNT
AVAILABLE = ("vnni", "avx2", "portable")[2 if not init_avx2() else 0 if init_vnni() else 1:]


cdef const Kernels* get_kernels() noexcept nogil:
    return active_kernels


def select_kernels(name):
    """Choose the kernels by name, for tests and benchmarks."""
    global active_kernels
    if name not in AVAILABLE:
        raise ValueError(f"this CPU has the kernels {AVAILABLE}, not {name!r}")
    active_kernels = &VNNI if name == "vnni" else &AVX2 if name == "avx2" else &PORTABLE


select_kernels(AVAILABLE[0])
