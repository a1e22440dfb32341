"""The differences between two values of one feature, with TiMBL's arithmetic."""

from libc.math cimport fabs, log2
from libc.stdint cimport int32_t, int64_t, uint8_t

from nltk_mbsp._native.learn.classic.class_counts cimport check_starts

import numpy as np


cdef class ValueStrings:
    """The bytes of each value, and the number that they spell, or NaN."""

    def __init__(self, data, starts, numbers):
        check_starts(starts, len(data), "spellings")
        if len(starts) != len(numbers) + 1:
            raise ValueError(f"got {len(starts) - 1} value strings, but {len(numbers)} numbers")
        self.arrays = data, starts, numbers
        self.data, self.starts, self.numbers = self.arrays
        self.n, self.longest = len(numbers), np.diff(starts).max(initial=0)

    cdef ByteString text(self, int32_t value) noexcept nogil:
        cdef int64_t start = self.starts[value], length = self.starts[value + 1] - start
        if not length:
            return ByteString(NULL, 0)
        return ByteString(&self.data[start], length)


cdef double compute_value_difference(Distribution a, Distribution b) noexcept nogil:
    cdef double total = 0
    cdef int32_t i = 0, j = 0
    cdef bint left, right
    while i < a.n and j < b.n:
        left, right = a.labels[i] <= b.labels[j], b.labels[j] <= a.labels[i]
        total += fabs(a.shares[i] * left - b.shares[j] * right)
        i += left
        j += right
    for i in range(i, a.n):
        total += a.shares[i]
    for j in range(j, b.n):
        total += b.shares[j]
    return total / 2


cdef double compute_divergence(Distribution a, Distribution b, bint to_mean) noexcept nogil:
    """Jeffrey's divergence or, ``to_mean``, Jensen and Shannon's."""
    cdef double p, q, forward = 0, backward = 0
    cdef int32_t i = 0, j = 0
    cdef bint left, right
    while i < a.n or j < b.n:
        left = j == b.n or (i < a.n and a.labels[i] <= b.labels[j])
        right = i == a.n or (j < b.n and b.labels[j] <= a.labels[i])
        p = a.shares[i] if left else 0
        q = b.shares[j] if right else 0
        if p == 0 or q == 0:
            forward += p
            backward += q
        elif to_mean:
            forward += p * log2(2 * p / (p + q))
            backward += q * log2(2 * q / (p + q))
        else:
            forward += p * log2(p / q)
            backward += q * log2(q / p)
        i += left
        j += right
    return (forward + backward) / 2


cdef double compute_edit_distance(ByteString a, ByteString b, int32_t* workspace) noexcept nogil:
    """A swap costs 1, except in the first two bytes. ``workspace`` holds 3 * (b.length + 1)."""
    cdef int32_t* older = workspace
    cdef int32_t* old = older + b.length + 1
    cdef int32_t* new = old + b.length + 1
    cdef int64_t i, j
    cdef int32_t cost, swap
    for j in range(b.length + 1):
        old[j] = j
    for i in range(1, a.length + 1):
        new[0] = i
        for j in range(1, b.length + 1):
            cost = min(old[j] + 1, new[j - 1] + 1, old[j - 1] + (a.data[i - 1] != b.data[j - 1]))
            if i > 2 and j > 2:
                swap = (a.data[i - 2] != b.data[j - 1]) + (a.data[i - 1] != b.data[j - 2])
                cost = min(cost, older[j - 2] + 1 + swap)
            new[j] = cost
        older, old, new = old, new, older
    return old[b.length]


cdef inline int get_ngram(ByteString text, int64_t i, int uses_bigrams) noexcept nogil:
    return text.data[i] << 8 | text.data[i + uses_bigrams]


cdef double compute_dice_distance(ByteString a, ByteString b, uint8_t* flags) noexcept nogil:
    """On sets of bigrams, or of bytes. ``flags`` holds 65536 zeroes, before and after."""
    cdef int uses_bigrams = a.length > 1 and b.length > 1
    cdef int64_t i, total = 0, shared = 0
    cdef uint8_t* flag
    for i in range(a.length - uses_bigrams):
        flag = flags + get_ngram(a, i, uses_bigrams)
        total += flag[0] == 0
        flag[0] = 1
    for i in range(b.length - uses_bigrams):
        flag = flags + get_ngram(b, i, uses_bigrams)
        total += flag[0] < 2
        shared += flag[0] == 1
        flag[0] = 2
    for i in range(a.length - uses_bigrams):
        flags[get_ngram(a, i, uses_bigrams)] = 0
    for i in range(b.length - uses_bigrams):
        flags[get_ngram(b, i, uses_bigrams)] = 0
    return 1 - 2.0 * shared / total if total else 0
