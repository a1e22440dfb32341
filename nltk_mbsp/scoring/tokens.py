"""Scores for one answer on each token: tags and lemmas."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from nltk_mbsp.scoring.alignment import check_words, in_step
from nltk_mbsp.scoring.metrics import Counts, Tally, confusion_table, share
from nltk_mbsp.scoring.report import Table, counted
from nltk_mbsp.scoring.significance import Parts, Scored, per_sentence
from nltk_mbsp.utils.locks import cached_property

_MISTAKES_SHOWN = 5


class Answer(NamedTuple):
    """What one token got, and should have got."""

    sentence: int
    position: int
    word: str
    gold: str
    guessed: str
    group: str | None
    right: bool


class Accuracy(NamedTuple):
    accuracy: float
    total: int
    correct: int


@dataclass(frozen=True, repr=False)
class TokenReport(Scored):
    """Accuracy over all tokens, and over groups such as known and unknown words."""

    METRIC = "accuracy"
    UNIT = "token"

    subject: str
    answers: list[Answer]
    sentences: int

    @cached_property
    def total(self) -> Accuracy:
        return _accuracy(len(self.answers), len(self.errors))

    def accuracy(self) -> float:
        return self.total.accuracy

    @cached_property
    def errors(self) -> list[Answer]:
        """In corpus order."""
        return [answer for answer in self.answers if not answer.right]

    @cached_property
    def by_group(self) -> dict[str, Accuracy]:
        sizes, wrong = (Counter(a.group for a in some) for some in (self.answers, self.errors))
        return {name: _accuracy(sizes[name], wrong[name]) for name in sorted(filter(None, sizes))}

    @cached_property
    def confusion(self) -> Counter[tuple[str, str]]:
        """Counts of (gold, guessed)."""
        return Counter((a.gold, a.gold if a.right else a.guessed) for a in self.answers)

    def confusion_table(self) -> Table:
        return confusion_table(self.confusion)

    @cached_property
    def by_type(self) -> dict[str, Counts]:
        """Precision and recall of each answer."""
        tally = Tally()
        for (gold, guessed), count in self.confusion.items():
            tally.gold[gold] += count
            tally.guessed[guessed] += count
            tally.correct[gold] += count * (gold == guessed)
        return tally.by_type()

    def parts(self) -> Parts:
        """Each sentence's right answers and all its answers."""
        sizes, wrong = (per_sentence(some, self.sentences) for some in (self.answers, self.errors))
        return np.stack([sizes - wrong, sizes], axis=1)

    def reference(self) -> object:
        return self.subject, self.sentences, [answer[:4] for answer in self.answers]

    def _mistakes(self) -> list[tuple[tuple[str, str], int]]:
        return Counter((error.gold, error.guessed) for error in self.errors).most_common()

    def blocks(self) -> list[str | Table]:
        rows = [(name, *row) for name, row in [*self.by_group.items(), ("all", self.total)]]
        shown = self._mistakes()[:_MISTAKES_SHOWN]
        mistakes = ", ".join(f"{count:,} {gold} as {guess}" for (gold, guess), count in shown)
        return [
            f"{self.subject} of {counted(len(self.answers), self.UNIT)}",
            Table(["group", "accuracy", f"{self.UNIT}s", "correct"], rows),
            self.summary(),
            f"Commonest errors: {mistakes or 'none'}",
        ]

    def to_dict(self, errors: bool = False) -> dict[str, Any]:
        """The figures, ready for JSON; with ``errors``, also every error."""
        figures = self.total._asdict() | {
            "interval": list(self.interval()),
            "sentences": self.sentences,
            "by_group": {name: row._asdict() for name, row in self.by_group.items()},
            "mistakes": [[*pair, count] for pair, count in self._mistakes()],
        }
        return figures | ({"errors": [error._asdict() for error in self.errors]} if errors else {})


def _accuracy(tokens: int, wrong: int) -> Accuracy:
    return Accuracy(share(tokens - wrong, tokens), tokens, tokens - wrong)


def score_tagger(
    tagger: Any,
    gold: Iterable[Iterable[tuple[str, str]]],
    *,
    train: Iterable[Iterable[Sequence[str]]] | None = None,
    known: Container[str] | None = None,
) -> TokenReport:
    """Score any NLTK tagger.

    Known and unknown words are scored apart, given the ``train`` sentences or the ``known`` words.
    """
    if isinstance(tagger, type) or not hasattr(tagger, "tag"):
        raise TypeError(f"expected a tagger, an object with a tag method, got {tagger!r:.80}")
    if train is not None:
        if known is not None:
            raise ValueError("give train or known, not both")
        known = {token[0] for sentence in train for token in sentence}
    truths = [tagged_pairs(number, "gold", sentence) for number, sentence in enumerate(gold)]
    inputs = [[word for word, _ in sentence] for sentence in truths]
    tagged = tagger.tag_sents(inputs) if hasattr(tagger, "tag_sents") else map(tagger.tag, inputs)
    answers = []
    for number, (output, truth) in enumerate(in_step(tagged, truths)):
        guess = tagged_pairs(number, "guessed", output)
        check_words(number, [word for word, _ in guess], [word for word, _ in truth])
        for at, ((word, tag), (_, guessed)) in enumerate(zip(truth, guess)):
            group = None if known is None else "known" if word in known else "unknown"
            answers.append(Answer(number, at, word, str(tag), str(guessed), group, tag == guessed))
    return TokenReport("Tags", answers, len(truths))


def tagged_pairs(number: int, side: str, sentence: Iterable[Any]) -> list[Any]:
    tokens = list(sentence)
    for token in tokens:
        if not isinstance(token, tuple | list) or len(token) != 2:
            raise ValueError(
                f"{side} sentence {number}: expected (word, tag) pairs, got {token!r:.60}; "
                "give a list of sentences"
            )
    return tokens
