"""Scores for lemmas, relations and anchors: two analyses of the same tokens, side by side."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from nltk.stem import WordNetLemmatizer

from nltk_mbsp import schemes
from nltk_mbsp.lang.en.tagsets import wordnet_lemma
from nltk_mbsp.scoring.alignment import check_words
from nltk_mbsp.scoring.metrics import Counts, Tally, counts_table
from nltk_mbsp.scoring.report import Table, counted, percent
from nltk_mbsp.scoring.significance import Parts, Scored, per_sentence
from nltk_mbsp.scoring.tokens import Answer, TokenReport
from nltk_mbsp.text import Columns, Sentence, columns_of
from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.parallel import spans_of

Analysis = Iterable[Sentence] | Columns

_WORD_CLASSES = {"NN": "nouns", "VB": "verbs", "JJ": "adjectives", "RB": "adverbs"}


def score_lemmas(guessed: Analysis, gold: Analysis, *, ignore_case: bool = True) -> TokenReport:
    """Accuracy of the lemmas, by the gold tag's word class. Missing gold lemmas are not scored."""
    guessed, gold = _lined_up(guessed, gold, "lemmas")
    tags = gold.tags or [""] * len(gold.words)
    columns = zip(gold.words, tags, gold.lemmas or [], guessed.lemmas or [])
    answers = [
        _lemma(_place(gold, at), *row, ignore_case) for at, row in enumerate(columns) if row[2]
    ]
    return TokenReport("Lemmas", answers, len(gold.ends))


def score_lemmatizer(
    lemmatizer: Any, triples: Iterable[Sequence[str]], *, ignore_case: bool = True
) -> TokenReport:
    """Score ``lemmatize(form, tag)``, or a stemmer's ``stem(form)``, on (form, tag, lemma)."""
    if isinstance(lemmatizer, type) or not any(
        hasattr(lemmatizer, m) for m in ("lemmatize", "stem")
    ):
        raise TypeError(
            f"expected an object with a lemmatize or stem method, got {lemmatizer!r:.80}; "
            "score_lemmas takes a parser's analysis"
        )
    answers, missing_count = [], 0
    for number, triple in enumerate(triples):
        if isinstance(triple, str) or len(triple) != 3 or not isinstance(triple[0], str):
            raise ValueError(f"item {number}: expected (form, tag, lemma), got {triple!r:.60}")
        form, tag, lemma = triple
        if lemma is None:
            missing_count += 1
            continue
        if isinstance(lemmatizer, WordNetLemmatizer):
            guess = wordnet_lemma(lemmatizer.lemmatize, form, tag)
        elif hasattr(lemmatizer, "lemmatize"):
            guess = lemmatizer.lemmatize(form, tag)
        else:
            guess = lemmatizer.stem(form)
        answers.append(_lemma((number, 0), form, tag, lemma, guess, ignore_case))
    if missing_count and not answers:
        raise ValueError("the gold triples have no lemmas to score; every lemma is None")
    return TokenReport("Lemmas", answers, len(answers) + missing_count)


def _lemma(
    place: tuple[int, int], word: str, tag: str, gold: str, guess: str, ignore_case: bool
) -> Answer:
    right = gold.casefold() == guess.casefold() if ignore_case else gold == guess
    group = _WORD_CLASSES.get(tag[:2], "other") if tag else None
    return Answer(*place, word, gold, guess, group, right)


class Link(NamedTuple):
    """A relation, by the positions in their sentence of the two chunks' last words."""

    sentence: int
    argument: int
    verb: int
    role: str


class RelationError(NamedTuple):
    kind: str  # missed or spurious
    link: Link
    argument: str
    verb: str


@dataclass(frozen=True, repr=False)
class RelationReport(Scored):
    """Precision and recall of each role that the gold data has."""

    words: list[list[str]]
    gold: frozenset[Link]
    guessed: frozenset[Link]
    ignored: dict[str, int]

    @cached_property
    def by_type(self) -> dict[str, Counts]:
        tally = Tally()
        tally.add(self.gold, self.guessed)
        return tally.by_type()

    @property
    def total(self) -> Counts:
        return Counts.total(self.by_type.values())

    @cached_property
    def errors(self) -> list[RelationError]:
        """In corpus order."""
        return [
            RelationError(
                "missed" if link in self.gold else "spurious",
                link,
                self.words[link.sentence][link.argument],
                self.words[link.sentence][link.verb],
            )
            for link in sorted(self.gold ^ self.guessed)
        ]

    def parts(self) -> Parts:
        right, gold, guessed = (
            per_sentence(some, len(self.words))
            for some in (self.gold & self.guessed, self.gold, self.guessed)
        )
        return np.stack([2 * right, gold + guessed], axis=1)

    def reference(self) -> object:
        return self.words, self.gold

    def blocks(self) -> list[str | Table]:
        ignored = ", ".join(f"{count:,} {role}" for role, count in self.ignored.items())
        return [
            f"Relations in {counted(len(self.words), 'sentence')}, matched by head word",
            counts_table("role", self.by_type),
            self.summary(),
            *([f"Guessed but not scored: {ignored}"] if ignored else []),
        ]

    def to_dict(self) -> dict[str, Any]:
        return self.total.to_dict() | {
            "interval": list(self.interval()),
            "sentences": len(self.words),
            "by_type": {role: counts.to_dict() for role, counts in self.by_type.items()},
            "ignored": self.ignored,
        }


