"""Conversion between NLTK's sentences and flat columns."""

from cpython.list cimport PyList_Append, PyList_GetSlice
from cpython.object cimport PyTypeObject
from cpython.type cimport PyType_IsSubtype


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)
    bint PyObject_IS_GC(object)
    object PyType_GenericAlloc(PyTypeObject*, Py_ssize_t)
    bint PyGC_Disable()
    bint PyGC_Enable()


cdef class CollectorPause:
    """Disables the garbage collector, which would otherwise traverse new objects many times.

    Hold the GIL throughout, so that no other code sees the pause.
    """

    cdef bint was_enabled

    def __enter__(self):
        self.was_enabled = PyGC_Disable()

    def __exit__(self, *error):
        if self.was_enabled:
            PyGC_Enable()


cdef object validate_sentence(sentence, str expected):
    if type(sentence) is list:
        return sentence
    if isinstance(sentence, (str, bytes)):
        raise TypeError(
            f"expected a list of {expected}, got the string {sentence!r:.60}; "
            f"split it with word_tokenize first"
        )
    if not hasattr(sentence, "__iter__") and not hasattr(sentence, "__getitem__"):
        raise TypeError(f"expected a list of {expected}, got {sentence!r:.60}")
    return sentence


def flatten_words(sentences):
    """Return all words in one list, and the index at which each sentence ends."""
    cdef list words = [], ends = []
    for sentence in sentences:
        words.extend(validate_sentence(sentence, "words"))
        ends.append(len(words))
    return words, ends


def flatten_tagged(sentences):
    """Return all (word, tag) tuples in one list, their words, their tags and the sentence ends."""
    cdef list pairs = [], words, tags, ends = []
    cdef Py_ssize_t i
    for sentence in sentences:
        pairs.extend(validate_sentence(sentence, "(word, tag) pairs"))
        ends.append(len(pairs))
    words, tags = pairs[:], pairs[:]
    for i in range(len(pairs)):
        pair = pairs[i]
        if type(pair) is not tuple or len(<tuple>pair) != 2:
            pair = pairs[i] = validate_pair(pair)
        words[i], tags[i] = (<tuple>pair)[0], (<tuple>pair)[1]
    return pairs, words, tags, ends


cdef tuple validate_pair(token):
    if hasattr(token, "leaves"):
        raise ValueError(
            f"expected (word, tag) pairs, got the chunk {token!s:.60}; pass the tree's leaves()"
        )
    if not isinstance(token, (tuple, list)) or len(token) != 2:
        fix = "tag the words with pos_tag first" if isinstance(token, str) else "give two items"
        raise ValueError(f"expected (word, tag) pairs, got {token!r:.60}; {fix}")
    return tuple(token)


def build_tagged_sentences(list words not None, list tags not None, ends):
    """Return a new list of (word, tag) tuples for each sentence."""
    cdef list pairs, sentences = []
    cdef Py_ssize_t i, start = 0, stop
    with CollectorPause():
        pairs = [make_pair(words[i], tags[i]) for i in range(min(len(words), len(tags)))]
        for stop in ends:
            sentences.append(PyList_GetSlice(pairs, start, stop))
            start = stop
    return sentences


cdef inline tuple make_pair(word, tag):
    cdef tuple pair = (word, tag)
    # A pair of strings cannot be in a cycle, so the collector need not track it.
    if not PyObject_IS_GC(word) and not PyObject_IS_GC(tag):
        PyObject_GC_UnTrack(<void*>pair)
    return pair


def build_chunk_trees(
    tree_class, list pairs not None, list labels not None, ends, dict chunk_types not None
):
    """Return a flat tree for each sentence, from IOB2 labels.

    ``chunk_types`` maps each chunk's label to its type. Like conlleval, this lets ``I-`` start a
    chunk.
    """
    if len(pairs) != len(labels):
        raise ValueError(f"{len(labels)} labels for {len(pairs)} tokens")
    with CollectorPause():
        return [
            build_chunk_tree(
                tree_class, pairs, labels, chunk_types, max(start, 0), min(stop, len(pairs))
            )
            for start, stop in zip([0, *ends], ends)
        ]


cdef object build_chunk_tree(
    tree_class, list pairs, list labels, dict chunk_types, Py_ssize_t i, Py_ssize_t stop
):
    cdef list tree = <list>allocate_tree(tree_class, "S"), chunk
    while i < stop:
        chunk_type = chunk_types.get(labels[i])
        if chunk_type is None:
            PyList_Append(tree, pairs[i])
            i += 1
            continue
        chunk = <list>allocate_tree(tree_class, chunk_type)
        PyList_Append(tree, chunk)
        while True:
            PyList_Append(chunk, pairs[i])
            i += 1
            if (
                i == stop or not (<str?>labels[i]).startswith("I")
                or chunk_types.get(labels[i]) != chunk_type
            ):
                break
    return <object>tree


cdef object allocate_tree(tree_class, label):
    """Return ``tree_class(label, [])`` without the cost of a Python call."""
    if not PyType_IsSubtype(<type?>tree_class, list):
        raise TypeError(f"a tree must be a list, but {tree_class!r} is none")
    tree = PyType_GenericAlloc(<PyTypeObject*>tree_class, 0)
    tree._label = label
    return tree
