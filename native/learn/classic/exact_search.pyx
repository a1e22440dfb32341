"""Exact search for the rows at the k nearest distances.

The distinct rows are sorted, so a range of them is a node of a trie. The search follows the
matching branch first, and prunes a branch that cannot come within the k-th distance. Where branches
have few rows it scans columns instead. A level is a feature's depth in that trie. The search needs
distances only to within TOLERANCE; those of the rows that it keeps are summed again in TiMBL's
order.
"""

cimport cython
from cpython.pythread cimport (
    NOWAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
)
from libc.math cimport INFINITY, NAN, fabs, isnan, sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memmove

from nltk_mbsp._native.learn.classic.value_distances cimport (
    Distribution,
    ValueStrings,
    ByteString,
    compute_dice_distance,
    compute_divergence,
    compute_edit_distance,
    compute_value_difference,
)
from nltk_mbsp._native.learn.classic.feature_statistics cimport EPSILON, ValueFrequencies
from nltk_mbsp._native.core.hashing cimport mix_hash
from nltk_mbsp._native.learn.classic.class_counts cimport ClassCounts, check_ids
from nltk_mbsp._native.learn.classic.trie cimport find_lower_bound

import numpy as np

MAX_FEATURE_COUNT = 20_000  # search recurses once for each

cdef enum:
    MAX_SCANNED_ROWS = 16  # rows that are scanned without looking for the matching branch
    MAX_CACHED_PAIRS = 1 << 19
    MIN_BRANCH_SIZE = 8  # rows in the average branch, below which a node is scanned

cdef double MAX_DISTANCE = 1e300
cdef double DOT_SCALE = 2147483647
# A bound is summed in another order than a distance, so it must allow for rounding.
cdef double TOLERANCE = 1e-9


