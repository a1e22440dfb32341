from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int8_t, int16_t, int32_t, uint16_t, uint32_t


cdef extern from "prefetch.h" nogil:
    void prefetch "mbsp_prefetch"(const void* address)

cdef enum:
    DIMS = 32  # of every vector
    LANES = 8  # points in a block
    FRACTION_BITS = 5  # of the int16 sums
    MAX_RANKED_COUNT = 512  # candidates for next_nearest
    PADDING_NORM = (1 << 22) - 1  # the norm of a block's unused lanes: beyond any distance


cdef extern from "buckets.h":
    ctypedef struct Bucket:
        uint32_t fingerprints[8]
        int32_t rows[8]

    ctypedef struct Probe:
        const Bucket* bucket
        uint32_t fingerprint

ctypedef void (*ProbeBuckets)(const Probe*, int, int32_t*) noexcept nogil
ctypedef void (*SumRows)(
    const int8_t*, const int32_t*, const int16_t*, int, const int16_t*, int8_t*
) noexcept nogil
ctypedef int32_t (*Distances)(
    const int8_t*, const int8_t*, const int32_t*, int, int32_t*
) noexcept nogil
ctypedef int (*FindNextNearest)(const int32_t*, int, int32_t*) noexcept nogil
ctypedef int (*GatherNear)(
    const int32_t*, const uint16_t*, int, int32_t, int32_t, int32_t*
) noexcept nogil
ctypedef int (*CountBelow)(const int32_t*, int, int32_t) noexcept nogil
ctypedef int (*KeepBelow)(int32_t*, int, int32_t) noexcept nogil
ctypedef void (*MixRows)(
    const float*, const int32_t*, const float*, ptrdiff_t, float*
) noexcept nogil
ctypedef void (*AddToRows)(
    float*, const int32_t*, const float*, ptrdiff_t, const float*
) noexcept nogil


cdef struct Kernels:
    ProbeBuckets probe_buckets
    SumRows sum_rows
    Distances distances
    FindNextNearest find_next_nearest
    GatherNear gather_near
    CountBelow count_below
    KeepBelow keep_below
    MixRows mix_rows
    AddToRows add_to_rows


cdef const Kernels* get_kernels() noexcept nogil
