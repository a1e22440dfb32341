"""All features' descriptions, joined into one sparse matrix. See native/descriptions.pyx."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.learn.metric.class_distributions import DistributionEncoder
from nltk_mbsp._native.learn.metric.sparse_matrix import SparseMatrix
from nltk_mbsp.learn.array_types import Floats, Ids, Keys
from nltk_mbsp.utils.parallel import ordered_map

_SMOOTHING = 2.0
# A value seen this often also gets a vector of its own.
_COMMON = 20

_Rows = tuple[Ids, Ids, Floats]  # lengths, columns and weights


@dataclass(frozen=True)
class FeatureValues:
    fingerprints: NDArray[np.uint32]
    counts: NDArray[np.int64]
    rows: Ids


@dataclass(frozen=True)
class Descriptions:
    """An example is a row of ids, one for each feature, of the sparse rows that describe it."""

    matrix: SparseMatrix
    n_shared: int  # columns of class distributions; frequent values' own columns follow
    n_columns: int
    out_of_fold: Ids
    features: list[FeatureValues]

    def in_fold(self, keys: Keys) -> Ids:
        """Training examples as they look with their own counts."""
        fingerprints = (keys >> np.uint64(32)).astype(np.uint32)
        rows = [
            f.rows[f.fingerprints.searchsorted(column)]
            for f, column in zip(self.features, fingerprints.T)
        ]
        return np.stack(rows, 1)


def describe(
    keys: Keys, labels: Ids, folds: Ids, own_weight: float, least: int, threads: int | None
) -> Descriptions:
    prior = np.bincount(labels) / len(labels)
    n_features, width = keys.shape[1], len(prior) + 1

    def describe_one(feature: int) -> DistributionEncoder:
        common = max(_COMMON, least)
        return DistributionEncoder(
            keys[:, feature], labels, folds, prior, _SMOOTHING, least, common, own_weight
        )

    parts = list(ordered_map(describe_one, range(n_features), threads))
    n_shared, n_common = n_features * width, sum(one.n_common for one in parts)
    cases, features = np.empty(keys.shape, np.int32), []
    common: list[_Rows] = []
    rare: list[_Rows] = []
    first_common, first_rare = 0, n_common
    for feature in range(n_features):
        one = parts.pop(0)
        shifts = np.int32(first_common), np.int32(first_rare - one.n_common)
        cases[:, feature] = _shifted(one.example_row_ids, one.n_common, *shifts)
        features.append(
            FeatureValues(one.fingerprints, one.counts, _shifted(one.rows, one.n_common, *shifts))
        )
        own = np.int32(n_shared + first_common - width)
        columns = _shifted(one.columns, width, np.int32(feature * width), own)
        # Rounding hides the last bit of a logarithm, on which C libraries differ.
        weights = one.weights * np.float32(math.sqrt(round(one.gain_ratio, 5) + 1e-5))
        lengths, cut = np.diff(one.starts).astype(np.int32), one.starts[one.n_common]
        common.append((lengths[: one.n_common], columns[:cut], weights[:cut]))
        rare.append((lengths[one.n_common :], columns[cut:], weights[cut:]))
        first_common += one.n_common
        first_rare += len(lengths) - one.n_common
    # Sparse needs one entry past its last row.
    spare = np.zeros(1, np.int32), np.zeros(1, np.int32), np.zeros(1, np.float32)
    lengths, columns, weights = map(np.concatenate, zip(*common, *rare, spare))
    starts = np.concatenate([[0], lengths.cumsum(dtype=np.int64)])
    matrix = SparseMatrix(starts, columns, weights, n_common)
    return Descriptions(matrix, n_shared, n_shared + n_common, cases, features)


def _shifted(ids: Ids, cut: int, below: np.int32, above: np.int32) -> Ids:
    return ids + np.where(ids < cut, below, above)
