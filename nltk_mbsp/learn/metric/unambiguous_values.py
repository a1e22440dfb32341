"""Foci that settle a case alone, as *the* does for a tagger. Such cases need no search."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp.learn.array_types import Ids, Keys, NamedArrays

# A focus needs the examples in which a pure leaf may have this many exceptions, and may itself
# have only this share of a leaf's exceptions.
_EVIDENCE = 2
_STRICTNESS = 0.15


@dataclass(frozen=True)
class Settled:
    arrays: NamedArrays
    witnesses: NDArray[np.intp]  # one example of each focus, for ``explain``
    unsettled: NDArray[np.intp]  # the examples that the metric is learned from


def settle(foci: Keys, labels: Ids, purity: float) -> Settled:
    """At a purity of 0.98 a focus needs 100 examples, and 99.7% of one label. At 1 none does."""
    keys, focus_of, counts = np.unique(foci, return_inverse=True, return_counts=True)
    pairs = focus_of * (int(labels.max()) + 1) + labels
    _, firsts, agreeing = np.unique(pairs, return_index=True, return_counts=True)
    totals = counts[focus_of[firsts]]
    allowed = ((1 - purity) * totals).round(6)
    sure = (allowed >= _EVIDENCE) & (totals - agreeing <= _STRICTNESS * allowed)
    # Something must be left for the cases that have another focus.
    sure &= totals[sure].sum() <= 0.9 * len(foci)
    witnesses = firsts[sure]
    arrays: NamedArrays = {
        "settled_keys": foci[witnesses],
        "settled_labels": labels[witnesses],
        "settled_counts": agreeing[sure].astype(np.int32),
    }
    is_settled = np.zeros(len(keys), bool)
    is_settled[focus_of[witnesses]] = True
    return Settled(arrays, witnesses, np.flatnonzero(~is_settled[focus_of]))
