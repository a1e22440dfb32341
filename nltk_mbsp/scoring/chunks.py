"""Scores for chunkers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
from nltk.chunk.api import ChunkParserI
from nltk.chunk.util import ChunkScore
from nltk.parse.api import ParserI
from nltk.tree import ImmutableTree, Tree

from nltk_mbsp.schemes import Span
from nltk_mbsp.scoring.alignment import NESTED, Pair, check_words, in_step, read_side, words_of
from nltk_mbsp.scoring.error_analysis import KINDS, ChunkError, errors_of
from nltk_mbsp.scoring.metrics import NONE, Counts, Tally, confusion_table, counts_table, share
from nltk_mbsp.scoring.report import Table, counted, percent
from nltk_mbsp.scoring.significance import Parts, Scored
from nltk_mbsp.text.chunked_input import Chunked
from nltk_mbsp.utils.file_output import writing
from nltk_mbsp.utils.text_input import StrPath


class ChunkReport(Scored, ChunkScore):
    """A ``ChunkScore`` that knows more. A chunk is right if its extent and type are.

    It scores ``chunk_types``: by default, the types that the gold sentences have.
    """

    def __init__(self, *, chunk_types: Iterable[str] | None = None, nested: str | None = None):
        if isinstance(chunk_types, str):
            raise TypeError(f"chunk_types must be a list: use [{chunk_types!r}]")
        if nested not in (None, *NESTED):
            raise ValueError(f"nested must be None or one of {NESTED}, got {nested!r}")
        ChunkScore.__init__(self)
        self.parser: Any = None  # asked for the neighbours on the HTML page
        self._wanted = None if chunk_types is None else frozenset(chunk_types)
        self._nested = nested
        self._pairs: list[Pair] = []
        self._tokens = 0
        self._tally = Tally()
        self._slips = Counter[tuple[str | None, str | None]]()  # types at wrongly labelled tokens
        self._start_errors()

    def __getstate__(self) -> dict[str, Any]:
        """Neither the parser nor ChunkScore's unused pattern need be picklable."""
        return vars(self) | {"parser": None, "_chunk_label_rx": None}

    def score(self, correct: Chunked, guessed: Chunked) -> None:
        """Add a sentence."""
        self._add([self._pair(len(self._pairs), self._gold(len(self._pairs), correct), guessed)])

    def _gold(self, number: int, sentence: Chunked) -> tuple[list[Any], list[Span]]:
        return read_side(number, "gold", sentence, self._nested)

    def _pair(self, number: int, gold: tuple[list[Any], list[Span]], guess: Chunked) -> Pair:
        leaves, chunks = read_side(number, "guessed", guess, self._nested)
        if leaves != gold[0]:
            check_words(number, words_of(leaves), words_of(gold[0]))
        return Pair(*gold, chunks)

    def _add(self, pairs: list[Pair]) -> None:
        self._pairs += pairs
        self._tokens += sum(len(pair.leaves) for pair in pairs)
        right: list[Span] = []
        slips = []
        for _, gold, guessed in pairs:
            if gold == guessed:
                right += gold
                continue
            both = set(gold).intersection(guessed)
            right += both
            slips += _slips(
                [c for c in gold if c not in both], [c for c in guessed if c not in both]
            )
        self._slips.update(slips)
        self._tally.correct.update([chunk[2] for chunk in right])
        self._tally.gold.update([chunk[2] for pair in pairs for chunk in pair.gold])
        self._tally.guessed.update([chunk[2] for pair in pairs for chunk in pair.guessed])

    @property
    def chunk_types(self) -> list[str]:
        """The types that are scored."""
        return sorted(self._tally.gold if self._wanted is None else self._wanted)

    @property
    def ignored(self) -> dict[str, int]:
        """How many guessed chunks there are of each type that is not scored."""
        scored = self.chunk_types
        return {t: count for t, count in sorted(self._tally.guessed.items()) if t not in scored}

    @property
    def by_type(self) -> dict[str, Counts]:
        return self._tally.by_type(self.chunk_types)

    @property
    def total(self) -> Counts:
        return Counts.total(self.by_type.values())

    def sentences(self, start: int = 0) -> Iterator[Pair]:
        """Each sentence's leaves, and its gold and guessed chunks of the scored types."""
        types = set(self.chunk_types)
        if types.issuperset(self._tally.gold | self._tally.guessed):
            return iter(self._pairs[start:])
        return (
            Pair(leaves, *([chunk for chunk in side if chunk[2] in types] for side in sides))
            for leaves, *sides in self._pairs[start:]
        )

    def accuracy(self) -> float:
        """The share of tokens with the right IOB2 label."""
        types = set(self.chunk_types)
        wrong = sum(count for pair, count in self._slips.items() if not types.isdisjoint(pair))
        return share(self._tokens - wrong, self._tokens) if self._tokens else 1.0

    def precision(self) -> float:
        return self.total.precision

    def recall(self) -> float:
        return self.total.recall

    def __len__(self) -> int:
        return self.total.gold

    def _updateMeasures(self) -> None:
        """The counts are always up to date."""

    def correct(self) -> list[ImmutableTree]:
        """The gold chunks, in corpus order."""
        return self._trees("gold")

    def guessed(self) -> list[ImmutableTree]:
        return self._trees("guessed")

    def missed(self) -> list[ImmutableTree]:
        return self._trees("gold", but="guessed")

    def incorrect(self) -> list[ImmutableTree]:
        return self._trees("guessed", but="gold")

    def _trees(self, side: str, but: str | None = None) -> list[ImmutableTree]:
        return [
            ImmutableTree(kind, [_hashable(leaf) for leaf in pair.leaves[start:stop]])
            for pair in self.sentences()
            for start, stop, kind in sorted(
                set(getattr(pair, side)).difference(getattr(pair, but) if but else ())
            )
        ]

    def _start_errors(self) -> None:
        self._errors: list[ChunkError] = []
        self._errors_types, self._errors_done = self.chunk_types, 0

    @property
    def errors(self) -> list[ChunkError]:
        """In corpus order."""
        if self._errors_types != self.chunk_types:
            self._start_errors()
        done, self._errors_done = self._errors_done, len(self._pairs)
        for number, (leaves, gold, guessed) in enumerate(self.sentences(done), done):
            if gold != guessed:
                self._errors += errors_of(number, words_of(leaves), gold, guessed)
        return self._errors

    @property
    def error_counts(self) -> dict[str, int]:
        counts = Counter(error.kind for error in self.errors)
        return {kind: counts[kind] for kind in KINDS}

    @property
    def confusion(self) -> Counter[tuple[str, str]]:
        """Counts of (gold type, guessed type) over chunks of equal extent; else of ``(none)``."""
        counts = Counter({(t, t): c.correct for t, c in self.by_type.items() if c.correct})
        for error in self.errors:
            guessed = {chunk[:2]: chunk[2] for chunk in error.guessed}
            counts.update([(chunk[2], guessed.pop(chunk[:2], NONE)) for chunk in error.gold])
            counts.update((NONE, kind) for kind in guessed.values())
        return counts

    def confusion_table(self) -> Table:
        return confusion_table(self.confusion)

    def parts(self) -> Parts:
        """Each sentence's part of F1's numerator and denominator."""
        rows = [
            (
                2 * len(gold if gold == guessed else set(gold).intersection(guessed)),
                len(gold) + len(guessed),
            )
            for _, gold, guessed in self.sentences()
        ]
        return np.array(rows, np.int64).reshape(-1, 2)

    def reference(self) -> object:
        return [(words_of(pair.leaves), pair.gold) for pair in self.sentences()]

    def blocks(self) -> list[str | Table]:
        errors = ", ".join(f"{n:,} {kind}" for kind, n in self.error_counts.items() if n)
        which = "in the gold data" if self._wanted is None else "asked for"
        blocks: list[str | Table] = [
            f"Chunks in {counted(len(self._pairs), 'sentence')}, {counted(self._tokens, 'token')}",
            counts_table("type", self.by_type),
            f"{self.summary()}, IOB accuracy {percent(self.accuracy())}",
            f"Errors: {errors or 'none'}",
            f"Scored only the types {which}: {', '.join(self.chunk_types) or 'none'}",
        ]
        if ignored := ", ".join(f"{count:,} {kind}" for kind, count in self.ignored.items()):
            blocks.append(f"Guessed but not scored: {ignored}")
        if self._nested:
            blocks.append(f"Of nested chunks, only the {self._nested} ones are scored")
        return blocks

    def to_dict(self, errors: bool = False) -> dict[str, Any]:
        """The figures, ready for JSON; with ``errors``, also every error."""
        figures = self.total.to_dict() | {
            "accuracy": self.accuracy(),
            "interval": list(self.interval()),
            "sentences": len(self._pairs),
            "tokens": self._tokens,
            "by_type": {kind: counts.to_dict() for kind, counts in self.by_type.items()},
            "ignored": self.ignored,
            "error_counts": self.error_counts,
            "confusion": [[*pair, count] for pair, count in sorted(self.confusion.items())],
        }
        return figures | ({"errors": [error.to_dict() for error in self.errors]} if errors else {})

    def to_html(
        self, path: StrPath | None = None, *, title: str = "Chunker errors", parser: Any = None
    ) -> str:
        """One self-contained page of scores and errors, also written to ``path`` if given.

        If the parser that was scored (or ``parser``) has ``explain``, errors show their neighbours.
        """
        from nltk_mbsp.scoring.html_report import page

        html = page(self, title, self.parser if parser is None else parser)
        if path is not None:
            with writing(path) as file:
                file.write(html.encode(errors="replace"))
        return html


