"""What the training data says about each feature: its metric, weight, range and place."""

import re
from itertools import compress

import numpy as np

from nltk_mbsp._native.learn.classic.class_counts import count_classes
from nltk_mbsp._native.learn.classic.feature_statistics import ValueFrequencies
from nltk_mbsp.learn.array_types import Ids, Shares
from nltk_mbsp.learn.classic.instances import Instances, joined, owners
from nltk_mbsp.learn.classic.settings import IGNORED, NUMERIC, SPELLED, WHOLE, Settings
from nltk_mbsp.learn.classic.value_strings import no_spellings, spellings_of

_DECIMAL_COMMA_NUMBER = re.compile(r"[-+]?[0-9.]*,[0-9]+")


class Statistics:
    def __init__(self, instances: Instances, settings: Settings) -> None:
        self.instances, self.settings = instances, settings
        self.metrics = settings.metrics_of(len(instances.columns))
        self.active = np.array([metric != IGNORED for metric in self.metrics])
        self.sizes = np.diff(instances.offsets)
        self.spellings = no_spellings(len(instances.keys))
        if set(self.metrics) & set(SPELLED):
            strings = []
            for feature, metric in enumerate(self.metrics):
                size = self.sizes[feature]
                strings += instances.strings(feature) if metric in SPELLED else [""] * size
            self.spellings = spellings_of(strings)
        tallies = [
            instances.count_classes(column - first, size)[0]
            for column, first, size in zip(instances.columns, instances.offsets, self.sizes)
        ]
        self.frequencies = ValueFrequencies(joined(tallies), instances.offsets)
        self.numeric = [f for f, metric in enumerate(self.metrics) if metric in NUMERIC]
        self.numeric = [feature for feature in self.numeric if self._has_range(feature)]

    def add(self, example: int, count: int, *, describe: bool = True) -> None:
        """Count an example again, or less."""
        values, label = self.instances.columns[:, example], self.instances.labels[example]
        self.frequencies.add(values, label, count, describe)

    def weights(self, name: str | None = None) -> Shares:
        """By the settings' weighting, unless another is named."""
        weighting = name or self.settings.weighting
        if not isinstance(weighting, str):
            if len(weighting) != len(self.metrics):
                raise ValueError(
                    f"{len(weighting)} weights do not fit {len(self.metrics)} features"
                )
            weights = np.array(weighting, float)
        elif weighting == "nw":
            weights = np.ones(len(self.metrics))
        elif weighting in ("ig", "gr"):
            weights = self._binned().compute_gains()[int(weighting == "gr")]
        else:
            weights = self._binned().compute_variances()[int(weighting == "sv")]
        return np.where(self.active, weights, 0.0)

    def ranges(self) -> Shares:
        """The least and the greatest number of each feature; zeroes if it is not numeric."""
        ranges = np.zeros((len(self.metrics), 2))
        for feature in self.numeric:
            values = self._values(feature)
            numbers = self.spellings.arrays[2][values][self.frequencies.value_counts[values] > 0]
            if len(numbers):
                ranges[feature] = numbers.min(), numbers.max()
        return ranges

    def order(self, by_weight: bool) -> Ids:
        """The features that count, in TiMBL's order."""
        if by_weight:
            return self._ranked(self.weights())
        named = isinstance(self.settings.weighting, str)
        return self._ranked(self.weights("gr" if named else None) / self.sizes)

    def search_order(self) -> Ids:
        """Heavy features end a search soon, and those with few values make thick branches."""
        return self._ranked(self.weights() / np.log2(self.sizes + 1))

    def _ranked(self, merit: Shares) -> Ids:
        order: Ids = (-merit).argsort(kind="stable").astype(np.int32)
        return order.compress(self.active[order])

    def _values(self, feature: int) -> slice:
        return slice(*self.instances.offsets[feature : feature + 2])

    def _binned(self) -> ValueFrequencies:
        """The frequencies, with bins in the places of a numeric feature's first values."""
        if not self.numeric:
            return self.frequencies
        bin_of = np.arange(len(self.instances.keys), dtype=np.int32)
        for feature in self.numeric:
            values = self._values(feature)
            seen = values.start + np.flatnonzero(self.frequencies.value_counts[values])
            bins = np.arange(min(self.settings.bins, len(seen)))
            size, larger = divmod(len(seen), len(bins))
            ranked = seen[self.spellings.arrays[2][seen].argsort(kind="stable")]
            bin_of[ranked] = values.start + bins.repeat(size + (bins < larger))
        starts, labels, counts = self.frequencies.class_counts.arrays
        cells = count_classes(
            bin_of[owners(starts)], len(bin_of), labels, self.instances.n_labels, counts
        )
        return ValueFrequencies(cells[0], self.instances.offsets)

    def _has_range(self, feature: int) -> bool:
        """A feature that has none gets another metric than N."""
        numbers = self.spellings.arrays[2][self._values(feature)]
        if self.metrics[feature] in WHOLE:
            if np.isnan(numbers).any():
                word = self.instances.strings(feature)[np.isnan(numbers).argmax()]
                raise ValueError(
                    f"the metric {self.metrics[feature]} needs numbers, but feature number "
                    f"{feature + 1} has the value {word!r:.60}; give it the metric I"
                )
        elif not numbers.min() < numbers.max():
            self._check_symbolic(feature, np.isnan(numbers).tolist())
            fallback = self.settings.metric
            self.metrics[feature] = "O" if fallback in (*NUMERIC, IGNORED) else fallback
            return False
        return True

    def _check_symbolic(self, feature: int, is_symbol: list[bool]) -> None:
        """Raise ValueError if a numeric feature would lose the metric N to a few non-numbers."""
        symbols = list(compress(self.instances.strings(feature), is_symbol))
        word_count = sum(not _DECIMAL_COMMA_NUMBER.fullmatch(symbol) for symbol in symbols)
        if symbols and 2 * word_count <= len(is_symbol):
            raise ValueError(
                f"the metric N needs numbers such as 1.5, but feature number {feature + 1} has "
                f"the value {symbols[0]!r:.60}; correct it, or give that feature the metric O"
            )