def score_relations(
    guessed: Analysis, gold: Analysis, *, roles: Iterable[str] | None = None
) -> RelationReport:
    """A relation is right if its role and the last words of its two chunks are."""
    if isinstance(roles, str):
        raise TypeError(f"roles must be a list: use [{roles!r}]")
    guessed, gold = _lined_up(guessed, gold, "chunks", "relations")
    wanted, found = _links(gold), _links(guessed)
    scored = {link.role for link in wanted} if roles is None else set(roles)
    tally = Tally()
    tally.add([], (link for link in found if link.role not in scored))
    return RelationReport(
        [gold.words[start:stop] for start, stop in spans_of(gold.ends)],
        frozenset(link for link in wanted if link.role in scored),
        frozenset(link for link in found if link.role in scored),
        dict(sorted(tally.guessed.items())),
    )


def _links(columns: Columns) -> set[Link]:
    heads = _heads(columns)
    return {
        Link(*_place(columns, heads[argument]), _place(columns, heads[verb])[1], role)
        for argument, verb, role in columns.relations or []
    }


@dataclass(frozen=True, repr=False)
class AnchorReport(TokenReport):
    """Answers are the anchors' head words, grouped by the gold anchor's chunk type."""

    UNIT = "PNP"

    found: Counts  # the PNPs themselves

    def blocks(self) -> list[str | Table]:
        found = self.found
        return [
            *super().blocks()[:-1],
            "Scored only the correctly found PNPs that have a gold anchor",
            f"PNPs found: {found.correct:,} of {found.gold:,}, precision "
            f"{percent(found.precision)}, recall {percent(found.recall)}",
        ]

    def to_dict(self, errors: bool = False) -> dict[str, Any]:
        figures = super().to_dict(errors) | {"pnps": self.found.to_dict()}
        del figures["mistakes"]
        return figures


def score_anchors(guessed: Analysis, gold: Analysis) -> AnchorReport:
    """Of the PNPs found with the right extent, the share whose anchor has the right last word."""
    guessed, gold = _lined_up(guessed, gold, "chunks", "pnps")
    wanted, found = ({pnp[:2]: pnp[2] for pnp in side.pnps or []} for side in (gold, guessed))
    both = [extent for extent in wanted if extent in found]
    gold_heads, guessed_heads, answers = _heads(gold), _heads(guessed), []
    for extent in both:
        anchor, guess = wanted[extent], found[extent]
        if anchor >= 0:
            head, guessed_head = gold_heads[anchor], guessed_heads[guess] if guess >= 0 else None
            answers.append(
                Answer(
                    *_place(gold, extent[0]),
                    " ".join(gold.words[slice(*extent)]),
                    gold.words[head],
                    "" if guessed_head is None else gold.words[guessed_head],
                    (gold.chunks or [])[anchor][2:] or "O",
                    head == guessed_head,
                )
            )
    counts = Counts(len(wanted), len(found), len(both))
    return AnchorReport("Anchors", answers, len(gold.ends), counts)


def _heads(columns: Columns) -> list[int]:
    """For the first token of a chunk, its last token; for any other token, itself."""
    heads = list(range(len(columns.words)))
    for first, end in spans_of(columns.ends):
        for start, stop, _ in schemes.spans((columns.chunks or [])[first:end]):
            heads[first + start] = first + stop - 1
    return heads


def _place(columns: Columns, token: int) -> tuple[int, int]:
    sentence = bisect_right(columns.ends, token)
    return sentence, token - (columns.ends[sentence - 1] if sentence else 0)


def _lined_up(guess: Analysis, truth: Analysis, *needed: str) -> tuple[Columns, Columns]:
    for given in guess, truth:
        if isinstance(given, str) or not isinstance(given, Iterable | Columns):
            raise TypeError(
                f"expected parsed sentences, as analyze_sents gives them; got {given!r:.80}"
            )
    guessed, gold = (x if isinstance(x, Columns) else columns_of(x) for x in (guess, truth))
    for side, columns in (("guessed", guessed), ("gold", gold)):
        for name in needed:
            if getattr(columns, name) is None:
                raise ValueError(f"the {side} sentences have no {name} to score")
    if len(guessed.ends) != len(gold.ends):
        raise ValueError(
            f"{len(guessed.ends)} sentences are guessed, but {len(gold.ends)} are gold"
        )
    for number, (start, stop, end) in enumerate(zip([0, *gold.ends], gold.ends, guessed.ends)):
        check_words(number, guessed.words[start:end], gold.words[start:stop])
    return guessed, gold
