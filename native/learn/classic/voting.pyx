"""The classic learners' decisions: which rows vote, with what weight, and how a tie is broken."""

cimport cython
from libc.math cimport exp, fabs, pow
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from nltk_mbsp._native.learn.classic.value_distances cimport ValueStrings
from nltk_mbsp._native.learn.classic.feature_statistics cimport EPSILON
from nltk_mbsp._native.core.hashing cimport KeyTable, hash_number, mix_hash
from nltk_mbsp._native.learn.memory cimport Memory
from nltk_mbsp._native.learn.classic.exact_search cimport Group, InstanceTable, SearchState
from nltk_mbsp._native.learn.classic.class_counts cimport check_ids
from nltk_mbsp._native.learn.classic.trie cimport Trie

import numpy as np

cpdef enum Decay:
    EQUAL, INVERSE_DISTANCE, INVERSE_LINEAR, EXPONENTIAL

cdef struct Prediction:
    double distance
    int32_t label, depth, node, n_groups, n_voting
    bint tied, leaf, exact

# `node` is -1 unless a node of the trie answered. Of the groups found, the first `n_voting` voted.
PREDICTION_DTYPE = np.dtype(
    [("distance", "f8")]
    + [(name, "i4") for name in "label depth node n_groups n_voting tied leaf exact".split()]
)

cdef struct VoteWorkspace:
    SearchState* search
    double* votes
    int64_t* counts
    int32_t* case


cdef inline uint64_t hash_feature_value(uint64_t key, int32_t feature) noexcept nogil:
    return mix_hash(key ^ hash_number(feature))


def build_value_table(const uint64_t[::1] keys not None, const int32_t[::1] features not None):
    """The table in which a Voter finds the value that has a key in a feature."""
    if keys.shape[0] != features.shape[0]:
        raise ValueError(f"got {keys.shape[0]} keys, but {features.shape[0]} features")
    cdef uint64_t[::1] feature_keys = np.empty(keys.shape[0], np.uint64)
    cdef Py_ssize_t i
    for i in range(keys.shape[0]):
        feature_keys[i] = hash_feature_value(keys[i], features[i])
    return KeyTable(feature_keys)


