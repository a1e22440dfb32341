"""The job and the report of conlleval, the scorer of the CoNLL shared tasks."""

import re
from dataclasses import dataclass
from operator import eq
from typing import Any

from nltk_mbsp import schemes
from nltk_mbsp.schemes import Span
from nltk_mbsp.scoring.metrics import Counts, Tally, share
from nltk_mbsp.text.column_files.reader import ColumnFile

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


@dataclass(frozen=True)
class ConllReport:
    """Unlike ``ChunkReport``, it scores every type, and its accuracy is of labels as written."""

    by_type: dict[str, Counts]
    tokens: int
    accuracy: float
    strict: str | None

    @property
    def total(self) -> Counts:
        return Counts.total(self.by_type.values())

    def __str__(self) -> str:
        total = self.total
        accuracy = share(100 * round(self.accuracy * self.tokens), self.tokens)
        lines = [
            f"processed {self.tokens} tokens with {total.gold} phrases; "
            f"found: {total.guessed} phrases; correct: {total.correct}.",
            f"accuracy: {accuracy:6.2f}%; {_scores(total)}",
            *(
                f"{t:>17}: {_scores(counts)}  {counts.guessed}"
                for t, counts in self.by_type.items()
            ),
        ]
        return "\n".join(lines + self._notes(""))

    def to_latex(self) -> str:
        lines = [
            r"        & Precision &  Recall  & F$_{\beta=1}$ \\\hline",
            *(_latex_row(kind, counts) for kind, counts in self.by_type.items()),
        ]
        lines[-1] += r"\hline"
        return "\n".join(
            [*lines, _latex_row("Overall", self.total) + r"\hline", *self._notes("% ")]
        )

    def to_dict(self) -> dict[str, Any]:
        by_type = {kind: counts.to_dict() for kind, counts in self.by_type.items()}
        return self.total.to_dict() | vars(self) | {"by_type": by_type}

    def _notes(self, mark: str) -> list[str]:
        note = f"{mark}strict: only chunks that are well formed in {self.strict} are counted"
        return [note] if self.strict else []


def label_pairs(
    file: ColumnFile, *, raw: bool = False, outside: str = "O"
) -> tuple[list[list[str]], list[list[str]]]:
    """Return each sentence's guessed and gold labels: by default, the last two columns.

    With ``raw``, labels have no prefixes, and each token is a chunk.
    """
    sides = []
    for index in file.layout.find_scored_columns():
        labels = ["O" if label == outside else label for label in file.table.get_values(index)]
        if raw:
            labels = [label if label == "O" else f"B-{label}" for label in labels]
        sides.append(file.table.group_sentences(file.check_labels(labels, index)))
    return sides[1], sides[0]


def score_labels(
    guessed: list[list[str]], gold: list[list[str]], *, strict: str | None = None
) -> ConllReport:
    """Score sentences of labels in any scheme, or ``strict``-ly in the scheme that it names."""
    if len(guessed) != len(gold):
        raise ValueError(f"{len(guessed)} sentences are guessed, but {len(gold)} are gold")
    tally, same = Tally(), 0
    for number, (guess, truth) in enumerate(zip(guessed, gold)):
        if isinstance(guess, str) or isinstance(truth, str):
            raise TypeError(f"expected a list of labels for each sentence, got {truth!r:.60}")
        if len(guess) != len(truth):
            raise ValueError(f"sentence {number}: {len(guess)} labels guessed, {len(truth)} gold")
        tally.add(chunks_of(truth, strict), chunks_of(guess, strict))
        same += sum(map(eq, guess, truth))
    tokens = sum(map(len, gold))
    return ConllReport(tally.by_type(), tokens, share(same, tokens), strict)


def chunks_of(labels: list[str], strict: str | None) -> list[Span]:
    return schemes.spans(labels) if strict is None else schemes.strict_spans(labels, strict)


def _compute_percentages(counts: Counts) -> tuple[float, float, float]:
    """Return precision, recall and F1 with conlleval's order of operations, so its rounding."""
    precision = share(100 * counts.correct, counts.guessed)
    recall = share(100 * counts.correct, counts.gold)
    return precision, recall, share(2 * precision * recall, precision + recall)


def _scores(counts: Counts) -> str:
    precision, recall, f_measure = _compute_percentages(counts)
    return f"precision: {precision:6.2f}%; recall: {recall:6.2f}%; FB1: {f_measure:6.2f}"


def _latex_row(name: str, counts: Counts) -> str:
    name = re.sub(r"[\\~^&%$#_{}]", lambda match: _LATEX.get(match[0], "\\" + match[0]), name)
    precision, recall, f_measure = _compute_percentages(counts)
    return rf"{name:<7} &  {precision:6.2f}\% & {recall:6.2f}\% & {f_measure:6.2f} \\"
