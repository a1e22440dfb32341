"""Whether a stage's confidences mean what they say."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from nltk_mbsp.scoring.chunks import score_chunker
from nltk_mbsp.scoring.report import Report, Table, counted, percent
from nltk_mbsp.scoring.tokens import tagged_pairs


class Bin(NamedTuple):
    low: float
    high: float
    answers: int
    confidence: float
    accuracy: float


@dataclass(frozen=True, repr=False)
class Calibration(Report):
    unit: str
    answers: list[tuple[float, bool]]  # each confidence, and whether the answer was right
    bin_count: int = 10

    @property
    def bins(self) -> list[Bin]:
        """Equal ranges of confidence, leaving out the empty ones."""
        size = self.bin_count
        groups: list[list[tuple[float, bool]]] = [[] for _ in range(size)]
        for answer in self.answers:
            groups[min(int(answer[0] * size), size - 1)].append(answer)
        return [
            Bin(at / size, (at + 1) / size, len(group), *map(fmean, zip(*group)))
            for at, group in enumerate(groups)
            if group
        ]

    @property
    def error(self) -> float:
        """Expected calibration error: the mean gap between a bin's confidence and accuracy."""
        gaps = (abs(row.confidence - row.accuracy) * row.answers for row in self.bins)
        return sum(gaps) / max(len(self.answers), 1)

    @property
    def brier(self) -> float:
        return sum((c - right) ** 2 for c, right in self.answers) / max(len(self.answers), 1)

    def blocks(self) -> list[str | Table]:
        rows = [(f"{row.low:.0%} to {row.high:.0%}", *row[2:]) for row in self.bins]
        return [
            f"Confidence of {counted(len(self.answers), self.unit)}",
            Table(["range", f"{self.unit}s", "confidence", "right"], rows),
            f"Expected calibration error {percent(self.error)}%, Brier score {self.brier:.4f}",
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"error": self.error, "brier": self.brier, "bins": [b._asdict() for b in self.bins]}


def calibration(stage: Any, gold: Iterable[Any], bins: int = 10) -> Calibration:
    """Set the ``confidences`` of a tagger or a chunker against how often it is right."""
    if not hasattr(stage, "confidences"):
        raise TypeError(f"expected a memory-based tagger or chunker, got {stage!r:.80}")
    if bins < 1:
        raise ValueError(f"bins must be at least 1, got {bins!r}")
    answers = []
    if hasattr(stage, "parse"):
        for leaves, wanted, guessed in score_chunker(stage, gold).sentences():
            shares = {chunk[:3]: chunk[3] for chunk in stage.confidences(leaves)}
            right = set(wanted)
            answers += [(shares[chunk], chunk in right) for chunk in guessed]
        return Calibration("chunk", answers, bins)
    for number, sentence in enumerate(gold):
        pairs = tagged_pairs(number, "gold", sentence)
        words = [word for word, _ in pairs]
        hits = [guess[1] == pair[1] for guess, pair in zip(stage.tag(words), pairs)]
        answers += zip(stage.confidences(words), hits)
    return Calibration("tag", answers, bins)
