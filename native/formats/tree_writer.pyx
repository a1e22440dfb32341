# cython: boundscheck=True
"""Trees with each PNP under its anchor, and their text in brackets."""

from cpython.list cimport PyList_Append, PyList_Insert

from nltk_mbsp._native.core.sentence_outlines cimport Outline, ChunkSpan, build_outlines
from nltk_mbsp._native.core.sentence_batches cimport allocate_tree
from nltk_mbsp._native.formats.text_buffer cimport TextBuffer

from nltk_mbsp._native.core.sentence_batches import CollectorPause

cdef enum:
    # NLTK walks trees by recursion, so a PNP that would lie deeper than this stays under the root.
    MAX_DEPTH = 40
    MARGIN = 70  # that of Tree.pformat


def build_nested_trees(tree_class, columns, list tags not None, dict suffixes not None):
    """Return a tree for each sentence. ``suffixes`` has label suffixes by a chunk's first token."""
    with CollectorPause():
        return [
            _build_tree(tree_class, outline, columns.words, tags, suffixes)
            for outline in build_outlines(columns)
        ]


cdef object _build_leaf(tree_class, word, tag):
    if not tag:
        return word
    tree = allocate_tree(tree_class, tag)
    PyList_Append(tree, word)
    return tree


cdef object _build_tree(tree_class, Outline outline, list words, list tags, dict suffixes):
    cdef Py_ssize_t i, start, stop, anchor, offset = outline.start
    cdef list inside = [-1] * (outline.stop - offset), chunks = [None] * (outline.stop - offset)
    cdef dict fronted = {}
    cdef ChunkSpan chunk
    for number, (start, stop, _) in enumerate(outline.pnps):
        for i in range(start, stop):
            inside[i - offset] = number
    for chunk in outline.chunks:
        if chunk.chunk_type is not None:
            suffix = suffixes.get(chunk.start)
            node = allocate_tree(
                tree_class, chunk.chunk_type if suffix is None else chunk.chunk_type + suffix
            )
            chunks[chunk.start - offset] = node
            for i in range(chunk.start, chunk.stop):
                PyList_Append(node, _build_leaf(tree_class, words[i], tags[i]))
    cdef list phrases = [allocate_tree(tree_class, "PNP") for _ in outline.pnps]
    cdef list depths = _compute_depths(
        [-1 if x < 0 else inside[x - offset] for _, _, x in outline.pnps]
    )
    root = allocate_tree(tree_class, "S")
    for chunk in outline.chunks:
        node, i = chunks[chunk.start - offset], inside[chunk.start - offset]
        if node is None:
            node = _build_leaf(tree_class, words[chunk.start], tags[chunk.start])
        if i >= 0 and not len(phrases[i]):
            anchor = outline.pnps[i][2]
            if anchor < 0 or chunks[anchor - offset] is None or not depths[i]:
                PyList_Append(root, phrases[i])
            elif anchor < chunk.start:
                PyList_Append(chunks[anchor - offset], phrases[i])
            else:
                fronted[anchor] = fronted.get(anchor, -1) + 1
                PyList_Insert(chunks[anchor - offset], fronted[anchor], phrases[i])
        PyList_Append(root if i < 0 else phrases[i], node)
    return root


cdef list _compute_depths(list parents):
    """Return the number of anchors above each PNP, or 0 where a cycle or a long chain is cut."""
    cdef list depths = [None] * len(parents), path
    cdef Py_ssize_t first, number, depth
    for first in range(len(parents)):
        path, number = [], first
        while number >= 0 and depths[number] is None:
            path.append(number)
            depths[number] = -1  # marks the current path, to detect a cycle
            number = parents[number]
        depth = 0 if number < 0 else depths[number]
        for number in reversed(path):
            depth = (depth + 1) % MAX_DEPTH
            depths[number] = depth
    return depths


def format_trees(list trees not None):
    """Return what ``pformat`` gives for each tree, followed by a line end."""
    cdef TextBuffer out = TextBuffer()
    for tree in trees:
        _write(out, tree, 0, False)
        out.write(b"\n")
    return out.flush()


cdef int _write(TextBuffer out, node, Py_ssize_t indent, bint flat) except -1:
    if not isinstance(node, list):
        return out.add(node)
    flat = flat or _subtract_width(node, MARGIN - indent) > 0
    out.write(b"(%" if len(<list>node) else b"(% ", node._label)
    for child in <list>node:
        if not flat:
            out.write(b"\n")
        out.add_spaces(1 if flat else indent + 2)
        _write(out, child, indent + 2, flat)
    return out.write(b")")


cdef Py_ssize_t _subtract_width(node, Py_ssize_t available) except? -1:
    """Return ``available`` less the node's width on one line. Counting stops at 0."""
    if not isinstance(node, list):
        return available - len(node)
    available -= len(node._label) + 2 + (not len(<list>node))
    for child in <list>node:
        if available > 0:
            available = _subtract_width(child, available - 1)
    return available
