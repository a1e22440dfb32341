"""Numbering the fields of a block of lines, without making an object for each."""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp

from nltk_mbsp._native.core.hashing cimport get_fingerprint, compute_bucket_index, mix_hash

import numpy as np

cdef enum:
    FIELD, GAP, END

cdef struct Entry:
    int32_t start, length, column, number


def encode_fields(bytes data not None, bytes separators not None, int width):
    """Return each column's ids and distinct fields, or None if a line has another ``width``.

    Any run of the bytes in ``separators`` separates two fields. Every line must have its line end.
    """
    if len(data) >= 1 << 30 or width < 1 or not data.endswith(b"\n"):
        raise ValueError(f"cannot read {len(data)} bytes at once; are the line ends missing?")
    cdef const uint8_t* text = data
    cdef uint8_t[::1] byte_classes = np.zeros(256, np.uint8)
    for separator in separators:
        byte_classes[separator] = GAP
    byte_classes[10] = END
    # Only a line of width fields is kept, and the line after those may be cut short.
    cdef int32_t max_line_count = min(data.count(b"\n"), len(data) // 2 // width + 1)
    numbers = np.empty((width, max_line_count + 1), np.int32)
    cdef int32_t[:, ::1] out = numbers
    cdef uint32_t slot, n_slots = 2 * <size_t>width * (max_line_count + 1)
    cdef int32_t[::1] slots = np.zeros(n_slots, np.int32)
    cdef int32_t[:, ::1] table = np.empty((n_slots // 2 + 1, 4), np.int32)
    cdef Entry* entries = <Entry*>&table[0, 0]
    cdef Entry* entry
    cdef int32_t start, offset = 0, size = len(data), line = 0, column = 0, n_entries = 0
    cdef uint64_t key
    cdef list distinct = [[] for _ in range(width)]
    while offset < size:
        if byte_classes[text[offset]] != FIELD:
            if byte_classes[text[offset]] == END and column:
                if column != width:
                    return None
                line, column = line + 1, 0
            offset += 1
            continue
        if column == width:
            return None
        start, key = offset, column + 1
        while byte_classes[text[offset]] == FIELD:
            key = (key * 0x9E3779B97F4A7C15ULL) ^ text[offset]
            offset += 1
        slot = compute_bucket_index(get_fingerprint(mix_hash(key)), n_slots)
        while slots[slot]:
            entry = entries + slots[slot]
            if entry.column == column and entry.length == offset - start:
                if memcmp(text + entry.start, text + start, entry.length) == 0:
                    break
            slot = slot + 1 if slot + 1 < n_slots else 0
        else:
            n_entries += 1
            slots[slot], entry = n_entries, entries + n_entries
            entry[0] = Entry(start, offset - start, column, len(<list>distinct[column]))
            (<list>distinct[column]).append(text[start:offset])
        out[column, line] = entry.number
        column += 1
    return numbers[:, :line], distinct
