"""The feature values that say most about the label."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from nltk_mbsp.learn.array_types import Ids
from nltk_mbsp.learn.feature_batch import Cases

_KEPT = 1000


class Informative(NamedTuple):
    bits: float  # this value's part of its feature's information gain
    feature: int
    example: int  # the first that has this value
    label: int  # the one that this value favours most
    with_label: int
    total: int


def compute_information_gain(
    counts: Mapping[tuple[str, str], int], label_counts: Counter[str]
) -> float:
    """Return a sparse feature's information gain in bits.

    ``counts`` has the number of examples for each (value, label). The remaining examples of
    ``label_counts`` lack the feature, which counts as one more value.
    """
    value_counts, missing_counts = Counter[str](), label_counts.copy()
    for (value, label), count in counts.items():
        value_counts[value] += count
        missing_counts[label] -= count
    joint = _sum_count_logs([*counts.values(), *missing_counts.values()])
    by_value = _sum_count_logs([*value_counts.values(), missing_counts.total()])
    total = label_counts.total()
    gain = (joint - by_value - _sum_count_logs(label_counts.values())) / total + math.log2(total)
    return round(gain, 12)  # so that ties do not depend on the platform's logarithm


def _sum_count_logs(counts: Iterable[int]) -> float:
    return math.fsum(count * math.log2(count) for count in counts if count)


def most_informative(cases: Cases, labels: Ids) -> list[Informative]:
    prior = np.bincount(labels) / len(labels)
    found: list[Informative] = []
    for feature, column in enumerate(cases.keys.T):
        _, firsts, ids, totals = np.unique(column, True, True, True)
        pairs, counts = np.unique(ids * len(prior) + labels, return_counts=True)
        value, label = np.divmod(pairs, len(prior))
        parts = counts / len(labels) * np.log2(counts / totals[value] / prior[label])
        bits = np.bincount(value, parts).round(12)
        by_part = np.lexsort((-parts, value))
        favoured = by_part[np.searchsorted(value, np.arange(len(bits)))]
        best = np.argsort(-bits, kind="stable")[:_KEPT]
        columns = (bits, firsts, label[favoured], counts[favoured], totals)
        rows = zip(*(c[best].tolist() for c in columns))
        found += [Informative(row[0], feature, *row[1:]) for row in rows if row[0] > 0]
    return sorted(found, key=lambda one: -one.bits)[:_KEPT]