@cython.final
cdef class Voter(Memory):
    """IGTree has only a trie, IB1 only rows. TRIBL follows its trie for ``tree_depth`` levels.

    TRIBL2 is ``deepest``: it searches below the longest match. With ``shortcut`` an exact match
    votes alone, and with ``final`` its tie is not put to the next distance.
    """

    cdef KeyTable known, unknown
    cdef ValueStrings unseen_strings
    cdef Trie trie
    cdef InstanceTable rows
    cdef const int32_t[::1] order
    cdef const double[::1] weights
    cdef const int64_t[::1] label_counts
    cdef int32_t k, tree_depth, decay
    cdef int64_t min_frequency
    cdef double alpha, beta
    cdef bint deepest, shortcut, final

    def __init__(
        self, *, KeyTable known not None, KeyTable unknown not None,
        ValueStrings unseen_strings not None,
        Trie trie, InstanceTable rows, order, weights, label_counts, int32_t tree_depth,
        bint deepest,
        int32_t k, Decay decay, double alpha, double beta, int64_t min_frequency, bint shortcut,
        bint final,
    ):
        self.n_features, self.n_labels = len(weights), len(label_counts)
        check_ids(order, self.n_features, "features")
        is_consistent = 0 <= tree_depth <= len(order) and 0 < k < 1 << 30
        is_consistent &= unseen_strings.n == unknown.keys.shape[0]
        is_consistent &= (
            trie.class_counts.n_labels == self.n_labels if trie is not None else rows is not None
        )
        if rows is not None:
            is_consistent &= rows.n_levels == len(
                order
            ) and rows.class_counts.n_labels == self.n_labels
            is_consistent &= rows.frequencies.class_counts.n_groups == known.keys.shape[0]
        if not is_consistent:
            raise ValueError("the sizes of the trie, the table and the weights are inconsistent")
        self.known, self.unknown, self.unseen_strings = known, unknown, unseen_strings
        self.trie, self.rows, self.tree_depth, self.deepest = trie, rows, tree_depth, deepest
        self.order, self.weights, self.label_counts = order, weights, label_counts
        self.k, self.decay, self.alpha, self.beta = k, decay, alpha, beta
        self.min_frequency, self.shortcut, self.final = min_frequency, shortcut, final

    cdef int vote(
        self, const uint64_t* keys, Py_ssize_t n, double* votes, Py_ssize_t stride, int32_t* best
    ) except -1 nogil:
        cdef VoteWorkspace workspace
        self.allocate_workspace(&workspace)
        cdef Py_ssize_t i
        for i in range(n):
            best[i] = self.predict_case(
                &workspace, keys + i * self.n_features, votes + i * stride
            ).label
        self.free_workspace(&workspace)
        return 0

    def predict(self, const uint64_t[:, ::1] keys not None):
        """Return each case's PREDICTION_DTYPE record, and its votes."""
        self.check_width(keys.shape[1])
        records, result = np.zeros(
            keys.shape[0], PREDICTION_DTYPE
        ), np.zeros((keys.shape[0], self.n_labels))
        cdef Prediction[::1] out = records
        cdef double[:, ::1] votes = result
        cdef VoteWorkspace workspace
        self.allocate_workspace(&workspace)
        cdef Py_ssize_t i
        with nogil:
            for i in range(keys.shape[0]):
                out[i] = self.predict_case(&workspace, &keys[i, 0], &votes[i, 0])
        self.free_workspace(&workspace)
        return records, result

    def trace(self, const uint64_t[::1] keys not None):
        """One case's verdict and votes, and each group's distance, weight, rows and counts."""
        self.check_width(keys.shape[0])
        records, result = np.zeros(1, PREDICTION_DTYPE), np.zeros(self.n_labels)
        cdef Prediction[::1] out = records
        cdef double[::1] votes = result
        cdef VoteWorkspace workspace
        self.allocate_workspace(&workspace)
        cdef int32_t i, row
        groups = []
        try:
            with nogil:
                out[0] = self.predict_case(&workspace, &keys[0], &votes[0])
            for i in range(out[0].n_groups):
                rows, row = [], workspace.search.groups[i].last
                while row >= 0:
                    rows.append(row)
                    row = workspace.search.earlier[row]
                weight = (
                    self.compute_weight(workspace.search.groups, i, &out[0])
                    if i < out[0].n_voting else 0.0
                )
                groups.append(
                    (workspace.search.groups[i].distance, weight, rows, self.get_class_counts(rows))
                )
            return records[0], result, groups
        finally:
            self.free_workspace(&workspace)

    cdef list get_class_counts(self, list rows):
        starts, labels, counts = (array.data for array in self.rows.class_counts.arrays)
        return [{labels[i]: counts[i] for i in range(starts[row], starts[row + 1])} for row in rows]

    cdef check_width(self, Py_ssize_t width):
        if width != self.n_features:
            raise ValueError(f"expected {self.n_features} features, got {width}")

    cdef int allocate_workspace(self, VoteWorkspace* workspace) except -1 nogil:
        workspace.search = self.rows.acquire_search_state() if self.rows is not None else NULL
        workspace.votes = <double*>calloc(2 * <size_t>self.n_labels + self.order.shape[0], 8)
        if workspace.votes == NULL:
            self.free_workspace(workspace)
            with gil:
                raise MemoryError
        workspace.counts = <int64_t*>(workspace.votes + self.n_labels)
        workspace.case = <int32_t*>(workspace.counts + self.n_labels)
        return 0

    cdef void free_workspace(self, VoteWorkspace* workspace) noexcept nogil:
        free(workspace.votes)
        if workspace.search:
            self.rows.release_search_state(workspace.search)

    cdef Prediction predict_case(
        self, VoteWorkspace* workspace, const uint64_t* keys, double* votes
    ) noexcept nogil:
        cdef int32_t level, node, depth = 0, row = -1, n_levels = self.order.shape[0]
        cdef uint64_t key
        cdef Prediction prediction = Prediction(0, 0, self.n_features, -1, 1, 1, False, True, False)
        for level in range(n_levels):
            key = hash_feature_value(keys[self.order[level]], self.order[level])
            workspace.case[level] = self.known.find(key)
            if workspace.case[level] < 0 and self.unseen_strings.n:
                workspace.case[level] = -2 - self.unknown.find(key)
        if self.trie is not None:
            node = self.trie.descend(workspace.case, self.tree_depth, &depth)
            if self.rows is None or depth < self.tree_depth:
                return self.predict_node_default(node, depth, votes)
        if self.deepest or (self.shortcut and not self.rows.is_vector_metric):
            row = self.rows.find_exact_match(workspace.case, &level)
            if self.deepest:
                prediction.depth = depth = level
        self.rows.set_query(
            workspace.search, workspace.case, self.unseen_strings, self.min_frequency
        )
        prediction.exact = row >= 0
        if prediction.exact:
            set_nearest_row(workspace.search, row)
        else:
            self.rows.find_nearest(workspace.search, self.k, depth)
            prediction.n_groups = prediction.n_voting = workspace.search.n_groups
        if not prediction.n_groups:  # no row counts
            votes[0] = 1
            return prediction
        prediction.distance = workspace.search.groups[0].distance
        self.count_votes(workspace, &prediction, votes)
        if prediction.tied and not (prediction.exact and self.final):
            self.break_tie(workspace, &prediction, votes, row, depth)
        return prediction

    cdef void break_tie(
        self, VoteWorkspace* workspace, Prediction* prediction, double* votes, int32_t exact_row,
        int32_t depth
    ) noexcept nogil:
        """The next distance votes too. If that is a tie again, the first vote stands."""
        cdef Prediction second = prediction[0]
        self.rows.find_nearest(workspace.search, self.k + 1, depth)
        if prediction.exact:
            set_nearest_row(workspace.search, exact_row)
        second.exact = False
        prediction.n_groups = second.n_groups = second.n_voting = workspace.search.n_groups
        memset(workspace.votes, 0, self.n_labels * sizeof(double))
        self.count_votes(workspace, &second, workspace.votes)
        if not second.tied:
            prediction[0] = second
            prediction.tied = True
            memcpy(votes, workspace.votes, self.n_labels * sizeof(double))

    cdef Prediction predict_node_default(
        self, int32_t node, int32_t depth, double* votes
    ) noexcept nogil:
        cdef bint leaf = self.trie.children[node] == self.trie.children[node + 1]
        cdef double distance = 0
        cdef int32_t i
        for i in range(
            self.trie.class_counts.starts[node], self.trie.class_counts.starts[node + 1]
        ):
            votes[self.trie.class_counts.labels[i]] += self.trie.class_counts.counts[i]
        for i in range(depth, self.order.shape[0]):
            distance += self.weights[self.order[i]]
        return Prediction(distance, self.trie.defaults[node], depth, node, 0, 0, False, leaf, False)

    cdef void count_votes(
        self, VoteWorkspace* workspace, Prediction* prediction, double* votes
    ) noexcept nogil:
        """Most votes win, then the label most frequent in training, then the one seen first."""
        cdef int32_t i, row, cell, label
        cdef double weight, max_vote = -1
        cdef const int32_t* starts = &self.rows.class_counts.starts[0]
        cdef const int32_t* labels = &self.rows.class_counts.labels[0]
        for i in range(prediction.n_voting):
            row = workspace.search.groups[i].last
            while row >= 0:
                for cell in range(starts[row], starts[row + 1]):
                    workspace.counts[labels[cell]] += self.rows.class_counts.counts[cell]
                row = workspace.search.earlier[row]
            weight, row = self.compute_weight(
                workspace.search.groups, i, prediction
            ), workspace.search.groups[i].last
            while row >= 0:
                for cell in range(starts[row], starts[row + 1]):
                    votes[labels[cell]] += workspace.counts[labels[cell]] * weight
                    workspace.counts[labels[cell]] = 0
                row = workspace.search.earlier[row]
        for label in range(self.n_labels):
            if not votes[label] > 0:
                continue
            if votes[label] > max_vote:
                max_vote, prediction.label, prediction.tied = votes[label], label, False
            elif fabs(votes[label] - max_vote) < EPSILON:
                prediction.tied = True
                if self.label_counts[label] > self.label_counts[prediction.label]:
                    prediction.label = label

    cdef double compute_weight(
        self, const Group* groups, int32_t i, const Prediction* prediction
    ) noexcept nogil:
        cdef double max_distance, weight, distance = max(groups[i].distance, 0.0)
        if prediction.exact or self.decay == EQUAL:
            return 1
        if self.decay == INVERSE_DISTANCE:
            return 1 / (distance + EPSILON)
        if self.decay == EXPONENTIAL:
            weight = exp(-self.alpha * pow(distance, self.beta))
            return weight if weight > 0 else EPSILON
        if i == 0 or prediction.n_voting < self.k:
            return 1
        max_distance = groups[prediction.n_voting - 1].distance
        return (max_distance - groups[i].distance) / (max_distance - groups[0].distance)


cdef inline void set_nearest_row(SearchState* search, int32_t row) noexcept nogil:
    search.groups[0] = Group(0, row, row)
    search.earlier[row] = -1
