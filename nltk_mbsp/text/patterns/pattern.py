"""A compiled pattern."""

import weakref
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from nltk_mbsp._native.text.pattern_automaton import Automaton
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.patterns.batch_index import Layout
from nltk_mbsp.text.patterns.compiler import Program
from nltk_mbsp.text.patterns.match import Match, Trails
from nltk_mbsp.text.patterns.predicates import Items
from nltk_mbsp.text.phrase import Place

if TYPE_CHECKING:
    from nltk_mbsp.text.sentence import Sentence

_FIRST_AHEAD, _MOST_AHEAD = 16, 256


class _Found:
    """A pattern's matches in a batch, before any sentence has asked for its own."""

    def __init__(self, program: Program, columns: Columns) -> None:
        items = Items(Layout(columns))
        automaton = Automaton(program.steps, items.stops(list(program.items)))
        found, marks = automaton.find_matches(columns.ends)
        self.columns, self._trails = columns, Trails(program, items, marks)
        # Each match's start and stop, and its first and last mark.
        self.by_sentence: dict[int, list[tuple[int, int, int, int]]] = {}
        first = 0
        for number, start, stop, last in found:
            self.by_sentence.setdefault(number, []).append((start, stop, first, last))
            first = last

    def matches(self, number: int, sentence: "Sentence") -> list[Match]:
        if number not in self.by_sentence:
            return []
        place, trails = Place(sentence, self.columns, number), self._trails
        return [Match(place, a, b, trails, c, d) for a, b, c, d in self.by_sentence[number]]


class _Ahead(NamedTuple):
    batch: "weakref.ref[Columns]"
    first: int
    found: _Found


class Pattern:
    """What ``search`` takes in place of a string. Raises ``PatternError`` if it is malformed."""

    def __init__(self, source: str) -> None:
        if not isinstance(source, str):
            raise TypeError(f"a pattern must be a string, got {source!r:.60}")
        self.source, self._program = source, Program(source)
        self._ahead: _Ahead | None = None

    @property
    def names(self) -> list[str]:
        """The captures' names, in order."""
        return list(self._program.names)

    def matches_in(self, columns: Columns, sentences: Sequence["Sentence"]) -> list[Match]:
        """The matches in a batch that holds these sentences."""
        found = _Found(self._program, columns)
        return [match for n in found.by_sentence for match in found.matches(n, sentences[n])]

    def matches_of(self, sentence: "Sentence", batch: Columns, number: int) -> list[Match]:
        """The matches in one sentence of a batch.

        A search costs about as much for one sentence as for dozens. So while the calls move
        forward through a batch, each search takes in twice as many sentences as the last.
        """
        if len(batch.ends) == 1:
            return self.matches_in(batch, [sentence])
        ahead = self._ahead
        if ahead and ahead.batch() is batch:
            size, place = len(ahead.found.columns.ends), number - ahead.first
            if 0 <= place < size:
                return ahead.found.matches(place, sentence)
            size = min(2 * size, _MOST_AHEAD) if size <= place < 2 * size else 1
        else:
            size = _FIRST_AHEAD if ahead and number == 0 else 1
        part = batch.slice_sentences(number, min(number + size, len(batch.ends)))
        self._ahead = ahead = _Ahead(weakref.ref(batch), number, _Found(self._program, part))
        return ahead.found.matches(0, sentence)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source,)

    def __repr__(self) -> str:
        return f"Pattern({self.source!r})"


_cached = lru_cache(32)(Pattern)


def compiled(pattern: str | Pattern) -> Pattern:
    if isinstance(pattern, Pattern):
        return pattern
    return _cached(pattern) if isinstance(pattern, str) else Pattern(pattern)
