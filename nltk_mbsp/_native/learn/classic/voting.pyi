from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.core.hashing import KeyTable
from nltk_mbsp._native.learn.classic.exact_search import InstanceTable
from nltk_mbsp._native.learn.classic.trie import Trie
from nltk_mbsp._native.learn.classic.value_distances import ValueStrings
from nltk_mbsp._native.learn.memory import Memory
from nltk_mbsp.learn.array_types import Ids, Keys, Shares

PREDICTION_DTYPE: np.dtype[np.void]

class Decay(IntEnum):
    EQUAL = ...
    INVERSE_DISTANCE = ...
    INVERSE_LINEAR = ...
    EXPONENTIAL = ...

def build_value_table(keys: Keys, features: Ids) -> KeyTable: ...

class Voter(Memory):
    def __init__(
        self,
        *,
        known: KeyTable,
        unknown: KeyTable,
        unseen_strings: ValueStrings,
        trie: Trie | None,
        rows: InstanceTable | None,
        order: Ids,
        weights: Shares,
        label_counts: NDArray[np.int64],
        tree_depth: int,
        deepest: bool,
        k: int,
        decay: Decay,
        alpha: float,
        beta: float,
        min_frequency: int,
        shortcut: bool,
        final: bool,
    ) -> None: ...
    def predict(self, keys: Keys) -> tuple[NDArray[Any], Shares]: ...
    def trace(
        self, keys: Keys
    ) -> tuple[Any, Shares, list[tuple[float, float, list[int], list[dict[int, int]]]]]: ...
