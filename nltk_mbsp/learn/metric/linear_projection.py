"""Learning the projection: principal components first, then neighbourhood components analysis.

Nothing here calls BLAS, whose results depend on the CPU and on its threads.
"""

import math

import numpy as np

from nltk_mbsp._native.learn.metric.linear_training import apply_adam_step, compute_nca_gradient
from nltk_mbsp._native.learn.metric.point_blocks import find_nearest_centres
from nltk_mbsp._native.learn.metric.sparse_matrix import allocate_rows
from nltk_mbsp.learn.array_types import Floats, Ids, Vectors
from nltk_mbsp.learn.metric.class_distributions import Descriptions
from nltk_mbsp.utils.progress import progress

_START_SCALE = 6
_BATCH = 512
_REGION = 4000
_REGROUPINGS = 8


def learn_projection(
    descriptions: Descriptions,
    labels: Ids,
    folds: Ids,
    *,
    spanning: Ids,
    dims: int,
    steps: int,
    rate: float,
    rng: "np.random.RandomState",
) -> Floats:
    """A matrix from description columns to points; the dimensions past ``dims`` stay zero.

    It starts from the principal components of the cases in ``spanning``.
    """
    sparse, cases = descriptions.matrix, descriptions.out_of_fold
    matrix = _principal_components(descriptions, spanning, dims, rng)
    matrix *= np.float32(_START_SCALE)
    gradient, mean, square = (allocate_rows(len(matrix)) for _ in range(3))
    regions, regroup_every = [np.arange(len(cases))], max(200, steps // _REGROUPINGS)
    region_of = np.zeros(len(cases), np.int32)
    mean_bias = square_bias = 1.0
    for step in progress(range(steps), "Learning the metric", unit="step"):
        if step % regroup_every == 0 and len(cases) >= 2 * _REGION:
            region_of = _regions(sparse.project(cases, matrix), rng)
            order = region_of.argsort(kind="stable")
            regions = np.split(order, np.bincount(region_of).cumsum())
        # A batch comes from one region, so that its members compete as neighbours.
        members = regions[region_of[rng.randint(len(cases))]]
        batch = np.sort(members[rng.permutation(len(members))[:_BATCH]])
        rows = cases[batch]
        moves = compute_nca_gradient(sparse.project(rows, matrix), labels[batch], folds[batch])
        sparse.add_transposed_product(rows, moves, gradient)
        mean_bias, square_bias = mean_bias * 0.9, square_bias * 0.999
        falling = rate * (1 - step / steps)
        unbiased = falling * math.sqrt(1 - square_bias) / (1 - mean_bias)
        apply_adam_step(matrix, gradient, mean, square, unbiased)
    return matrix


def quantised(points: Floats, unit: float) -> Vectors:
    steps: Floats = np.rint(points / np.float32(unit))
    return steps.clip(-127, 127).astype(np.int8)


def _regions(points: Floats, rng: "np.random.RandomState") -> Ids:
    points -= points.mean(0, dtype=np.float64).astype(np.float32)
    vectors = quantised(points, float(np.abs(points).max()) / 127 or 1)
    return find_nearest_centres(
        vectors, vectors[rng.randint(len(vectors), size=len(vectors) // _REGION)]
    )


def _principal_components(
    descriptions: Descriptions, cases: Ids, dims: int, rng: "np.random.RandomState"
) -> Floats:
    """By subspace iteration on a sample."""
    cases = cases[rng.permutation(len(cases))[:10_000]]
    matrix = allocate_rows(descriptions.n_columns)
    shared = slice(descriptions.n_shared)
    matrix[shared, :dims] = rng.random_sample((descriptions.n_shared, dims)) - 0.5
    for _ in range(8):
        points = descriptions.matrix.project(cases, matrix)
        points -= points.mean(0, dtype=np.float64).astype(np.float32)
        product = allocate_rows(len(matrix))
        descriptions.matrix.add_transposed_product(cases, points, product)
        matrix[shared] = _orthonormal(product[shared])
    return matrix


def _orthonormal(matrix: Floats) -> Floats:
    """Gram-Schmidt on the columns. A column that adds nothing new becomes zero."""
    vectors = np.ascontiguousarray(matrix.T, np.float64)
    negligible = 1e-6 * math.sqrt((vectors * vectors).sum())
    for i, vector in enumerate(vectors):
        length = math.sqrt((vector * vector).sum())
        vector *= 1 / length if length > negligible else 0
        vectors[i + 1 :] -= (vectors[i + 1 :] * vector).sum(1, keepdims=True) * vector
    return vectors.T.astype(np.float32)
