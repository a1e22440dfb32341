"""What a learner is given, and what its trained model offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nltk_mbsp._native.learn.memory import Memory
from nltk_mbsp.learn.array_types import Ids, Keys
from nltk_mbsp.learn.serialization import Saved

FOLDS = 40

# Given a feature's position, the string behind each of its keys. It is slow.
Values = Callable[[int], dict[int, str]]


def folds_of(n_groups: int) -> Ids:
    """The fold of each sentence. Folds are contiguous, so that a document's words stay in one."""
    return (np.arange(n_groups) * FOLDS // max(n_groups, 1)).astype(np.int32)


@dataclass(frozen=True)
class Examples:
    """A row of ``keys`` for each example. Labels count up in order of first appearance."""

    keys: Keys
    labels: Ids
    label_names: Sequence[str]
    folds: Ids
    values: Values
    # Where features were counted out of fold: the keys that the examples have if they come again.
    again: Callable[[], Keys] | None = None


class Match(NamedTuple):
    """A stored example near a case, with its share of the vote."""

    example: int
    label: int
    distance: float
    vote: float


class Model(ABC):
    """What a learner has learned. It never changes, so threads and stages can share it."""

    memory: Memory
    n_stored: int
    # Set by a model that must see the strings of unknown values, as edit distance does.
    needs_values = False

    def memory_for(self, values: Values) -> Memory:
        """With ``needs_values``, the memory for one batch of cases, whose strings these are."""
        return self.memory

    @abstractmethod
    def neighbours(self, keys: Keys, values: Values) -> tuple[list[Match], str]:
        """The stored examples that decide one case, nearest first, and how, in a few words."""

    @abstractmethod
    def feature_weights(self, keys: Keys) -> list[float]:
        """How much each feature matters to one case."""

    @abstractmethod
    def saved(self) -> Saved:
        """The header's ``learner`` is the name of the class in ``nltk_mbsp.learn`` that made it."""

    def save_in_canonical_order(self) -> tuple[Saved, Ids]:
        """Return ``saved`` with its examples in an order that does not follow the training text.

        The second item has, for each example of the result, its index in this model.
        """
        return self.saved(), np.arange(self.n_stored, dtype=np.int32)


class Learner(ABC):
    """The settings of a learning algorithm. Training leaves it unchanged."""

    @abstractmethod
    def fit(self, examples: Examples, threads: int | None = None) -> tuple[Model, Ids]:
        """The model, and for each example that it stores, that example's place in ``examples``."""

    @classmethod
    @abstractmethod
    def restore(cls, saved: Saved) -> Model:
        """Undo ``Model.saved``. Raises ValueError on anything that native code could misread."""
