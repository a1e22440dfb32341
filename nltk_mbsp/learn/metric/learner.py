"""LearnedMetric's settings, and the steps of its training."""

import math
from dataclasses import dataclass

import numpy as np

from nltk_mbsp._native.simd.kernels import DIMENSIONS
from nltk_mbsp.learn.array_types import Floats, Ids, NamedArrays
from nltk_mbsp.learn.base import Examples, Learner, Model
from nltk_mbsp.learn.metric.class_distributions import describe
from nltk_mbsp.learn.metric.feature_tables import feature_tables
from nltk_mbsp.learn.metric.index_builder import Members, build_index, single_leaf
from nltk_mbsp.learn.metric.linear_projection import learn_projection, quantised
from nltk_mbsp.learn.metric.model import MetricModel
from nltk_mbsp.learn.metric.unambiguous_values import settle
from nltk_mbsp.learn.serialization import Saved

MOST_LABELS = 10_000
_SMALL = 20_000  # examples, below which search is exact
_REACH = 8  # temperatures, past which a neighbour has no vote
_LONGEST_REACH = 30_000  # the same in units of distance, which the kernels pack into 15 bits


@dataclass(frozen=True, kw_only=True)
class LearnedMetric(Learner):
    """k nearest neighbours in a small space that is learned from the examples.

    A neighbour's vote is ``exp(-distance / temperature)``. A search reads the nearest
    ``leaf_probes`` leaves of the nearest ``cell_probes`` cells, unless the first leaf is at least
    ``purity`` one label. A value is placed by the labels that it was seen with, and a frequent
    one also by a vector of its own, times ``own_weight``; one seen less than ``least_count`` times
    is forgotten. Settings left at None are chosen by the size of the training set.
    """

    k: int = 24
    dims: int = DIMENSIONS
    temperature: float | None = None
    own_weight: float = 0.3
    least_count: int = 1
    rate: float = 0.02
    steps: int | None = None
    exact: bool | None = None
    leaf_size: int = 96
    cell_probes: int = 2
    leaf_probes: int = 4
    purity: float = 0.98
    seed: int = 0

    def __post_init__(self) -> None:
        limits = {"k": (1, 10**6), "dims": (1, DIMENSIONS), "steps": (0, 10**7)}
        limits |= {"cell_probes": (1, 32), "leaf_probes": (1, 32), "seed": (0, 2**32 - 1)}
        limits |= {"least_count": (1, 10**6), "leaf_size": (8, 10**6)}
        for name, (least, most) in limits.items():
            value = getattr(self, name)
            if (name, value) != ("steps", None) and not (
                isinstance(value, int) and least <= value <= most
            ):
                raise ValueError(f"{name} must be an integer from {least} to {most}, got {value!r}")
        if self.temperature is not None and not 0 < self.temperature < math.inf:
            raise ValueError(f"temperature must be above 0, got {self.temperature!r}")
        if not 0 <= self.own_weight <= 10:
            raise ValueError(f"own_weight must be from 0 to 10, got {self.own_weight!r}")
        if not 0 < self.rate <= 1:
            raise ValueError(f"rate must be above 0 and at most 1, got {self.rate!r}")
        if not self.purity > 0.5:
            raise ValueError(f"purity must be above 0.5, got {self.purity!r}")

    def fit(self, examples: Examples, threads: int | None = None) -> tuple[Model, Ids]:
        n, n_labels = len(examples.labels), len(examples.label_names)
        if n_labels > MOST_LABELS:
            raise ValueError(f"{n_labels} labels are over LearnedMetric's limit of {MOST_LABELS}")
        small = n < _SMALL
        exact = small if self.exact is None else self.exact
        settled = settle(examples.keys[:, 0], examples.labels, 1 if small or exact else self.purity)
        source = settled.unsettled[examples.folds[settled.unsettled].argsort(kind="stable")]
        keys, labels, folds = examples.keys[source], examples.labels[source], examples.folds[source]

        described = describe(keys, labels, folds, self.own_weight, self.least_count, threads)
        cases = described.out_of_fold
        if small:
            cases = np.concatenate([cases, described.in_fold(keys)])
        steps = _steps_for(n) if self.steps is None else self.steps
        rng = np.random.RandomState(self.seed)  # its stream is the same in every NumPy
        matrix = learn_projection(
            described,
            labels,
            folds,
            spanning=cases,
            dims=self.dims,
            steps=steps,
            rate=self.rate,
            rng=rng,
        )
        points = described.matrix.project(cases, matrix)
        centre = points.mean(0, dtype=np.float64).astype(np.float32)
        points -= centre
        temperature = self.temperature or _temperature_for(n)
        unit = _unit_for(points, temperature)
        vectors = quantised(points[: len(labels)], unit)
        header = {"learner": "LearnedMetric", "unit": unit, "n_labels": n_labels, "k": self.k}
        header |= {"cell_probes": self.cell_probes, "leaf_probes": self.leaf_probes}
        arrays = feature_tables(described, matrix, centre, unit, self.least_count)
        arrays |= settled.arrays
        arrays["weights"] = _vote_weights(temperature / unit / unit)

        def model_of(index: NamedArrays, kept: Members) -> MetricModel:
            index.update(vectors=vectors[kept], labels=labels[kept].astype(np.uint16))
            return MetricModel(Saved(header, arrays | index))

        if small:
            # A small memory also holds each example as it will look if it comes again, so that
            # it then gets the label that it was trained with.
            vectorizer = model_of(*single_leaf(vectors[:1])).vectorizer
            again = examples.again()[source] if examples.again else keys
            vectors = np.concatenate([vectors, [vectorizer.locate_case(row)[0] for row in again]])
            labels, source = np.tile(labels, 2), np.tile(source, 2)
        if exact:
            index, kept = single_leaf(vectors)
        else:
            index, kept = build_index(
                vectors, labels, self.leaf_size, self.purity, self.seed, threads
            )
        return model_of(index, kept), np.concatenate(
            [source[kept], settled.witnesses], dtype=np.int32
        )

    @classmethod
    def restore(cls, saved: Saved) -> Model:
        return MetricModel(saved)


def _steps_for(n_examples: int) -> int:
    return max(200, min(1500, n_examples // 100))


def _temperature_for(n_examples: int) -> float:
    return 3.0 if n_examples < 3000 else 2.0 if n_examples < _SMALL else 0.7


def _unit_for(points: Floats, temperature: float) -> float:
    """The step of the int8 grid. One point in a hundred may be clipped to its edge."""
    extents = np.sort(np.abs(points[:: len(points) // 20_000 + 1]).max(1))
    widest = float(extents[len(extents) * 99 // 100])
    return max(widest / 127, math.sqrt(_REACH * temperature / _LONGEST_REACH))


def _vote_weights(temperature: float) -> Ids:
    """The vote at each distance past the nearest. Products, unlike ``exp``, round alike."""
    factors = np.full(int(_REACH * temperature) + 1, round(math.exp(-1 / temperature), 12))
    factors[0] = 1 << 20
    return factors.cumprod().clip(1).astype(np.int32)
