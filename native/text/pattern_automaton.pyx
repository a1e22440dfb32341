"""Runs a compiled pattern over a batch, in time linear in its tokens.

This is backtracking with a memory of every (token, step) already tried, so none is tried twice.
"""

import numpy as np

from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

# A step is a row of its kind and two operands.
cpdef enum:
    CONSUME  # the word or phrase that an item has at this token
    FORK  # go to the first operand, and if that fails to the second
    JUMP
    CAPTURE  # consumes nothing, and is recorded as a capture event
    AT_START
    AT_END
    ACCEPT


def test_values(list column not None, const int64_t[:] tokens, dict cache not None, test):
    """Return whether each token's value passes ``test``. ``cache`` keeps the results by value."""
    result = np.empty(len(tokens), bool)
    cdef uint8_t[::1] passed = result.view(np.uint8)
    cdef Py_ssize_t i
    cdef PyObject* cached
    for i in range(len(tokens)):
        if not 0 <= tokens[i] < len(column):
            raise ValueError(f"a column of {len(column)} values has no token {tokens[i]}")
        value = column[tokens[i]]
        cached = PyDict_GetItemWithError(cache, value)
        if cached == NULL:
            passed[i] = bool(test(value))
            cache[value] = passed[i] != 0
        else:
            passed[i] = <object>cached is True
    return result


cdef class Automaton:
    cdef const int32_t[:, ::1] steps
    cdef const int32_t[:, ::1] stops
    cdef uint8_t[:, ::1] visited
    cdef int32_t[:, ::1] path

    def __init__(self, steps, stops):
        """``stops[item, token]`` is where the item ends if it starts at that token, or else 0."""
        self.steps, self.stops = steps, stops
        cdef Py_ssize_t i, count = len(self.steps)
        if not count or self.steps.shape[1] != 3 or self.steps[count - 1, 0] != ACCEPT:
            raise ValueError("a program must end by accepting")
        for i in range(count):
            limit = len(self.stops) if self.steps[i, 0] == CONSUME else count
            if not (0 <= self.steps[i, 1] < limit and 0 <= self.steps[i, 2] < count):
                raise ValueError(f"step {i} points outside the program")

    def find_matches(self, ends):
        """Return the matches and their capture events.

        A match is its sentence, start, stop and the end of its events. An event is the step and the
        token of a CAPTURE that the match passed.
        """
        cdef const int64_t[::1] bounds = np.array([0, *ends], np.int64)
        cdef Py_ssize_t number, first, last, start, stop, depth, i, width = len(self.steps)
        cdef list matches = [], capture_events = []
        lengths = np.diff(bounds)
        if lengths.min(initial=0) < 0 or bounds[len(bounds) - 1] > self.stops.shape[1]:
            raise ValueError("the sentence ends must not decrease or exceed the token count")
        rows = int(lengths.max(initial=0)) + 1
        self.visited = np.empty((rows, width), np.uint8)
        self.path = np.empty((rows * width + 1, 2), np.int32)
        for number in range(len(bounds) - 1):
            start = first = bounds[number]
            last = bounds[number + 1]
            memset(&self.visited[0, 0], 0, (last - first + 1) * width)
            while start < last:
                depth = self.run_from(start, first, last)
                if not depth:
                    start += 1
                    continue
                for i in range(depth):
                    if self.steps[self.path[i, 0], 0] == CAPTURE:
                        capture_events.append(self.path[i, 0])
                        capture_events.append(self.path[i, 1])
                stop = self.path[depth - 1, 1]
                matches.append((number, start, stop, len(capture_events) // 2))
                # Beyond the match all that was tried has failed for good. At its end, not so.
                memset(&self.visited[stop - first, 0], 0, width)
                start = stop
        return matches, capture_events

    cdef Py_ssize_t run_from(self, int32_t start, int32_t first, int32_t last) noexcept nogil:
        """The length of the preferred path that accepts some words from ``start``, or 0."""
        cdef Py_ssize_t depth = 0
        cdef int32_t step = 0, token = start, opcode, stop
        cdef bint is_alive
        while True:
            is_alive = not self.visited[token - first, step]
            if is_alive:
                self.visited[token - first, step] = True
                self.path[depth, 0], self.path[depth, 1] = step, token
                depth += 1
                opcode = self.steps[step, 0]
                if opcode == ACCEPT:
                    if token > start:
                        return depth
                    is_alive = False
                elif opcode == CONSUME:
                    stop = self.stops[self.steps[step, 1], token] if token < last else 0
                    is_alive, token = token < stop <= last, stop
                elif opcode == AT_START or opcode == AT_END:
                    is_alive = token == (first if opcode == AT_START else last)
                step = self.steps[step, 1] if opcode == FORK or opcode == JUMP else step + 1
            while not is_alive:
                if not depth:
                    return 0
                step, token = self.path[depth - 1, 0], self.path[depth - 1, 1]
                is_alive = self.steps[step, 0] == FORK
                step = self.steps[step, 2]
                is_alive = is_alive and not self.visited[token - first, step]
                depth -= not is_alive