@cython.final
cdef class InstanceTable:
    """``columns`` has a row for each level, and ``summation_order`` has the levels as distances add
    up.

    Values of one profile are equally far from any other value.
    """

    def __init__(
        self,
        columns,
        ClassCounts class_counts not None,
        ValueFrequencies frequencies not None,
        ValueStrings spellings not None,
        metrics,
        profiles,
        summation_order,
    ):
        cdef int32_t n_values = frequencies.class_counts.n_groups
        self.n_levels, self.n_rows = columns.shape
        if not 0 < self.n_levels <= MAX_FEATURE_COUNT:
            raise ValueError(f"{self.n_levels} features are not from 1 to {MAX_FEATURE_COUNT}")
        if not (
            0 < self.n_rows == class_counts.n_groups
            and len(metrics) == len(summation_order) == self.n_levels
            and len(profiles) == spellings.n == n_values
            and class_counts.n_labels == frequencies.class_counts.n_labels
        ):
            raise ValueError("the row, value and class counts of the table are inconsistent")
        check_ids(columns, n_values, "values")
        check_ids(profiles, n_values, "profiles")
        check_ids(metrics, DOT + 1, "metrics")
        check_ids(summation_order, self.n_levels, "levels")
        self.columns, self.metrics = columns, metrics
        self.profiles, self.summation_order = profiles, summation_order
        self.class_counts, self.frequencies, self.spellings = class_counts, frequencies, spellings
        self.n_profiles, self.is_vector_metric = profiles.max() + 1, metrics.max() >= COSINE
        self.weights, self.spans = np.ones((2, self.n_levels))
        self.max_weight = 1
        if np.isin(metrics, [JEFFREY, JENSEN_SHANNON]).any():
            self.n_pairs = min(MAX_CACHED_PAIRS, 4 << 2 * int(self.n_profiles).bit_length())
        starts, _, counts = class_counts.arrays
        self.sizes = np.diff(np.pad(counts.cumsum(dtype=np.int64), (1, 0))[starts])
        self.build_branches()
        self.lock = PyThread_allocate_lock()
        if self.lock == NULL:
            raise MemoryError

    def __dealloc__(self):
        cdef SearchState* search
        while self.free_states:
            search, self.free_states = self.free_states, self.free_states.next
            free(search)
        if self.lock:
            PyThread_free_lock(self.lock)

    cdef build_branches(self):
        """The nodes whose branches are thick, breadth first, as rows of Branch."""
        cdef int32_t i, row, count, level = 0, n = 1, level_start = 0, level_stop = 1
        cdef const int32_t* column
        cdef Branch* nodes
        cdef Branch* node
        table = np.zeros((self.n_rows // MIN_BRANCH_SIZE + 1, 5), np.int32)
        table[0, 2] = self.n_rows
        while level < self.n_levels and level_start < level_stop:
            if len(table) < n + self.n_rows // MIN_BRANCH_SIZE:
                table = np.concatenate([table, np.zeros_like(table)])
            self.branches = table
            nodes, column = <Branch*>&self.branches[0, 0], &self.columns[level, 0]
            for i in range(level_start, level_stop):
                node, count = nodes + i, 1
                for row in range(node.start + 1, node.stop):
                    count += column[row] != column[row - 1]
                if node.stop - node.start < max(
                    MAX_SCANNED_ROWS + 1, <int64_t>count * MIN_BRANCH_SIZE
                ):
                    continue
                node.children, node.n_children = n, count
                for row in range(node.start, node.stop):
                    if row == node.start or column[row] != column[row - 1]:
                        nodes[n].value, nodes[n].start = column[row], row
                        n += 1
                    nodes[n - 1].stop = row + 1
            level, level_start, level_stop = level + 1, level_stop, n
        self.branches = table[:n].copy()

    def set_weights(self, const double[::1] weights not None, const double[::1] spans not None):
        """Set each level's weight and numeric range. No search may be running."""
        self.weights[:] = weights
        self.spans[:] = spans
        self.version += 1
        self.max_weight = np.max(weights, initial=1)

    def add(self, int32_t row, int32_t label, int32_t count):
        """Change how often a row counts for one of its labels. No search may be running."""
        self.class_counts.counts[self.class_counts.find_cell(row, label)] += count
        self.sizes[row] += count
        self.version += 1

    cdef SearchState* acquire_search_state(self) except NULL nogil:
        """Reuse or allocate a search state. Never wait: a fork can leave the lock held."""
        cdef SearchState* search = NULL
        if PyThread_acquire_lock(self.lock, NOWAIT_LOCK):
            search = self.free_states
            if search:
                self.free_states = search.next
            PyThread_release_lock(self.lock)
        if search:
            return search
        cdef size_t n = self.n_rows + 1, edits = 3 * (self.spellings.longest + 1)
        cdef size_t dense = 0
        cdef int32_t level
        for level in range(self.n_levels):
            dense += self.class_counts.n_labels * (self.metrics[level] == VALUE_DIFFERENCE)
        search = <SearchState*>calloc(
            sizeof(SearchState) + self.n_levels * sizeof(QueryValue)
            + self.n_profiles * sizeof(CachedCost)
            + self.n_pairs * sizeof(CachedDivergence)
            + dense * sizeof(double) + n * sizeof(Group) + (n + edits) * sizeof(int32_t) + 65536,
            1,
        )
        if search == NULL:
            with gil:
                raise MemoryError
        search.query_values = <QueryValue*>(search + 1)
        search.cached_costs = <CachedCost*>(search.query_values + self.n_levels)
        search.pairs = <CachedDivergence*>(search.cached_costs + self.n_profiles)
        cdef double* shares = <double*>(search.pairs + self.n_pairs)
        for level in range(self.n_levels):
            if self.metrics[level] == VALUE_DIFFERENCE:
                search.query_values[level].dense = shares
                shares += self.class_counts.n_labels
        search.groups = <Group*>shares
        search.earlier = <int32_t*>(search.groups + n)
        search.edits = search.earlier + n
        search.bigram_flags = <uint8_t*>(search.edits + edits)
        return search

    cdef void release_search_state(self, SearchState* search) noexcept nogil:
        if not PyThread_acquire_lock(self.lock, NOWAIT_LOCK):
            free(search)
            return
        search.next = self.free_states
        self.free_states = search
        PyThread_release_lock(self.lock)

    cdef int32_t find_exact_match(self, const int32_t* case, int32_t* depth) noexcept nogil:
        """The row that equals the case, or -1. ``depth`` gets the length of the longest match."""
        cdef int32_t level, start = 0, stop = self.n_rows
        cdef const int32_t* column
        for level in range(self.n_levels):
            column = &self.columns[level, 0]
            start = find_lower_bound(column, start, stop, case[level])
            if start == stop or column[start] != case[level]:
                depth[0] = level
                return -1
            stop = find_lower_bound(column, start + 1, stop, case[level] + 1)
        depth[0] = self.n_levels
        return start if self.sizes[start] else -1

    cdef void set_query(
        self, SearchState* search, const int32_t* case, ValueStrings unseen_strings,
        int64_t min_frequency
    ) noexcept nogil:
        """Prepare a search for a case. The value -1 is unknown, and -2 - i is unseen string i."""
        cdef int32_t i, level, value
        cdef double min_remaining = 0
        cdef QueryValue* query_value
        search.stamp += 1
        search.min_frequency = min_frequency
        for level in range(self.n_levels - 1, -1, -1):
            query_value, value = search.query_values + level, case[level]
            query_value.metric, query_value.value, query_value.min_remaining = self.metrics[
                level
            ], value, min_remaining
            query_value.weight, query_value.span = self.weights[level], self.spans[level]
            if query_value.metric >= NUMERIC:
                if value >= 0:
                    query_value.text = self.spellings.text(value)
                    query_value.number = self.spellings.numbers[value]
                elif value < -1:
                    query_value.text = unseen_strings.text(-2 - value)
                    query_value.number = unseen_strings.numbers[-2 - value]
                else:
                    query_value.text, query_value.number = ByteString(NULL, 0), NAN
                if (
                    query_value.metric == NUMERIC
                    and (isnan(query_value.number) or not query_value.span > 0)
                ):
                    query_value.metric = OVERLAP
            elif query_value.metric != OVERLAP:
                if value < 0 or self.frequencies.value_totals[value] < max(min_frequency, 1):
                    query_value.metric = OVERLAP
                elif query_value.metric != VALUE_DIFFERENCE:
                    query_value.shares = self.get_distribution(value)
                else:
                    for i in range(query_value.shares.n):
                        query_value.dense[query_value.shares.labels[i]] = 0
                    query_value.shares = self.get_distribution(value)
                    for i in range(query_value.shares.n):
                        query_value.dense[
                            query_value.shares.labels[i]
                        ] = query_value.shares.shares[i]
            if query_value.metric == OVERLAP and value < 0:
                min_remaining += query_value.weight

    cdef void find_nearest(self, SearchState* search, int32_t k, int32_t fixed) noexcept nogil:
        """Fill the groups from the rows that match on the first ``fixed`` levels."""
        search.k, search.fixed = min(k, self.n_rows), fixed
        search.n_groups, search.bound = 0, INFINITY
        if self.is_vector_metric:
            self.compare_vectors(search)
        else:
            self.visit(search, (<Branch*>&self.branches[0, 0])[0], 0, 0)

    cdef void visit(
        self, SearchState* search, Branch branch, int32_t level, double distance
    ) noexcept nogil:
        if (
            level == self.n_levels
            or (branch.stop - branch.start <= MAX_SCANNED_ROWS and level >= search.fixed)
        ):
            self.scan(search, branch.start, branch.stop, level, distance)
            return
        cdef const QueryValue* query_value = search.query_values + level
        cdef const Branch* children = <Branch*>&self.branches[0, 0] + branch.children
        cdef const int32_t* column = &self.columns[level, 0]
        cdef Branch matching = Branch(query_value.value, branch.start, branch.start, 0, 0)
        cdef int32_t i = 0, half, n = branch.n_children
        cdef double new_distance
        if n:
            while n > 1:
                half = n >> 1
                i += half if children[i + half].value <= query_value.value else 0
                n -= half
            if children[i].value == query_value.value:
                matching = children[i]
        elif query_value.value >= 0:
            matching.start = find_lower_bound(column, branch.start, branch.stop, query_value.value)
            matching.stop = find_lower_bound(
                column, matching.start, branch.stop, query_value.value + 1
            )
        if matching.start < matching.stop:
            self.visit(search, matching, level + 1, distance)
        if level < search.fixed:
            return
        if (
            query_value.metric == OVERLAP
            and distance + query_value.weight + query_value.min_remaining > search.bound
        ):
            return
        if not branch.n_children:
            self.scan(search, branch.start, matching.start, level, distance)
            self.scan(search, matching.stop, branch.stop, level, distance)
        for i in range(branch.n_children):
            if children[i].value != query_value.value:
                new_distance = distance + self.compute_cost(search, query_value, children[i].value)
                if new_distance + query_value.min_remaining <= search.bound:
                    self.visit(search, children[i], level + 1, new_distance)

    cdef void scan(
        self, SearchState* search, int32_t start, int32_t stop, int32_t level, double distance
    ) noexcept nogil:
        """Level by level, without branching, keep the rows of a block that are still in reach."""
        cdef int32_t rows[BLOCK]
        cdef double distances[BLOCK]
        cdef double costs[2]
        cdef double new_distance, limit
        cdef int32_t i, n, kept_count, row, scan_level, value
        cdef const int32_t* column
        cdef const QueryValue* query_value
        costs[0] = 0
        while start < stop:
            n = 0
            while start < stop and n < BLOCK:
                rows[n], distances[n] = start, distance
                n += self.sizes[start] > 0
                start += 1
            for scan_level in range(level, self.n_levels):
                query_value, column = search.query_values + scan_level, &self.columns[scan_level, 0]
                kept_count, limit = 0, search.bound - query_value.min_remaining
                if query_value.metric == OVERLAP:
                    costs[1], value = query_value.weight, query_value.value
                    for i in range(n):
                        row = rows[i]
                        new_distance = distances[i] + costs[column[row] != value]
                        rows[kept_count], distances[kept_count] = row, new_distance
                        kept_count += new_distance <= limit
                else:
                    for i in range(n):
                        row = rows[i]
                        new_distance = (
                            distances[i] + self.compute_cost(search, query_value, column[row])
                        )
                        rows[kept_count], distances[kept_count] = row, new_distance
                        kept_count += new_distance <= limit
                n = kept_count
                if not n:
                    break
            for i in range(n):
                if distances[i] <= search.bound:
                    self.add_neighbour(
                        search, rows[i], self.compute_exact_distance(search, rows[i])
                    )

    cdef void compare_vectors(self, SearchState* search) noexcept nogil:
        """Cosine and dot product bound nothing, so every row is compared."""
        cdef double a, b, product, query_term, other_term, distance
        cdef int32_t i, row, level
        cdef const QueryValue* query_value
        for row in range(self.n_rows):
            product = query_term = other_term = 0
            for i in range(self.n_levels):
                level = self.summation_order[i]
                query_value = search.query_values + level
                a, b = query_value.number, self.spellings.numbers[self.columns[level, row]]
                a, b = 0 if isnan(a) else a, 0 if isnan(b) else b
                product += a * b * query_value.weight
                query_term += a * a * query_value.weight
                other_term += b * b * query_value.weight
            if self.metrics[0] == COSINE:
                distance = 1 - product / (sqrt(query_term * other_term) + EPSILON)
            else:
                distance = (DOT_SCALE - product) / DOT_SCALE
            distance = distance if fabs(distance) < MAX_DISTANCE else MAX_DISTANCE
            if distance <= search.bound and self.sizes[row]:
                self.add_neighbour(search, row, distance)

    cdef inline bint is_flat(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil:
        """Whether a mismatch costs the whole weight."""
        return query_value.metric == OVERLAP or (
            search.min_frequency > 1
            and query_value.metric < NUMERIC
            and self.frequencies.value_totals[value] < search.min_frequency
        )

    cdef inline double compute_cost(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil:
        if value == query_value.value:
            return 0
        if self.is_flat(search, query_value, value):
            return query_value.weight
        cdef CachedCost* cached = search.cached_costs + self.profiles[value]
        if cached.stamp != search.stamp:
            cached.stamp = search.stamp
            cached.cost = query_value.weight * self.estimate_difference(search, query_value, value)
            cached.cost = cached.cost if cached.cost < MAX_DISTANCE else MAX_DISTANCE
        return cached.cost

    cdef double compute_exact_distance(self, SearchState* search, int32_t row) noexcept nogil:
        cdef int32_t i, level, value
        cdef double distance = 0
        cdef const QueryValue* query_value
        for i in range(self.n_levels):
            level = self.summation_order[i]
            query_value, value = search.query_values + level, self.columns[level, row]
            if query_value.metric != VALUE_DIFFERENCE or self.is_flat(search, query_value, value):
                distance += self.compute_cost(search, query_value, value)
            elif value != query_value.value:
                distance += query_value.weight * self.compute_difference(search, query_value, value)
        return distance if distance < MAX_DISTANCE else MAX_DISTANCE

    cdef double estimate_difference(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil:
        """The value difference is 1 less the overlap of the shares, which needs no merge."""
        if query_value.metric != VALUE_DIFFERENCE:
            return self.compute_difference(search, query_value, value)
        cdef Distribution other_term = self.get_distribution(value)
        cdef double overlap = 0
        cdef int32_t i
        for i in range(other_term.n):
            overlap += min(other_term.shares[i], query_value.dense[other_term.labels[i]])
        return 1 - overlap

    cdef double compute_difference(
        self, SearchState* search, const QueryValue* query_value, int32_t value
    ) noexcept nogil:
        if query_value.metric == VALUE_DIFFERENCE:
            return compute_value_difference(query_value.shares, self.get_distribution(value))
        if query_value.metric == NUMERIC:
            return fabs((query_value.number - self.spellings.numbers[value]) / query_value.span)
        if query_value.metric == LEVENSHTEIN:
            return compute_edit_distance(query_value.text, self.spellings.text(value), search.edits)
        if query_value.metric == DICE:
            return compute_dice_distance(
                query_value.text, self.spellings.text(value), search.bigram_flags
            )
        # Logarithms are slow and frequent values recur, so divergences are cached. The entries of
        # one query value are adjacent, so a case touches few cache lines.
        cdef uint64_t query_term = mix_hash(
            self.version << 32 | <uint64_t>self.profiles[query_value.value] + 1
        )
        cdef uint64_t key = query_term + self.profiles[value]
        cdef CachedDivergence* pair = search.pairs + (key & (self.n_pairs - 1))
        if pair.key != key:
            pair.key = key
            pair.difference = compute_divergence(
                query_value.shares, self.get_distribution(value),
                query_value.metric == JENSEN_SHANNON
            )
        return pair.difference

    cdef inline Distribution get_distribution(self, int32_t value) noexcept nogil:
        cdef int32_t start = self.frequencies.class_counts.starts[value]
        return Distribution(
            &self.frequencies.class_counts.labels[0] + start,
            &self.frequencies.shares[0] + start,
            self.frequencies.class_counts.starts[value + 1] - start,
        )

    cdef void add_neighbour(self, SearchState* search, int32_t row, double distance) noexcept nogil:
        cdef Group* groups = search.groups
        cdef int32_t half, i = 0, n = search.n_groups
        while n:
            half = n >> 1
            if distance - groups[i + half].distance >= EPSILON:
                i, n = i + half + 1, n - half - 1
            else:
                n = half
        if i < search.n_groups and groups[i].distance - distance < EPSILON:
            search.earlier[row] = groups[i].last
            groups[i].last = row
            # Distances in a group may differ in the last bit. TiMBL keeps the first that it meets.
            if distance != groups[i].distance and self.precedes(search, row, groups[i].first):
                groups[i].distance, groups[i].first = distance, row
        elif i < search.k:
            search.n_groups = min(search.n_groups + 1, search.k)
            memmove(groups + i + 1, groups + i, (search.n_groups - 1 - i) * sizeof(Group))
            groups[i] = Group(distance, row, row)
            search.earlier[row] = -1
            if search.n_groups == search.k:
                distance = groups[search.k - 1].distance
                search.bound = distance + TOLERANCE * (self.max_weight + fabs(distance))

    cdef bint precedes(self, SearchState* search, int32_t row, int32_t other_term) noexcept nogil:
        """In a walk that takes the matching branch first, and then the others in value order."""
        cdef int32_t i, level, a, b, value
        for i in range(self.n_levels):
            level = self.summation_order[i]
            a, b = self.columns[level, row], self.columns[level, other_term]
            if a != b:
                value = search.query_values[level].value
                return a == value or (b != value and a < b)
        return False
