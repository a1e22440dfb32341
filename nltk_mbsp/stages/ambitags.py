"""Ambitags: the labels that each word had in training, as columns for features."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nltk_mbsp._native.core.interning import InternedColumn, intern_column
from nltk_mbsp._native.core.string_views import FORMS, apply_view
from nltk_mbsp.learn.base import folds_of
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.learn.word_classes import Lexicon, lowered
from nltk_mbsp.utils.parallel import spans_of

COLUMNS = ("ambitag", "caseless_ambitag")

_MOST_LABELS = 3
_LEAST_SHARE = 0.05
_SHAPE = FORMS["shape"]

Counts = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Ambitags:
    """``ambitag`` falls back on ``caseless_ambitag``, and then on ``?`` and the word's shape."""

    exact: Lexicon
    caseless: Lexicon

    @classmethod
    def train(
        cls, words: list[str], labels: list[str], ends: Sequence[int]
    ) -> tuple["Ambitags", list[InternedColumn]]:
        """Also gives the training words' columns, each counted outside the word's own fold."""
        last_of_fold = np.flatnonzero(np.diff(folds_of(len(ends)), append=-1))
        fold_ends = [ends[sentence] for sentence in last_of_fold.tolist()]
        exact, own = _ambitags(words, labels, fold_ends)
        caseless, own_caseless = _ambitags(list(map(lowered, words)), labels, fold_ends)
        merged = [a or b for a, b in zip(own, own_caseless)]
        lexicons = cls(Lexicon.of(exact), Lexicon.of(caseless, lower=True))
        return lexicons, [intern_column(_with_shapes(merged, words)), intern_column(own_caseless)]

    def columns(self, words: InternedColumn) -> list[InternedColumn]:
        caseless = self.caseless.look_up(words.values)
        exact = _with_shapes(self.exact.look_up(words.values, caseless), words.values)
        return [words.with_values(exact), words.with_values(caseless)]

    def values(self) -> list[str]:
        return [*self.exact.values(), *self.caseless.values()]

    def saved(self) -> Saved:
        return Saved({}).with_parts(exact=self.exact.saved(), caseless=self.caseless.saved())

    @classmethod
    def restore(cls, saved: Saved) -> "Ambitags":
        return cls(Lexicon(saved.part("exact")), Lexicon(saved.part("caseless")))


def _with_shapes(ambitags: list[str], words: list[str]) -> list[str]:
    return [ambitag or "?" + apply_view(word, _SHAPE) for ambitag, word in zip(ambitags, words)]


def _ambitags(
    words: list[str], labels: list[str], fold_ends: list[int]
) -> tuple[dict[str, str], list[str]]:
    totals, column = _counts(words, labels), []
    for start, stop in spans_of(fold_ends):
        own = _counts(words[start:stop], labels[start:stop])
        outside = {word: _ambitag(totals[word], counts) for word, counts in own.items()}
        column += [outside[word] for word in words[start:stop]]
    return {word: _ambitag(counts, {}) for word, counts in totals.items()}, column


def _counts(words: list[str], labels: list[str]) -> Counts:
    counts: Counts = defaultdict(dict)
    for (word, label), count in Counter(zip(words, labels)).items():
        counts[word][label] = count
    return counts


def _ambitag(counts: dict[str, int], less: dict[str, int]) -> str:
    left = sorted((less.get(label, 0) - count, label) for label, count in counts.items())
    least = _LEAST_SHARE * sum(count for count, _ in left)
    return "|".join(label for count, label in left[:_MOST_LABELS] if 0 > count <= least)
