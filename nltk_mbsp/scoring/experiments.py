"""Comparisons, cross-validation and learning curves, for chunkers and taggers alike."""

import random
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from nltk_mbsp.scoring import significance
from nltk_mbsp.scoring.chunks import score_chunker, score_trees
from nltk_mbsp.scoring.report import Report, Table, counted, percent
from nltk_mbsp.scoring.significance import Scored
from nltk_mbsp.scoring.tokens import score_tagger

# From training sentences to a chunker or a tagger.
Trainer = Callable[[list[Any]], Any]


class Difference(NamedTuple):
    """How far one system is ahead of another, with a 95% interval."""

    better: str
    worse: str
    lead: float
    low: float
    high: float
    p_value: float


@dataclass(frozen=True, repr=False)
class Comparison(Report):
    reports: dict[str, Scored]  # best first
    differences: list[Difference]
    rounds: int

    def p_value(self, one: str, other: str) -> float:
        return {frozenset(d[:2]): d.p_value for d in self.differences}[frozenset((one, other))]

    def blocks(self) -> list[str | Table]:
        differences = [(*d[:-1], f"{d.p_value:.4f}") for d in self.differences]
        return [
            _figures("system", self.reports),
            "Differences, with 95% intervals",
            Table(["better", "worse", "lead", "low", "high", "p"], differences, names=2),
            f"p: paired approximate randomisation, two-sided, {counted(self.rounds, 'round')}"
            + ("; not corrected for the number of pairs" if len(differences) > 1 else ""),
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "systems": {name: report.to_dict() for name, report in self.reports.items()},
            "differences": [difference._asdict() for difference in self.differences],
            "rounds": self.rounds,
        }


def compare(
    systems: Mapping[str, Any],
    gold: Iterable[Any] | None = None,
    *,
    rounds: int = 10_000,
    seed: int = 0,
    **options: Any,
) -> Comparison:
    """Score systems on the same sentences, and test each pair.

    A system is a chunker, a tagger, a list of guessed trees, or a finished report.
    """
    if not isinstance(systems, Mapping) or len(systems) < 2:
        raise ValueError("compare needs two or more named systems: {'regexp': a, 'memory': b}")
    if gold is None and not all(isinstance(system, Scored) for system in systems.values()):
        raise ValueError("compare needs the gold sentences, unless every system is a report")
    sentences = [] if gold is None else list(gold)
    reports = {name: _score(system, sentences, options) for name, system in systems.items()}
    first, *others = reports
    reference = reports[first].reference()
    for name in others:
        if reports[name].reference() != reference:
            raise ValueError(f"{first!r} and {name!r} were not scored against the same gold data")
    parts = {name: report.parts() for name, report in reports.items()}
    figures = {name: report.figure for name, report in reports.items()}
    ranked = sorted(reports, key=figures.__getitem__, reverse=True)
    differences = [
        Difference(
            better,
            worse,
            figures[better] - figures[worse],
            *significance.interval(parts[better], parts[worse], rounds=1000, level=0.95, seed=seed),
            significance.p_value(parts[better], parts[worse], rounds=rounds, seed=seed),
        )
        for better, worse in combinations(ranked, 2)
    ]
    return Comparison({name: reports[name] for name in ranked}, differences, rounds)


@dataclass(frozen=True, repr=False)
class CrossValidation(Report):
    folds: list[Scored]
    held_out: list[list[int]]  # each fold's sentences, by their number in the corpus

    @property
    def scores(self) -> list[float]:
        return [fold.figure for fold in self.folds]

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def stdev(self) -> float:
        return statistics.stdev(self.scores)

    def blocks(self) -> list[str | Table]:
        return [
            _figures("fold", {str(number): fold for number, fold in enumerate(self.folds)}),
            f"Mean {self.folds[0].METRIC} {percent(self.mean)}, "
            f"standard deviation {percent(self.stdev)}",
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"mean": self.mean, "stdev": self.stdev, "folds": [f.to_dict() for f in self.folds]}


def cross_validate(
    trainer: Trainer, gold: Iterable[Any], folds: int = 10, seed: int | None = 0, **options: Any
) -> CrossValidation:
    """Test on each fold after training on the rest. With no ``seed``, folds are runs of text."""
    sentences = list(gold)
    if not 2 <= folds <= len(sentences):
        raise ValueError(f"folds must be from 2 to the {len(sentences)} sentences, got {folds!r}")
    order = _order(len(sentences), seed)
    cuts = [len(order) * fold // folds for fold in range(folds + 1)]
    held_out = [sorted(order[start:stop]) for start, stop in pairwise(cuts)]
    reports = []
    for numbers in held_out:
        train = [sentences[n] for n in sorted(set(order).difference(numbers))]
        reports.append(_trial(trainer, train, [sentences[n] for n in numbers], options))
    return CrossValidation(reports, held_out)


@dataclass(frozen=True, repr=False)
class LearningCurve(Report):
    reports: dict[int, Scored]  # by the number of training sentences

    def blocks(self) -> list[str | Table]:
        return [
            _figures("trained on", {counted(n, "sentence"): r for n, r in self.reports.items()})
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"points": [{"size": n} | report.to_dict() for n, report in self.reports.items()]}


def learning_curve(
    trainer: Trainer,
    train: Iterable[Any],
    test: Iterable[Any],
    sizes: Sequence[int] | None = None,
    seed: int | None = 0,
    **options: Any,
) -> LearningCurve:
    """Train on growing samples, each holding the last: by default 1/32, 1/16, ... all of it."""
    sentences, gold = list(train), list(test)
    if sizes is None:
        sizes = [max(len(sentences) >> halvings, 1) for halvings in range(6)]
    if not sizes or not all(isinstance(n, int) and 1 <= n <= len(sentences) for n in sizes):
        raise ValueError(f"sizes must be from 1 to the {len(sentences)} sentences, got {sizes!r}")
    order = _order(len(sentences), seed)
    return LearningCurve(
        {
            size: _trial(trainer, [sentences[n] for n in sorted(order[:size])], gold, options)
            for size in sorted(set(sizes))
        }
    )


def _order(size: int, seed: int | None) -> list[int]:
    return list(range(size)) if seed is None else random.Random(seed).sample(range(size), size)


def _trial(trainer: Trainer, train: list[Any], gold: list[Any], options: dict[str, Any]) -> Scored:
    if not callable(trainer):
        raise TypeError(f"expected a trainer, such as the class of {trainer!r:.80}")
    system = trainer(train)
    report = _score(
        system, gold, options if hasattr(system, "parse") else {"train": train, **options}
    )
    if hasattr(report, "parser"):
        report.parser = None  # or every fold's model would stay in memory
    return report


def _score(system: Any, gold: list[Any], options: dict[str, Any]) -> Scored:
    if isinstance(system, Scored):
        return system
    if hasattr(system, "parse"):
        return score_chunker(system, gold, **options)
    if hasattr(system, "tag"):
        return score_tagger(system, gold, **options)
    if isinstance(system, Iterable):
        return score_trees(system, gold, **options)
    raise TypeError(f"expected a chunker, a tagger, trees or a report, got {system!r:.80}")


def _figures(heading: str, reports: Mapping[str, Scored]) -> Table:
    metric = next(iter(reports.values())).METRIC
    rows = [(str(name), report.figure, *report.interval()) for name, report in reports.items()]
    return Table([heading, metric, "95% low", "95% high"], rows)
