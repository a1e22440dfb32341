"""Labelling sentences: features, votes, and the choice of a path through the labels.

Without features on labels, all of a sentence is voted on at once, and Viterbi picks the best legal
path. With them, a beam search goes token by token. A path's score is the product of its shares of
the vote; products round alike on every CPU, where logarithms may not.
"""

import numpy as np

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from nltk_mbsp._native.learn.feature_extractor cimport HashedBatch, FeatureExtractor
from nltk_mbsp._native.core.hashing cimport allocate_buffer
from nltk_mbsp._native.learn.memory cimport Memory

# Every label gets this probability, or some sentences would have no legal path.
cdef double MIN_PROBABILITY = 1e-4
cdef double RESCALE_THRESHOLD = 2.0 ** -200

cdef enum:
    TOKENS_PER_BLOCK = 64  # tokens whose keys are made at once


cdef struct Step:
    double score
    int32_t label
    int32_t parent


cdef struct DecoderWorkspace:
    uint64_t* keys
    double* votes
    double* scores
    int32_t* back
    Step* steps


cdef class SequenceDecoder:
    """``legal[a, b]`` says whether b may follow a; the last index is the sentence's edge."""

    cdef FeatureExtractor features
    cdef const uint64_t[::1] label_keys
    cdef const uint8_t[:, ::1] legal
    # Labels that may follow the same labels form a group, and share one maximum in Viterbi.
    cdef const int32_t[::1] label_groups, group_starts, predecessors
    cdef int n_labels, n_groups, beam
    cdef bint constrained, backward

    def __init__(
        self, FeatureExtractor features not None, label_keys, legal, int beam, bint backward
    ):
        self.features, self.label_keys, self.n_labels = features, label_keys, len(label_keys)
        self.constrained, self.beam, self.backward = legal is not None, beam, backward
        if beam < 1 or (legal is not None and legal.shape != (self.n_labels + 1,) * 2):
            raise ValueError("the beam or the table of legal steps is out of range")
        if legal is not None:
            self.legal = np.ascontiguousarray(legal, np.uint8)
            inner = legal[:self.n_labels, :self.n_labels]
            groups, label_groups = np.unique(inner.T, axis=0, return_inverse=True)
            self.n_groups, self.label_groups = len(groups), label_groups.ravel().astype(np.int32)
            self.group_starts = np.concatenate([[0], groups.sum(1).cumsum()]).astype(np.int32)
            self.predecessors = groups.nonzero()[1].astype(np.int32)

    def decode(self, Memory memory not None, columns, ends, list names not None):
        """Return, for each token, the item of ``names`` at the index of its label."""
        if memory.n_features != self.features.n_features or not (
            memory.n_labels <= self.n_labels == len(names)
        ):
            raise ValueError("the memory's feature or label count differs from the decoder's")
        cdef HashedBatch batch = self.features.hash_batch(columns)
        cdef bytes end_memory = batch.validate_ends(ends)
        cdef const int32_t* stops = <int32_t*><char*>end_memory
        cdef Py_ssize_t s, i, n_sentences = len(end_memory) // sizeof(int32_t), max_length = 0
        for s in range(n_sentences):
            max_length = max(max_length, stops[s] - (stops[s - 1] if s else 0))
        cdef bint stepwise = self.features.n_label_parts > 0
        cdef Py_ssize_t n_rows = max(TOKENS_PER_BLOCK, self.beam + 1)
        cdef Py_ssize_t buffered_rows = max_length if self.constrained and not stepwise else 0
        cdef bytes key_memory = allocate_buffer(
            (n_rows * memory.n_features + self.features.n_label_parts) * sizeof(uint64_t)
        )
        cdef bytes vote_memory = allocate_buffer(
            (max(buffered_rows, n_rows) + 2) * self.n_labels * sizeof(double)
        )
        cdef bytes back_memory = allocate_buffer(
            max(buffered_rows * self.n_groups, self.beam) * sizeof(int32_t)
        )
        cdef bytes step_memory = allocate_buffer(
            stepwise * (max_length + 1) * self.beam * sizeof(Step)
        )
        cdef bytes label_memory = allocate_buffer(batch.n_tokens * sizeof(int32_t))
        cdef int32_t* labels = <int32_t*><char*>label_memory
        cdef DecoderWorkspace workspace
        workspace.keys, workspace.scores = <uint64_t*><char*>key_memory, <double*><char*>vote_memory
        workspace.votes = workspace.scores + 2 * self.n_labels
        workspace.back, workspace.steps = <int32_t*><char*>back_memory, <Step*><char*>step_memory
        cdef int32_t start = 0
        with nogil:
            for s in range(n_sentences):
                if stops[s] > start and stepwise:
                    self.search_beam(memory, batch, start, stops[s], &workspace, labels + start)
                elif stops[s] > start:
                    self.decode_sentence(memory, batch, start, stops[s], &workspace, labels + start)
                start = stops[s]
        return [names[labels[i]] for i in range(batch.n_tokens)]

    cdef int decode_sentence(
        self, Memory memory, HashedBatch batch, int32_t start, int32_t stop,
        DecoderWorkspace* workspace, int32_t* labels
    ) except -1 nogil:
        cdef Py_ssize_t offset = 0, n, length = stop - start
        cdef double* votes
        while offset < length:
            n = min(TOKENS_PER_BLOCK, length - offset)
            votes = workspace.votes + (offset * self.n_labels if self.constrained else 0)
            memset(votes, 0, n * self.n_labels * sizeof(double))
            batch.fill_tokens(start, stop, start + offset, n, workspace.keys)
            memory.vote(workspace.keys, n, votes, self.n_labels, labels + offset)
            offset += n
        if self.constrained and not self.is_legal(labels, length):
            self.viterbi(workspace, length, labels)
        return 0

    cdef bint is_legal(self, const int32_t* labels, Py_ssize_t length) noexcept nogil:
        cdef int32_t last = self.n_labels
        cdef Py_ssize_t i
        for i in range(length):
            if not self.legal[last, labels[i]]:
                return False
            last = labels[i]
        return self.legal[last, self.n_labels]

    cdef void viterbi(
        self, DecoderWorkspace* workspace, Py_ssize_t length, int32_t* labels
    ) noexcept nogil:
        """Ties go to the lowest label. With no legal path the labels stay as they are."""
        cdef int n = self.n_labels, label, group, i, best = -1
        cdef double* scores = workspace.scores
        cdef double* entries = workspace.scores + n
        cdef double* votes
        cdef double floor, top = 1, scale
        cdef Py_ssize_t t
        for t in range(length):
            votes = workspace.votes + t * n
            floor, scale = MIN_PROBABILITY * sum_votes(votes, n), 1 / votes[labels[t]]
            if t == 0:
                for label in range(n):
                    scores[label] = self.legal[n, label] * (votes[label] + floor) * scale
                continue
            top = 0
            for group in range(self.n_groups):
                entries[group], best = 0, 0
                for i in range(self.group_starts[group], self.group_starts[group + 1]):
                    label = self.predecessors[i]
                    best = label if scores[label] > entries[group] else best
                    entries[group] = max(entries[group], scores[label])
                workspace.back[t * self.n_groups + group] = best
                top = max(top, entries[group])
            if top == 0:
                return
            scale /= top
            for label in range(n):
                scores[label] = entries[self.label_groups[label]] * (votes[label] + floor) * scale
        top, best = 0, -1
        for label in range(n):
            if self.legal[label, n] and scores[label] > top:
                top, best = scores[label], label
        if best >= 0:
            labels[length - 1] = best
            for t in range(length - 1, 0, -1):
                labels[t - 1] = workspace.back[t * self.n_groups + self.label_groups[labels[t]]]

    cdef int search_beam(
        self, Memory memory, HashedBatch batch, int32_t start, int32_t stop,
        DecoderWorkspace* workspace, int32_t* labels
    ) except -1 nogil:
        """``steps[t]`` holds the paths of t tokens, best first; the earlier wins among equals."""
        cdef Py_ssize_t t, length = stop - start, width = memory.n_features
        cdef int path, n_paths = 1, n_next
        cdef uint64_t* rows = workspace.keys + width
        cdef Step* paths = workspace.steps
        paths[0] = Step(1, self.n_labels, 0)
        for t in range(length):
            batch.fill_tokens(
                start, stop, stop - 1 - t if self.backward else start + t, 1, workspace.keys
            )
            for path in range(n_paths):
                memcpy(rows + path * width, workspace.keys, width * sizeof(uint64_t))
                self.add_history(paths, path, t, rows + path * width, rows + self.beam * width)
            memset(workspace.votes, 0, n_paths * self.n_labels * sizeof(double))
            memory.vote(rows, n_paths, workspace.votes, self.n_labels, workspace.back)
            n_next = 0
            for path in range(n_paths):
                n_next = self.extend(
                    paths, path, workspace.votes + path * self.n_labels, workspace.back[path],
                    t == length - 1, n_next,
                )
            paths += self.beam
            if n_next == 0:
                paths[0] = Step(1, workspace.back[0], 0)
            n_paths = max(n_next, 1)
            if paths[0].score < RESCALE_THRESHOLD:
                for path in range(n_paths):
                    paths[path].score /= RESCALE_THRESHOLD
        path = 0
        for t in range(length):
            labels[t if self.backward else length - 1 - t] = paths[path].label
            path, paths = paths[path].parent, paths - self.beam
        return 0

    cdef void add_history(
        self, const Step* paths, int path, Py_ssize_t t, uint64_t* row, uint64_t* history
    ) noexcept nogil:
        cdef int p, back, index, hop
        for p in range(self.features.n_label_parts):
            back, index = self.features.label_parts[p].offset, path
            back = max(back, -back)
            history[p] = self.features.boundary
            if 0 < back <= t:
                for hop in range(back - 1):
                    index = paths[index - hop * self.beam].parent
                history[p] = self.label_keys[paths[index - (back - 1) * self.beam].label]
        self.features.add_labels(row, history)

    cdef int extend(
        self, Step* paths, int path, double* votes, int32_t winner, bint at_end, int n_next
    ) noexcept nogil:
        """Offer the winner, then other labels by falling vote, the later first among equals."""
        cdef int n = self.n_labels, label, other, index
        cdef double total = sum_votes(votes, n), score
        cdef Step* next_paths = paths + self.beam
        if self.constrained:
            for label in range(n):
                votes[label] += MIN_PROBABILITY * total
                if not self.is_legal_step(paths[path].label, label) or (
                    at_end and not self.is_legal_step(label, n)
                ):
                    votes[label] = 0
        for _ in range(self.beam):
            label = winner
            if votes[winner] <= 0:
                for other in range(n):
                    label = other if votes[other] >= votes[label] else label
            if votes[label] <= 0:
                break
            score, votes[label] = paths[path].score * (votes[label] / total), 0
            index = n_next
            while index > 0 and next_paths[index - 1].score < score:
                if index < self.beam:
                    next_paths[index] = next_paths[index - 1]
                index -= 1
            if index < self.beam:
                next_paths[index] = Step(score, label, path)
                n_next = min(n_next + 1, self.beam)
        return n_next

    cdef inline bint is_legal_step(self, int32_t earlier, int32_t later) noexcept nogil:
        return self.legal[later, earlier] if self.backward else self.legal[earlier, later]


cdef inline double sum_votes(const double* votes, int n) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(n):
        total += votes[i]
    return total
