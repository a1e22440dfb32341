from libc.stdint cimport int32_t, int64_t, uint8_t

# The classes of one value, in class order, and their shares of its examples.
cdef struct Distribution:
    const int32_t* labels
    const double* shares
    int32_t n

cdef struct ByteString:
    const uint8_t* data
    int64_t length


cdef class ValueStrings:
    cdef readonly int64_t longest
    cdef readonly int32_t n
    cdef readonly object arrays
    cdef const uint8_t[::1] data
    cdef const int64_t[::1] starts
    cdef const double[::1] numbers

    cdef ByteString text(self, int32_t value) noexcept nogil


cdef double compute_value_difference(Distribution a, Distribution b) noexcept nogil
cdef double compute_divergence(Distribution a, Distribution b, bint to_mean) noexcept nogil
cdef double compute_edit_distance(ByteString a, ByteString b, int32_t* workspace) noexcept nogil
cdef double compute_dice_distance(ByteString a, ByteString b, uint8_t* flags) noexcept nogil