def score_trees(guessed: Iterable[Chunked], gold: Iterable[Chunked], **options: Any) -> ChunkReport:
    """Score flat trees, or (word, tag, IOB) sentences. ``ChunkReport`` has the options."""
    report = ChunkReport(**options)
    both = enumerate(in_step(_corpus(guessed), _corpus(gold)))
    report._add([report._pair(n, report._gold(n, truth), guess) for n, (guess, truth) in both])
    return report


def score_chunker(parser: Any, gold: Iterable[Chunked], **options: Any) -> ChunkReport:
    """Run any NLTK chunker on the gold sentences' words and tags, and score it.

    A ``ShallowParser`` gets only the words, and tags them itself.
    """
    if isinstance(parser, type) or not hasattr(parser, "parse"):
        raise TypeError(f"expected a chunker, an object with a parse method, got {parser!r:.80}")
    report = ChunkReport(**options)
    truths = [report._gold(number, sentence) for number, sentence in enumerate(_corpus(gold))]
    inputs = [list(leaves) for leaves, _ in truths]  # copies, since a parser may edit its input
    both = enumerate(in_step(_guesses(parser, inputs), truths))
    report._add([report._pair(number, truth, guess) for number, (guess, truth) in both])
    report.parser = parser
    return report


def _guesses(parser: Any, inputs: list[list[Any]]) -> Iterable[Chunked]:
    if hasattr(parser, "analyze_sents"):
        if "chunker" not in parser.stages:
            raise ValueError(f"{parser!r} has no chunker to score")
        return (sentence.chunk_tree() for sentence in parser.analyze_sents(map(words_of, inputs)))
    if isinstance(parser, ParserI) and not isinstance(parser, ChunkParserI):
        return map(partial(_one_tree, parser), inputs)
    if hasattr(parser, "parse_sents"):
        guesses: Iterable[Chunked] = parser.parse_sents(inputs)
        return guesses
    return map(parser.parse, inputs)


