"""Growing the tree of defaults from sorted rows."""

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.learn.classic.class_counts import ClassCounts, count_classes
from nltk_mbsp._native.learn.classic.trie import Trie
from nltk_mbsp.learn.array_types import Ids
from nltk_mbsp.learn.classic.instances import changes, joined, owners


def grow_trie(
    columns: Ids, cells: ClassCounts, label_counts: NDArray[np.int64], *, pruned: bool
) -> tuple[Trie, Ids]:
    """A level for each column, and for each node a cell below it that has its default.

    Pruning drops the leaves that say what their parent says.
    """
    starts, labels, counts = cells.arrays
    rows, live = owners(starts), np.flatnonzero(counts).astype(np.int32)
    node_of = np.zeros(len(live), np.int32)
    values, parents = [np.zeros(1, np.int32)], [np.zeros(0, np.int32)]
    tallies, defaults, witnesses = [], [], []
    for depth in range(len(columns) + 1):
        level, firsts = count_classes(
            node_of, len(values[-1]), labels[live], cells.n_labels, counts[live]
        )
        best = best_cells(level, label_counts)
        tallies.append(level)
        defaults.append(level.arrays[1][best])
        witnesses.append(live[firsts[best]])
        if pruned:  # nothing below a node of one class would stay
            mixed = (np.diff(level.arrays[0]) > 1)[node_of]
            live, node_of = live[mixed], node_of[mixed]
        if depth == len(columns) or not len(live):
            break
        column = columns[depth][rows[live]]
        new = changes(column) | changes(node_of)
        values.append(column[new])
        parents.append(node_of[new])
        node_of = new.cumsum(dtype=np.int32) - 1

    kept = [np.full(len(level), not pruned) for level in values]
    kept[0][0] = True
    branching = [np.zeros(len(values[-1]), np.intp)]
    for depth in range(len(values) - 1, 0, -1):
        kept[depth] |= (branching[-1] > 0) | (
            defaults[depth] != defaults[depth - 1][parents[depth]]
        )
        above = parents[depth][kept[depth]]
        branching.append(np.bincount(above, minlength=len(values[depth - 1])))
    keep = np.concatenate(kept)
    trie = Trie(
        np.concatenate(values)[keep],
        np.pad(np.concatenate(branching[::-1])[keep], (1, 0)).cumsum(dtype=np.int32),
        np.concatenate(defaults)[keep],
        joined([_only(level, nodes) for level, nodes in zip(tallies, kept)]),
    )
    return trie, np.concatenate(witnesses)[keep]


def best_cells(cells: ClassCounts, label_counts: NDArray[np.int64]) -> NDArray[np.intp]:
    """Each group's fullest cell; among equals that of the most frequent label, then the first."""
    starts, labels, counts = cells.arrays
    rank = np.argsort(-label_counts, kind="stable").argsort()
    merit = counts.astype(np.int64) * cells.n_labels - rank[labels]
    return np.flatnonzero(merit == np.maximum.reduceat(merit, starts[:-1]).repeat(np.diff(starts)))


def _only(cells: ClassCounts, groups: NDArray[np.bool_]) -> ClassCounts:
    starts, labels, counts = cells.arrays
    sizes = np.diff(starts)
    kept = groups.repeat(sizes)
    starts = np.pad(sizes[groups], (1, 0)).cumsum(dtype=np.int32)
    return ClassCounts(starts, labels[kept], counts[kept], cells.n_labels)
