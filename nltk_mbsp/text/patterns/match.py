"""A match, whose captures are worked out only if they are asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nltk_mbsp.text.patterns.compiler import Program
from nltk_mbsp.text.patterns.predicates import Captured, Items
from nltk_mbsp.text.phrase import Phrase, Place


@dataclass
class Trails:
    """The marks that the matches in one batch passed, as a step and a token each."""

    program: Program
    items: Items
    marks: list[int]

    def captured(self, first: int, last: int) -> Iterator[Captured]:
        starts = []
        for i in range(2 * first, 2 * last, 2):
            meaning, token = self.program.marks[self.marks[i]], self.marks[i + 1]
            if meaning is None:
                starts.append(token)
            elif not isinstance(meaning, str):
                yield from self.items.captured(meaning, token)
            elif (start := starts.pop()) < token:
                yield meaning, start, token


class Match(Phrase):
    """The words that a pattern matched. ``match[name]`` is a capture, or None if it is empty."""

    __slots__ = ("_first", "_last", "_trails")

    def __init__(
        self, place: Place, start: int, stop: int, trails: Trails, first: int, last: int
    ) -> None:
        self._place, self._start, self._stop = place, start, stop
        self._trails, self._first, self._last = trails, first, last

    @property
    def captures(self) -> dict[str, list[Phrase]]:
        """Every phrase under each name. A link or a repeated group may capture several."""
        found: dict[str, list[Phrase]] = {name: [] for name in self._trails.program.names}
        for name, start, stop in sorted(set(self._trails.captured(self._first, self._last))):
            found[name].append(Phrase(self._place, start, stop))
        return found

    def __getitem__(self, name: str) -> Phrase | None:
        captures = self.captures
        if name not in captures:
            raise KeyError(f"the pattern captures {list(captures)}, and not {name!r}")
        return next(iter(captures[name]), None)

    __iter__ = None  # or else Python would iterate by asking for capture 0

    def to_dict(self) -> dict[str, Any]:
        captures = {name: [x.to_dict() for x in found] for name, found in self.captures.items()}
        return super().to_dict() | {"captures": captures}
