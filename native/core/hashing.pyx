"""Keys: the 64-bit hashes that stand for strings everywhere in the core.

Hashing needs no vocabulary and no GIL. The functions in keys.pxd are part of the model file
format: changing one changes the meaning of every saved model.
"""

import numpy as np

from nltk_mbsp._native.simd.kernels cimport prefetch


cdef class KeyTable:
    """A hash table from a key to its index in an array of keys; the last, if it occurs twice."""

    def __init__(self, const uint64_t[::1] keys not None):
        if keys.shape[0] >= 1 << 30:
            raise ValueError(f"{keys.shape[0]} keys are too many for one table")
        # A small table is kept sparse, which avoids most second probes.
        cdef uint32_t slot, slot_count = max(2 * keys.shape[0], min(8 * keys.shape[0], 4096)) + 1
        cdef int32_t i
        self.keys = keys
        self.slots = np.full(slot_count, -1, np.int32)
        for i in range(keys.shape[0]):
            slot = compute_bucket_index(get_fingerprint(keys[i]), slot_count)
            while self.slots[slot] >= 0 and keys[self.slots[slot]] != keys[i]:
                slot = slot + 1 if slot + 1 < slot_count else 0
            self.slots[slot] = i

    cdef int32_t find(self, uint64_t key) noexcept nogil:
        cdef uint32_t slot_count = self.slots.shape[0]
        cdef uint32_t slot = compute_bucket_index(get_fingerprint(key), slot_count)
        while self.slots[slot] >= 0 and self.keys[self.slots[slot]] != key:
            slot = slot + 1 if slot + 1 < slot_count else 0
        return self.slots[slot]

    cdef void find_all(self, const uint64_t* keys, Py_ssize_t n, int32_t* indices) noexcept nogil:
        """``find`` for many keys, with the slots and then the keys fetched ahead."""
        cdef uint32_t slot_count = self.slots.shape[0]
        cdef Py_ssize_t i
        cdef int32_t first
        for i in range(-16, n):
            if i + 16 < n:
                prefetch(
                    &self.slots[compute_bucket_index(get_fingerprint(keys[i + 16]), slot_count)]
                )
            if 0 <= i + 8 < n:
                first = self.slots[compute_bucket_index(get_fingerprint(keys[i + 8]), slot_count)]
                if first >= 0:
                    prefetch(&self.keys[first])
            if i >= 0:
                indices[i] = self.find(keys[i])
