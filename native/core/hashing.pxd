from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, uint32_t, uint64_t


cdef inline bytes allocate_buffer(Py_ssize_t size):
    """Uninitialised memory that lives as long as the object does."""
    return PyBytes_FromStringAndSize(NULL, size + 2)  # shorter ones are shared


cdef inline uint64_t mix_hash(uint64_t x) noexcept nogil:
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL
    return x ^ (x >> 32)


cdef inline uint64_t hash_characters(const uint32_t* chars, Py_ssize_t length) noexcept nogil:
    cdef uint64_t key = 0xCBF29CE484222325ULL
    cdef Py_ssize_t i
    for i in range(length):
        key = (key ^ chars[i]) * 0x9E3779B97F4A7C15ULL
    return mix_hash(key)


cdef inline uint64_t hash_number(int32_t number) noexcept nogil:
    return mix_hash(<uint32_t>number + 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t join_keys(uint64_t left, uint64_t right) noexcept nogil:
    """The key of a conjunction. Joining 0 to a key gives that key."""
    left *= 0x9E3779B97F4A7C15ULL
    return ((left << 29) | (left >> 35)) + right


cdef inline uint32_t get_fingerprint(uint64_t key) noexcept nogil:
    return key >> 32


cdef inline uint32_t compute_bucket_index(
    uint32_t key_fingerprint, uint32_t slot_count
) noexcept nogil:
    return (<uint64_t>key_fingerprint * slot_count) >> 32


cdef class KeyTable:
    cdef const uint64_t[::1] keys
    cdef int32_t[::1] slots

    cdef int32_t find(self, uint64_t key) noexcept nogil
    cdef void find_all(self, const uint64_t* keys, Py_ssize_t n, int32_t* indices) noexcept nogil
