"""A pattern as a tree."""

import dataclasses
import re
import warnings
from dataclasses import dataclass

from nltk_mbsp._native.core.normalization import normalize_words

_MOST_KNOWN = 100_000


class PatternError(ValueError):
    """A malformed pattern. ``position`` is the offset of the fault in ``pattern``."""

    def __init__(self, problem: str, pattern: str, position: int) -> None:
        super().__init__(problem, pattern, position)
        self.problem, self.pattern, self.position = problem, pattern, position

    def __str__(self) -> str:
        before = self.pattern[: self.position].split("\n")
        line = before[-1] + self.pattern[self.position :].partition("\n")[0]
        column = len(before[-1])
        place = f"line {len(before)}, " * ("\n" in self.pattern) + f"column {column + 1}"
        cut = max(column - 60, 0)
        shown = line[cut : cut + 100].replace("\t", " ")
        return f"pattern, {place}: {self.problem}\n  {shown}\n  {' ' * (column - cut)}^"


@dataclass(eq=False)
class Test:
    """A condition on one field of a word, or of a phrase's head."""

    field: str
    regex: re.Pattern[str]
    negated: bool = False
    known: dict[str, bool] = dataclasses.field(default_factory=dict)
    hinted: bool = False

    def passes(self, value: str) -> bool:
        if len(self.known) > _MOST_KNOWN:
            self.known.clear()
        if self.field in ("chunk", "entity"):
            value = value[2:]
        if not value:
            return False
        if self.regex.fullmatch(value):
            return True
        if value.isupper() and not self.regex.flags & re.I:
            self._hint_at_case(value)
        # A straight apostrophe finds a curly one.
        return not value.isascii() and bool(self.regex.fullmatch(normalize_words([value], [1])[0]))

    def _hint_at_case(self, value: str) -> None:
        # It is no error, since some tag sets have lower case.
        source = self.regex.pattern
        if not self.hinted and re.fullmatch(source, value, re.I):
            self.hinted = True
            hint = f"case counts in a pattern's {self.field}, so {source} does not match {value}"
            warnings.warn(f"{hint}; write it in capitals", stacklevel=1)


@dataclass(eq=False)
class Item:
    """One ``word``, or one whole ``chunk``, ``pnp`` or ``entity``."""

    unit: str
    tests: list[Test] = dataclasses.field(default_factory=list)
    links: list["Link"] = dataclasses.field(default_factory=list)


@dataclass(eq=False)
class Link:
    labels: list[str]  # a preposition keeps its opening quote
    need: str  # "" for at least one target, "?" for any number, "!" for none
    name: str | None
    target: Item


@dataclass
class Edge:
    at_start: bool


@dataclass
class Series:
    parts: list["Node"]


@dataclass
class Choice:
    options: list["Node"]


@dataclass
class Repeat:
    body: "Node"
    least: int
    most: int | None
    lazy: bool
    position: int


@dataclass
class Capture:
    name: str
    body: "Node"


Node = Item | Edge | Series | Choice | Repeat | Capture
