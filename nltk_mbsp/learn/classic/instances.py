"""Examples whose values are numbered, and their distinct rows in the order of a trie."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.learn.classic.class_counts import (
    ClassCounts,
    count_classes,
    encode_keys,
    sort_by_ids,
)
from nltk_mbsp.learn.array_types import Ids, Keys
from nltk_mbsp.learn.base import Examples, Values


@dataclass(frozen=True)
class Instances:
    """Values count up by feature, and then in order of first appearance."""

    columns: Ids  # for each feature, each example's value
    offsets: Ids  # each feature's first value, and then the number of values
    keys: Keys  # of the values
    labels: Ids
    counts: Ids  # how often each example occurred
    n_labels: int
    values: Values

    @classmethod
    def of(cls, examples: Examples) -> "Instances":
        columns = np.empty(examples.keys.shape[::-1], np.int32)
        keys = [encode_keys(examples.keys[:, f], column) for f, column in enumerate(columns)]
        return cls.numbered(
            columns, keys, examples.labels, len(examples.label_names), examples.values
        )

    def sort_values(self) -> "Instances":
        """Renumber each feature's values by key, so that their order is not the text's."""
        order = np.lexsort((self.keys, owners(self.offsets)))
        columns = order.argsort().astype(np.int32)[self.columns]
        return replace(self, columns=columns, keys=self.keys[order])

    @classmethod
    def numbered(
        cls, columns: Ids, keys: Sequence[Keys], labels: Ids, n_labels: int, values: Values
    ) -> "Instances":
        """Takes over ``columns``, in which each feature's values count from 0."""
        if not columns.size:
            raise ValueError("there is nothing to learn from; give examples with features")
        offsets = np.cumsum([0, *map(len, keys)], dtype=np.int32)
        columns += offsets[:-1, None]
        counts = np.ones(len(labels), np.int32)
        return cls(columns, offsets, np.concatenate(keys), labels, counts, n_labels, values)

    def strings(self, feature: int) -> list[str]:
        keys = self.keys[self.offsets[feature] : self.offsets[feature + 1]]
        return list(map(self.values(feature).__getitem__, keys.tolist()))

    def count_classes(self, groups: Ids, n_groups: int) -> tuple[ClassCounts, Ids]:
        return count_classes(groups, n_groups, self.labels, self.n_labels, self.counts)

    def rows(self, order: Ids) -> tuple[Ids, Ids]:
        """The columns of the sorted distinct rows on these features, and each example's row."""
        places = np.arange(len(self.labels), dtype=np.int32)
        for feature in order[::-1]:
            first, stop = self.offsets[feature : feature + 2]
            places = sort_by_ids(self.columns[feature] - first, stop - first, places)
        new = np.zeros(len(places), bool)
        for feature in order:
            new |= changes(self.columns[feature][places])
        row_of = np.empty_like(places)
        row_of[places] = new.cumsum(dtype=np.int32) - 1
        places = places[new]
        columns = np.empty((len(order), len(places)), np.int32)
        for column, feature in zip(columns, order):
            self.columns[feature].take(places, out=column)
        return columns, row_of


def changes(ids: Ids) -> NDArray[np.bool_]:
    """Where a run of equal ids starts."""
    return np.pad(ids[1:] != ids[:-1], (1, 0), constant_values=True)


def owners(starts: Ids) -> Ids:
    """For each item, the group that it lies in."""
    return np.arange(len(starts) - 1, dtype=np.int32).repeat(np.diff(starts))


def joined(tallies: Sequence[ClassCounts]) -> ClassCounts:
    starts, labels, counts = zip(*(part.arrays for part in tallies))
    sizes = np.concatenate([[0], *map(np.diff, starts)])
    return ClassCounts(
        sizes.cumsum(dtype=np.int32),
        np.concatenate(labels),
        np.concatenate(counts),
        tallies[0].n_labels,
    )
