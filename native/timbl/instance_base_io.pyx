"""The tree in TiMBL's instance base files: ``(label{ label count, ... }[value node,value node])``.

A hashed file has numbers for labels and values. In a plain one a space ends each string.
"""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_GET_SIZE, PyByteArray_Resize
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from nltk_mbsp._native.learn.classic.class_counts cimport check_ids
from nltk_mbsp._native.learn.classic.trie cimport Trie

import numpy as np

cdef enum:
    PIECE_BYTES = 1 << 16


cdef class ByteBuffer:
    cdef bytearray data
    cdef Py_ssize_t size

    def __cinit__(self):
        self.data = bytearray()

    cdef int add(self, const void* item, Py_ssize_t size) except -1:
        if self.size + size > PyByteArray_GET_SIZE(self.data):
            PyByteArray_Resize(self.data, 3 * (self.size + size) // 2)
        memcpy(PyByteArray_AS_STRING(self.data) + self.size, item, size)
        self.size += size
        return 0

    cdef int add_text(self, bytes text) except -1:
        return self.add(<const char*>text, len(text))

    cdef int add_count(self, int32_t count) except -1:
        cdef char digits[12]
        cdef int start = 12
        while count > 0 or start == 12:
            start -= 1
            digits[start] = c'0' + count % 10
            count //= 10
        return self.add(digits + start, 12 - start)

    cdef bytes flush(self):
        cdef Py_ssize_t size = self.size
        self.size = 0
        return PyByteArray_AS_STRING(self.data)[:size]

    cdef as_rows(self, int width):
        return np.frombuffer(self.data, np.int32, self.size // 4).reshape(-1, width)


def format_tree(
    Trie trie not None,
    const int32_t[::1] order not None,
    list labels not None,
    list values not None,
    bint hashed,
    bint on_leaves,
    bint on_all,
):
    """Yield the text in pieces. ``order`` has the nodes with siblings in the order of the file.

    The root always has its class counts.
    """
    check_ids(trie.arrays[0][1:], len(values), "values")
    if len(labels) != trie.class_counts.n_labels or not np.array_equal(
        np.sort(order), np.arange(trie.class_counts.n_groups)
    ):
        raise ValueError("the labels or the order do not fit the tree")
    cdef ByteBuffer out = ByteBuffer()
    cdef int32_t i, node = 0, depth = 0
    cdef bint first, is_leaf
    # For each open node, that node and the index of its next child.
    cdef int32_t[:, ::1] path = np.empty((trie.class_counts.n_groups, 2), np.int32)
    while True:
        is_leaf = trie.children[node] == trie.children[node + 1]
        out.add_text(b"(")
        out.add_text(<bytes?>labels[trie.defaults[node]])
        out.add(b" ", not hashed)
        if on_all or not depth or (on_leaves and is_leaf):
            for i in range(trie.class_counts.starts[node], trie.class_counts.starts[node + 1]):
                out.add_text(b"{ " if i == trie.class_counts.starts[node] else b", ")
                out.add_text(<bytes?>labels[trie.class_counts.labels[i]])
                out.add_text(b" ")
                out.add_count(trie.class_counts.counts[i])
            out.add_text(b" }")
        path[depth, 0], path[depth, 1] = node, trie.children[node] + 1
        while path[depth, 1] > trie.children[path[depth, 0] + 1]:
            out.add_text(b")\n" if is_leaf else b"]\n)\n")
            depth, is_leaf = depth - 1, False
            if depth < 0:
                yield out.flush()
                return
        first, node = path[depth, 1] == trie.children[path[depth, 0]] + 1, order[path[depth, 1]]
        path[depth, 1] += 1
        out.add_text(b"[" if first else b",")
        out.add_text(<bytes?>values[trie.values[node]])
        # Below the root, TiMBL doubles the gap.
        out.add(b"  ", 0 if hashed else 1 + (depth > 0))
        depth += 1
        if out.size > PIECE_BYTES:
            yield out.flush()


cdef inline bint is_space(uint8_t char) noexcept:
    return char == c' ' or c'\t' <= char <= c'\r'


cdef class TreeScanner:
    """The zero after the last byte stops every scan."""

    cdef bytes data
    cdef const uint8_t* text
    cdef Py_ssize_t offset
    cdef bint hashed

    cdef uint8_t peek(self) noexcept:
        while is_space(self.text[self.offset]):
            self.offset += 1
        return self.text[self.offset]

    cdef bint accept(self, uint8_t char) noexcept:
        cdef bint is_next = self.peek() == char
        self.offset += is_next
        return is_next

    cdef bytes read_name(self):
        self.peek()
        cdef Py_ssize_t start = self.offset
        if self.hashed:
            while c'0' <= self.text[self.offset] <= c'9':
                self.offset += 1
        else:
            while self.offset < len(self.data) and not is_space(self.text[self.offset]):
                self.offset += 1
        self.require(self.offset > start)
        return self.text[start:self.offset]

    cdef int32_t read_count(self) except -1:
        cdef int64_t count = 0
        self.require(c'0' <= self.peek() <= c'9')
        while c'0' <= self.text[self.offset] <= c'9':
            count, self.offset = 10 * count + self.text[self.offset] - c'0', self.offset + 1
            if count >= 1 << 31:
                raise ValueError("the class counts are too large")
        return count

    cdef int require(self, bint condition) except -1:
        if not condition:
            rest = self.data[self.offset:self.offset + 20].decode("utf-8", "replace")
            raise ValueError(f"the tree is malformed at {rest!r}")
        return 0


def read_tree(bytes data not None, bint hashed, labels, list values not None):
    """Rows of (parent, depth, value, default) for nodes, and of (node, label, count) for cells.

    ``labels``, and each level's item of ``values``, give the number of a string as it is met.
    """
    cdef TreeScanner reader = TreeScanner()
    reader.data, reader.text, reader.hashed = data, data, hashed
    cdef ByteBuffer nodes = ByteBuffer(), cells = ByteBuffer()
    cdef int32_t[::1] path = np.full(len(values) + 2, -1, np.int32)
    cdef int32_t node[4]
    cdef int32_t cell[3]
    cdef int32_t n_nodes = 0, depth = 0, value = 0
    while True:
        reader.require(reader.accept(c'('))
        default = reader.read_name()
        if reader.accept(c'{'):
            while not (hashed and reader.accept(c'}')):
                cell[0], cell[1] = n_nodes, labels[reader.read_name()]
                cell[2] = reader.read_count()
                cells.add(cell, sizeof(cell))
                if not reader.accept(c','):
                    reader.require(reader.accept(c'}'))
                    break
        # The root's counts come first, since they give the order of the classes.
        node[:] = [path[depth], depth, value, labels[default]]
        nodes.add(node, sizeof(node))
        depth += 1
        path[depth], n_nodes = n_nodes, n_nodes + 1
        if not reader.accept(c'['):
            while True:
                reader.require(reader.accept(c')'))
                depth -= 1
                if not depth:
                    reader.require(not reader.peek() and reader.offset == len(data))
                    return nodes.as_rows(4), cells.as_rows(3)
                if reader.accept(c','):
                    break
                reader.require(reader.accept(c']'))
        if depth > len(values):
            raise ValueError("the tree is deeper than its features")
        value = values[depth - 1][reader.read_name()]
