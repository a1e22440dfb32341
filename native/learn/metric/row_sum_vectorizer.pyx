"""LearnedMetric's vectorizer: a point is the sum of one table row for each feature.

Each feature has a hash table from a key's fingerprint (its top 32 bits) to a row of int8. Values
with the same row share it, and row 0 is the zero row of unknown values.
"""

import numpy as np

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint32_t, uint64_t

from nltk_mbsp._native.core.hashing cimport get_fingerprint, compute_bucket_index, allocate_buffer
from nltk_mbsp._native.learn.metric.vectorizer cimport PREFETCH_BATCH_SIZE, Vectorizer
from nltk_mbsp._native.simd.kernels cimport (
    DIMS, LANES, Bucket, Kernels, Probe, get_kernels, prefetch
)

from nltk_mbsp._native.learn.metric.point_blocks import allocate_aligned


cdef class RowSumVectorizer(Vectorizer):
    cdef int8_t[::1] bucket_memory
    cdef Bucket* buckets
    cdef const int64_t[::1] first_bucket
    cdef const uint32_t[::1] n_buckets
    cdef const int8_t[:, ::1] table
    cdef const int16_t[::1] multipliers, origin

    def __init__(
        self, *, value_counts, const uint32_t[::1] fingerprints not None,
        const int32_t[::1] rows not None, table, multipliers, origin,
    ):
        counts = value_counts.astype(np.int64)
        if not (
            0 < len(counts) == len(multipliers) and counts.min() >= 0
            and counts.sum() == fingerprints.shape[0] == rows.shape[0] < 1 << 30
            and len(table) and table.shape[1] == len(origin) == DIMS
        ):
            raise ValueError("the shapes of the feature tables are inconsistent")
        self.n_features, self.multipliers, self.origin = len(counts), multipliers, origin
        self.workspace_size = (
            <Py_ssize_t>PREFETCH_BATCH_SIZE * self.n_features * (sizeof(Probe) + sizeof(int32_t))
        )
        aligned = allocate_aligned(table.size).reshape(table.shape)
        aligned[:] = table
        self.table = aligned
        sizes = counts // 3 + 1  # few buckets overflow, and at least one slot stays empty
        self.n_buckets, self.first_bucket = sizes.astype(np.uint32), sizes.cumsum() - sizes
        self.bucket_memory = allocate_aligned(sizes.sum() * sizeof(Bucket))
        self.buckets = <Bucket*>&self.bucket_memory[0]
        cdef Py_ssize_t i, first = 0, count
        cdef int feature
        for feature, count in enumerate(counts):
            for i in range(first, first + count):
                if not 0 < rows[i] < self.table.shape[0]:
                    raise ValueError(f"the feature row {rows[i]} is out of range")
                self.insert_row(feature, fingerprints[i], rows[i])
            first += count

    cdef inline Bucket* get_next_bucket(self, int feature, const Bucket* bucket) noexcept nogil:
        cdef Bucket* first = self.buckets + self.first_bucket[feature]
        return first + (bucket - first + 1) % self.n_buckets[feature]

    cdef void insert_row(self, int feature, uint32_t key_fingerprint, int32_t row) noexcept:
        cdef Bucket* bucket = self.buckets + self.first_bucket[feature]
        cdef int slot = 0
        bucket += compute_bucket_index(key_fingerprint, self.n_buckets[feature])
        while bucket.rows[LANES - 1]:
            bucket = self.get_next_bucket(feature, bucket)
        while bucket.rows[slot]:
            slot += 1
        bucket.fingerprints[slot], bucket.rows[slot] = key_fingerprint, row

    cdef void vectorize(
        self, const uint64_t** cases, int case_count, void* workspace, int8_t* points
    ) noexcept nogil:
        """Also leave each case's table rows in ``workspace``, after its probes."""
        cdef int feature, i, width = self.n_features
        cdef Probe* probes = <Probe*>workspace
        cdef int32_t* rows = <int32_t*>(probes + case_count * width)
        cdef const int8_t* table = &self.table[0, 0]
        cdef const Kernels* kernel = get_kernels()
        cdef const Bucket* buckets
        cdef const Bucket* bucket
        cdef uint32_t bucket_count, key_fingerprint
        for feature in range(width):
            buckets = self.buckets + self.first_bucket[feature]
            bucket_count = self.n_buckets[feature]
            for i in range(case_count):
                key_fingerprint = get_fingerprint(cases[i][feature])
                bucket = buckets + compute_bucket_index(key_fingerprint, bucket_count)
                probes[i * width + feature] = Probe(bucket, key_fingerprint)
                prefetch(bucket)
        kernel.probe_buckets(probes, case_count * width, rows)
        for i in range(case_count * width):
            while rows[i] < 0:
                probes[i].bucket = self.get_next_bucket(i % width, probes[i].bucket)
                kernel.probe_buckets(probes + i, 1, rows + i)
            prefetch(table + <Py_ssize_t>rows[i] * DIMS)
        for i in range(case_count):
            kernel.sum_rows(
                table, rows + i * width, &self.multipliers[0], width, &self.origin[0],
                points + i * DIMS,
            )

    def locate_case(self, const uint64_t[::1] keys not None):
        """Return one case's point, and the table row of each of its features."""
        if keys.shape[0] != self.n_features:
            raise ValueError(f"expected {self.n_features} features, got {keys.shape[0]}")
        cdef int8_t[::1] point = np.empty(DIMS, np.int8)
        cdef const uint64_t* case = &keys[0]
        cdef bytes workspace = allocate_buffer(self.workspace_size)
        self.vectorize(&case, 1, <char*>workspace, &point[0])
        rows = np.frombuffer(workspace, np.int32, self.n_features, self.n_features * sizeof(Probe))
        return np.asarray(point), rows
