"""Intervals and paired tests, by resampling sentences.

A score is a ratio of sums, so a sentence is a row of two numbers: for F1, twice its correct chunks
and its gold plus guessed chunks; for accuracy, its correct tokens and its length.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp.scoring.report import Report, percent

Parts = NDArray[np.int64]

_DRAWS_AT_ONCE = 1 << 18


class Scored(Report):
    """A report with one main figure, which can be resampled and compared."""

    METRIC = "F1"

    @abstractmethod
    def parts(self) -> Parts:
        """Each sentence's part of the figure's numerator and denominator."""

    @abstractmethod
    def reference(self) -> object:
        """What the answers were scored against: two reports are comparable if this is equal."""

    @property
    def figure(self) -> float:
        return float(ratio(self.parts().sum(axis=0)))

    def interval(
        self, rounds: int = 1000, level: float = 0.95, seed: int = 0
    ) -> tuple[float, float]:
        """A bootstrap interval for the main figure."""
        return interval(self.parts(), rounds=rounds, level=level, seed=seed)

    def summary(self) -> str:
        low, high = map(percent, self.interval())
        name = self.METRIC[0].upper() + self.METRIC[1:]
        return f"{name} {percent(self.figure)} (95% interval {low} to {high})"


def per_sentence(items: Iterable[Any], sentences: int) -> NDArray[np.int64]:
    """How many of the items have each ``sentence``."""
    numbers = np.array([item.sentence for item in items], np.int64)
    return np.bincount(numbers, minlength=sentences).astype(np.int64)


def ratio(sums: Parts) -> NDArray[np.float64]:
    return np.asarray(sums[..., 0] / np.maximum(sums[..., 1], 1))


def interval(
    parts: Parts, baseline: Parts | None = None, *, rounds: int, level: float, seed: int
) -> tuple[float, float]:
    """The percentile bootstrap interval of a score, or of its lead over ``baseline``."""
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, got {level!r}")
    random, scores = np.random.default_rng(seed), []
    for size in _blocks(rounds, len(parts)):
        drawn = random.integers(max(len(parts), 1), size=(size, len(parts)))
        score = _resampled(parts, drawn)
        scores.append(score if baseline is None else score - _resampled(baseline, drawn))
    low, high = np.quantile(np.concatenate(scores), [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)


def p_value(first: Parts, second: Parts, *, rounds: int, seed: int) -> float:
    """Approximate randomisation, two-sided: swap the systems' answers on random sentences."""
    gaps = (second - first)[(first != second).any(axis=1)]
    one, other = first.sum(axis=0), second.sum(axis=0)
    observed = abs(ratio(one) - ratio(other)) - 1e-12  # a tie must survive rounding
    random, as_large = np.random.default_rng(seed), 0
    for size in _blocks(rounds, len(gaps)):
        moved = random.integers(2, size=(size, len(gaps))) @ gaps
        as_large += int((abs(ratio(one + moved) - ratio(other - moved)) >= observed).sum())
    return (as_large + 1) / (rounds + 1)


def _resampled(parts: Parts, drawn: Parts) -> NDArray[np.float64]:
    return ratio(np.stack([column.take(drawn).sum(axis=1) for column in parts.T], axis=1))


def _blocks(rounds: int, sentences: int) -> Iterator[int]:
    """Rounds in groups, which bounds memory."""
    if rounds < 1:
        raise ValueError(f"rounds must be at least 1, got {rounds!r}")
    step = max(_DRAWS_AT_ONCE // max(sentences, 1), 1)
    return (min(step, rounds - done) for done in range(0, rounds, step))
