"""Precision, recall and F, from counts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from nltk_mbsp.scoring.report import Table

# In a confusion table, the partner of a chunk that no chunk on the other side matches in extent.
NONE = "(none)"


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


@dataclass(frozen=True)
class Counts:
    gold: int
    guessed: int
    correct: int

    @classmethod
    def total(cls, some: Iterable["Counts"]) -> "Counts":
        rows = [(0, 0, 0), *((c.gold, c.guessed, c.correct) for c in some)]
        return cls(*map(sum, zip(*rows)))

    @property
    def precision(self) -> float:
        return share(self.correct, self.guessed)

    @property
    def recall(self) -> float:
        return share(self.correct, self.gold)

    @property
    def f_measure(self) -> float:
        return share(2 * self.correct, self.gold + self.guessed)

    def to_dict(self) -> dict[str, Any]:
        scores = {"precision": self.precision, "recall": self.recall, "f_measure": self.f_measure}
        return scores | asdict(self)


@dataclass
class Tally:
    """Running counts for each type."""

    gold: Counter[str] = field(default_factory=Counter)
    guessed: Counter[str] = field(default_factory=Counter)
    correct: Counter[str] = field(default_factory=Counter)

    def add(self, gold: Iterable[tuple[Any, ...]], guessed: Iterable[tuple[Any, ...]]) -> None:
        """Count items whose last part is their type."""
        wanted, found = set(gold), set(guessed)
        self.gold.update([item[-1] for item in wanted])
        self.guessed.update([item[-1] for item in found])
        self.correct.update([item[-1] for item in wanted & found])

    def by_type(self, types: Iterable[str] | None = None) -> dict[str, Counts]:
        types = self.gold | self.guessed if types is None else types
        return {t: Counts(self.gold[t], self.guessed[t], self.correct[t]) for t in sorted(types)}


def counts_table(heading: str, by_type: Mapping[str, Counts]) -> Table:
    rows = [*by_type.items(), ("all", Counts.total(by_type.values()))]
    return Table(
        [heading, "precision", "recall", "F1", "gold", "guessed", "correct"],
        [[name, *counts.to_dict().values()] for name, counts in rows],
    )


def confusion_table(confusion: Mapping[tuple[str, str], int]) -> Table:
    """Gold labels down, guesses across."""
    labels = confusion_labels(confusion)
    rows: list[list[str | int]] = [
        [gold, *(confusion.get((gold, guess)) or "." for guess in labels)] for gold in labels
    ]
    return Table(["gold \\ guessed", *labels], rows)


def confusion_labels(confusion: Mapping[tuple[str, str], int]) -> list[str]:
    return sorted({label for pair in confusion for label in pair}, key=lambda x: (x == NONE, x))
