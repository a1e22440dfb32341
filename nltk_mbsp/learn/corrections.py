"""The corrections of one classifier. native/corrections.pyx defines when one applies."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nltk_mbsp._native.learn.corrections import CorrectionIndex
from nltk_mbsp.learn.array_types import Ids, Keys
from nltk_mbsp.learn.explanation import Neighbour
from nltk_mbsp.utils.locks import cached_property


class CorrectionBatch(NamedTuple):
    """The corrections from one call of ``learn``, with one item for each corrected case."""

    keys: Keys
    labels: Ids
    predictions: Ids
    min_overlaps: Ids
    words: list[str]
    tags: list[str]


@dataclass(frozen=True)
class CorrectionSet:
    """An immutable set whose index is built on first use, so that adding a batch is cheap."""

    batches: tuple[CorrectionBatch, ...] = ()

    def with_batch(self, batch: CorrectionBatch) -> "CorrectionSet":
        return CorrectionSet((*self.batches, batch))

    @cached_property
    def index(self) -> CorrectionIndex:
        keys, labels, predictions, min_overlaps, *_ = zip(*self.batches)
        return CorrectionIndex(*map(np.concatenate, (keys, labels, predictions, min_overlaps)))

    def find_neighbour(self, keys: Keys, prediction: int, labels: list[str]) -> Neighbour | None:
        """Return the correction that decides a case, as a neighbour for ``explain``."""
        row = self.index.find_correction(keys, prediction) if self.batches else -1
        for batch in self.batches:
            if 0 <= row < len(batch.keys):
                distance = float((batch.keys[row] != keys).mean())
                label = labels[batch.labels[row]]
                return Neighbour(batch.words[row], batch.tags[row], label, distance, 1.0)
            row -= len(batch.keys)
        return None
