"""NLTK's feature dicts as cases: a column for each feature name, and a string for each value."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from nltk_mbsp.learn.base import Learner
from nltk_mbsp.learn.classic.settings import NUMERIC, Settings
from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.learn.feature_templates import MOST_PARTS, Layout, Templates
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.stages.feature_selection import compute_information_gain
from nltk_mbsp.utils.locks import cached_property

FeatureSet = Mapping[Any, Any]

LAYOUT = Layout(("value",))
MISSING = "<none>"
_AS_NUMBER = {MISSING: "0", "<false>": "0", "<true>": "1"}


def literal(value: object) -> str:
    """A feature name or a label as text. A NumPy scalar counts as its Python value."""
    return repr(value.item() if isinstance(value, np.generic) else value)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, Real) and value != value):
        return MISSING
    if isinstance(value, bool | np.bool_):
        return "<true>" if value else "<false>"
    if _is_number(value):
        return str(int(value)) if value == int(value) else repr(float(value))
    # The order of a set differs from one process to the next.
    return repr(sorted(map(repr, value)) if isinstance(value, set | frozenset) else value)


def checked(featureset: object) -> FeatureSet:
    if not isinstance(featureset, Mapping):
        raise TypeError(f"expected a dict of features, got {featureset!r:.80}")
    return featureset


@dataclass(frozen=True)
class Columns:
    """``edges`` part a numeric feature into ranges, unless the learner has it ``measured``."""

    names: list[str]
    edges: list[list[float]]
    measured: list[bool]

    @classmethod
    def of(
        cls,
        featuresets: Sequence[FeatureSet],
        labels: Sequence[str],
        most: int,
        bins: int,
        learner: Learner,
    ) -> "Columns":
        """Keep the ``most`` names with the highest information gain.

        Names that only some featuresets have are sorted, unless ``learner`` assigns metrics or
        weights by index. The others keep their given order.
        """
        if not isinstance(most, int) or not 1 <= most <= MOST_PARTS:
            raise ValueError(f"max_features must be from 1 to {MOST_PARTS}, got {most!r}")
        counts = Counter(name for featureset in featuresets for name in featureset)
        kept = set(counts)
        if len(counts) > most:
            gains = _compute_information_gains(featuresets, labels, bins)
            kept = set(sorted(counts, key=lambda name: (-gains[name], -counts[name]))[:most])
        names = [name for name in counts if name in kept]
        if not names:
            raise ValueError("the training set has no features; give (dict, label) pairs")
        metrics = learner.metrics_of(len(names)) if isinstance(learner, Settings) else []
        has_weights = isinstance(learner, Settings) and not isinstance(learner.weighting, str)
        if len(set(metrics)) <= 1 and not has_weights:
            # The names of a bag of words, in order of first occurrence, spell the training text.
            optional = iter(sorted((x for x in names if counts[x] < len(featuresets)), key=literal))
            names = [next(optional) if counts[x] < len(featuresets) else x for x in names]
        values: dict[Any, list[Any]] = {name: [] for name in names}
        for featureset in featuresets:
            for name, value in featureset.items():
                if name in kept and not isinstance(value, str | bool):
                    values[name].append(value)
        measured = [metric in NUMERIC for metric in metrics] or [False] * len(names)
        edges = [[] if m else _edges(values[name], bins) for name, m in zip(names, measured)]
        return cls([literal(name) for name in names], edges, measured)

    @cached_property
    def templates(self) -> Templates:
        return Templates([f"value[{i}]" for i in range(len(self.names))], LAYOUT)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def _blank(self) -> list[str]:
        return [_AS_NUMBER[MISSING] if measured else MISSING for measured in self.measured]

    def values(self, featuresets: Sequence[FeatureSet]) -> list[str]:
        """Row after row. Names that training did not see are ignored."""
        width, edges, measured = len(self.names), self.edges, self.measured
        flat = self._blank * len(featuresets)
        positions: dict[Any, int] = {}
        for start, featureset in zip(range(0, len(flat), width), featuresets):
            for name, value in checked(featureset).items():
                if (at := positions.get(name)) is None:
                    at = positions[name] = self._positions.get(literal(name), -1)
                if at < 0:
                    continue
                if type(value) is not str:
                    ranged = edges[at] and _is_number(value)
                    value = _range(edges[at], value) if ranged else _text(value)
                    if measured[at]:
                        value = _AS_NUMBER.get(value, value)
                flat[start + at] = value
        return flat

    def cases(self, values: list[str]) -> Cases:
        width = len(self.names)
        starts = np.arange(0, len(values), width, dtype=np.int32)
        return Cases.at(self.templates, [values], np.stack([starts, starts + width, starts], 1))

    def saved(self) -> Saved:
        return Saved({"names": self.names, "edges": self.edges, "measured": self.measured})

    @classmethod
    def restore(cls, saved: Saved) -> "Columns":
        names = saved.strings("names")
        edges = [[float(edge) for edge in some] for some in saved.value("edges", list)]
        measured = [bool(one) for one in saved.value("measured", list)]
        if not len(names) == len(edges) == len(measured):
            raise ValueError("its features and their ranges differ in number")
        return cls(names, edges, measured)


def _compute_information_gains(
    featuresets: Sequence[FeatureSet], labels: Sequence[str], bins: int
) -> dict[Any, float]:
    """Return each name's information gain, in time linear in the values that are present."""
    observations: defaultdict[Any, list[tuple[Any, str]]] = defaultdict(list)
    for featureset, label in zip(featuresets, labels):
        for name, value in featureset.items():
            observations[name].append((value, label))
    label_counts, gains = Counter(labels), {}
    for name, pairs in observations.items():
        edges = _edges([value for value, _ in pairs if not isinstance(value, str | bool)], bins)
        counts = Counter(
            (_range(edges, value) if edges and _is_number(value) else _text(value), label)
            for value, label in pairs
        )
        gains[name] = compute_information_gain(
            {key: count for key, count in counts.items() if key[0] != MISSING}, label_counts
        )
    return gains


def _edges(values: list[Any], bins: int) -> list[float]:
    """Where each range but the first begins, so that all hold about as many examples."""
    numbers = sorted(float(value) for value in values if _is_number(value))
    if not bins or len(set(numbers)) <= bins:
        return []
    edges = {numbers[len(numbers) * i // bins] for i in range(1, bins)}
    # The least value may fill many ranges, as zero often does. It then gets one of its own.
    second = numbers[bisect_right(numbers, numbers[0])]
    return sorted({max(edge, second) for edge in edges})


def _range(edges: list[float], value: Any) -> str:
    at = bisect_right(edges, value)
    return f"[{edges[at - 1] if at else -math.inf}, {edges[at] if at < len(edges) else math.inf})"
