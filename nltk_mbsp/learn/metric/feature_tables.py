"""Turning the projection into integer tables, whose rows sum to a case's point."""

import math

import numpy as np

from nltk_mbsp._native.simd.kernels import DIMENSIONS
from nltk_mbsp.learn.array_types import Floats, NamedArrays
from nltk_mbsp.learn.metric.class_distributions import Descriptions
from nltk_mbsp.learn.metric.linear_projection import quantised

# Sums are int16, in these fractions of the unit of points.
FRACTIONS = 32
_ROW_HASH = np.array([0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xC2B2AE3D27D4EB4F, 1], np.uint64)


def feature_tables(
    descriptions: Descriptions, matrix: Floats, centre: Floats, unit: float, least: int
) -> NamedArrays:
    table, fingerprints, rows, multipliers = [np.zeros((1, DIMENSIONS), np.int8)], [], [], []
    n_rows = 1
    for feature in descriptions.features:
        # Frequent values go first: they get their home slots, and their rows share cache lines.
        order = (-feature.counts).argsort(kind="stable")[: (feature.counts >= least).sum()]
        exact = descriptions.matrix.project(feature.rows[order, None], matrix)
        multiplier = max(1, math.ceil(float(np.abs(exact).max(initial=0)) * FRACTIONS / unit / 127))
        rounded = quantised(exact, multiplier * unit / FRACTIONS)
        words = rounded.view(np.uint64)
        hashes = ((words ^ (words >> np.uint64(29))) * _ROW_HASH).sum(1)
        _, firsts, inverse = np.unique(hashes, return_index=True, return_inverse=True)
        row_of = firsts.argsort().argsort()[inverse]
        by_row = row_of.argsort(kind="stable")  # runs of equal rows compress well
        table.append(rounded[np.sort(firsts)])
        fingerprints.append(feature.fingerprints[order][by_row])
        rows.append(row_of[by_row] + n_rows)
        multipliers.append(multiplier)
        n_rows += len(firsts)
    origin = np.rint(-centre / np.float32(unit) * FRACTIONS) + FRACTIONS // 2
    return {
        "value_counts": np.array([len(some) for some in fingerprints], np.int32),
        "marks": np.concatenate(fingerprints),
        "row_steps": np.diff(np.concatenate(rows), prepend=0).astype(np.int8),
        "table": np.concatenate(table),
        "multipliers": np.array(multipliers).astype(np.int16),
        "origin": origin.astype(np.int64).astype(np.int16),
    }