def _one_tree(parser: ParserI, leaves: list[Any]) -> Chunked:
    """NLTK's other parsers yield whole parses, and most of them refuse tagged words."""
    advice = f"{parser!r:.60} is no chunker; give one whose parse turns tagged words into a Tree"
    try:
        guess: Chunked = parser.parse(leaves)
    except (ValueError, TypeError) as error:
        raise TypeError(advice) from error
    if isinstance(guess, Iterator):
        raise TypeError(advice)
    return guess


def _corpus(sentences: Iterable[Chunked]) -> Iterable[Chunked]:
    if isinstance(sentences, Tree | str):
        raise TypeError(f"expected a list of sentences, got one {type(sentences).__name__}")
    return sentences


def _hashable(leaf: Any) -> Any:
    return tuple(leaf) if isinstance(leaf, list) else leaf


def _slips(gold: list[Span], guessed: list[Span]) -> list[tuple[str | None, str | None]]:
    """The gold and guessed type at each token whose IOB2 labels differ."""
    wanted, found = (
        {at: (kind, at == start) for start, stop, kind in side for at in range(start, stop)}
        for side in (gold, guessed)
    )
    outside = (None, False)
    return [
        (wanted.get(at, outside)[0], found.get(at, outside)[0])
        for at in {at for at, _ in wanted.items() ^ found.items()}
    ]
