from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from nltk_mbsp._native.learn.classic.value_distances cimport Distribution, ValueStrings, ByteString
from nltk_mbsp._native.learn.classic.feature_statistics cimport ValueFrequencies
from nltk_mbsp._native.learn.classic.class_counts cimport ClassCounts

cpdef enum Metric:
    OVERLAP, VALUE_DIFFERENCE, JEFFREY, JENSEN_SHANNON, NUMERIC, LEVENSHTEIN, DICE, COSINE, DOT

cdef enum:
    BLOCK = 64  # rows that are scanned together

# The rows at one distance: a list from `last` through Search.earlier. `first` gave the distance.
cdef struct Group:
    double distance
    int32_t first, last

# One value of the query. min_remaining is the least that the later levels can add.
cdef struct QueryValue:
    int metric
    int32_t value
    double weight, min_remaining, number, span
    Distribution shares
    ByteString text
    double* dense  # the shares, by label

cdef struct CachedCost:
    int64_t stamp
    double cost

# A divergence between two values, kept from case to case.
cdef struct CachedDivergence:
    uint64_t key
    double difference

cdef struct Branch:
    int32_t value, start, stop, children, n_children

# One thread's workspace.
cdef struct SearchState:
    SearchState* next
    QueryValue* query_values
    CachedCost* cached_costs
    CachedDivergence* pairs
    Group* groups
    int32_t* earlier
    int32_t* edits
    uint8_t* bigram_flags
    int64_t stamp, min_frequency
    int32_t k, n_groups, fixed
    double bound


cdef class InstanceTable:
    cdef readonly ClassCounts class_counts
    cdef readonly ValueFrequencies frequencies
    cdef readonly int32_t n_levels, n_rows
    cdef readonly bint is_vector_metric
    cdef ValueStrings spellings
    cdef const int32_t[:, ::1] columns
    cdef const int32_t[::1] metrics, profiles, summation_order
    cdef double[::1] weights, spans
    cdef int64_t[::1] sizes
    cdef int32_t[:, ::1] branches
    cdef int32_t n_profiles, n_pairs
    cdef uint64_t version
    cdef double max_weight
    cdef SearchState* free_states
    cdef PyThread_type_lock lock

    cdef build_branches(self)
    cdef SearchState* acquire_search_state(self) except NULL nogil
    cdef void release_search_state(self, SearchState* search) noexcept nogil
    cdef int32_t find_exact_match(self, const int32_t* case, int32_t* depth) noexcept nogil
    cdef void set_query(
        self, SearchState* search, const int32_t* case, ValueStrings unseen_strings,
        int64_t min_frequency
    ) noexcept nogil
    cdef void find_nearest(self, SearchState* search, int32_t k, int32_t fixed) noexcept nogil
    cdef void visit(
        self, SearchState* search, Branch branch, int32_t level, double distance
    ) noexcept nogil
    cdef void scan(
        self, SearchState* search, int32_t start, int32_t stop, int32_t level, double distance
    ) noexcept nogil
    cdef void compare_vectors(self, SearchState* search) noexcept nogil
    cdef double compute_cost(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil
    cdef double compute_exact_distance(self, SearchState* search, int32_t row) noexcept nogil
    cdef double estimate_difference(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil
    cdef bint is_flat(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil
    cdef double compute_difference(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil
    cdef Distribution get_distribution(self, int32_t value) noexcept nogil
    cdef void add_neighbour(self, SearchState* search, int32_t row, double distance) noexcept nogil
    cdef bint precedes(self, SearchState* search, int32_t row, int32_t other_term) noexcept nogil
