"""Building the index: two levels of k-means, with the pure leaves thinned."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.learn.metric.point_blocks import compute_group_means, find_nearest_centres
from nltk_mbsp._native.simd.kernels import MAX_CENTRE_COUNT
from nltk_mbsp.learn.array_types import Ids, NamedArrays, Vectors
from nltk_mbsp.utils.parallel import ordered_map

_CELLS = 64
_ROUNDS = 10
_KEPT_IN_PURE_LEAF = 8

Members = NDArray[np.intp]


@dataclass(frozen=True)
class _Leaf:
    members: Members
    pure_label: int = -1
    pure_count: int = 1


def single_leaf(vectors: Vectors) -> tuple[NamedArrays, Members]:
    """An index whose search is exact."""
    centre = np.zeros_like(vectors[:1])
    return _arrays(centre, [(centre, [_Leaf(np.arange(len(vectors)))])])


def build_index(
    vectors: Vectors, labels: Ids, leaf_size: int, purity: float, seed: int, threads: int | None
) -> tuple[NamedArrays, Members]:
    """The index's arrays, and the examples that it keeps, in its order."""
    n_cells = min(MAX_CENTRE_COUNT, max(_CELLS, int((len(vectors) / leaf_size) ** 0.5 // 8 * 8)))
    centres, cells = _k_means(vectors, min(n_cells, len(vectors) // (4 * leaf_size) + 1), seed)

    def split(cell: Members) -> tuple[Vectors, list[_Leaf]]:
        n_leaves = min(MAX_CENTRE_COUNT, len(cell) // leaf_size + 1)
        centres, leaves = _k_means(vectors[cell], n_leaves, seed)
        return centres, [_leaf(cell[leaf], labels, purity) for leaf in leaves]

    return _arrays(centres, list(ordered_map(split, cells, threads)))


def _k_means(vectors: Vectors, count: int, seed: int) -> tuple[Vectors, list[Members]]:
    """Centres and their members; no centre is without."""
    sample = vectors[np.random.RandomState(seed).permutation(len(vectors))[: 500 * count]]
    centres = sample[:count]
    for _ in range(_ROUNDS):
        centres = compute_group_means(sample, find_nearest_centres(sample, centres))
    nearest = find_nearest_centres(vectors, centres)
    sizes = np.bincount(nearest, minlength=len(centres))
    return centres[sizes > 0], np.split(
        nearest.argsort(kind="stable"), sizes[sizes > 0].cumsum()[:-1]
    )


def _leaf(members: Members, labels: Ids, purity: float) -> _Leaf:
    counts = np.bincount(labels[members])
    label = int(counts.argmax())
    if counts[label] < max(purity * len(members), _KEPT_IN_PURE_LEAF):
        return _Leaf(members)
    usual = members[labels[members] == label]
    kept = usual[np.arange(_KEPT_IN_PURE_LEAF) * len(usual) // _KEPT_IN_PURE_LEAF]
    return _Leaf(np.concatenate([members[labels[members] != label], kept]), label, len(usual))


def _arrays(
    centres: Vectors, cells: list[tuple[Vectors, list[_Leaf]]]
) -> tuple[NamedArrays, Members]:
    leaves = [leaf for _, some in cells for leaf in some]
    arrays: NamedArrays = {
        "cell_centres": centres,
        "cell_sizes": np.array([len(some) for _, some in cells], np.int32),
        "leaf_centres": np.concatenate([centres for centres, _ in cells]),
        "leaf_sizes": np.array([len(leaf.members) for leaf in leaves], np.int32),
        "pure_labels": np.array([leaf.pure_label for leaf in leaves], np.int32),
        "pure_counts": np.array([leaf.pure_count for leaf in leaves], np.int32),
    }
    return arrays, np.concatenate([leaf.members for leaf in leaves])
