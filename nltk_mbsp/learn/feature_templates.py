"""Feature templates: strings such as ``word.lower[0]+tag[1]``, compiled for the native core."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nltk_mbsp._native.core.string_views import CUTS, FORMS, apply_view, hash_strings
from nltk_mbsp._native.learn.feature_extractor import LABEL_VIEW, NUMBER_VIEW, FeatureExtractor

LABEL = "label"
DIRECTIONS = ("forward", "backward")
MOST_PARTS = 10_000

# The strings of a batch, one flat list for each column of the layout.
Table = Sequence[Sequence[str]]

_PART = re.compile(
    r"(?P<name>\w+)(?:\.(?P<form>lower|shape))?"
    r"(?:\.(?P<cut>prefix|suffix|char|last)(?P<size>\d{1,3}))?"
    r"(?:\[(?P<place>[a-z_]\w*)?(?P<offset>[+-]?\d{1,4})?\])?",
    re.ASCII,
)


@dataclass(frozen=True)
class Layout:
    """What a stage's features may name.

    In a sequence, a case is one token: ``word[-1]``. Otherwise a case is a row of int32: its
    sentence's start and stop, a token index (or -1) for each place, and the numbers. Features then
    read ``word[verb]``, ``word[verb-1]`` or ``distance``.
    """

    columns: tuple[str, ...]
    places: tuple[str, ...] = ("",)
    numbers: tuple[str, ...] = ()
    boundary: str = "<none>"

    @property
    def is_sequence(self) -> bool:
        return self.places == ("",)


class Part(NamedTuple):
    column: int  # or NUMBER_VIEW or LABEL_VIEW
    view: tuple[int, int, int]
    slot: int
    offset: int


class Templates:
    def __init__(self, names: Iterable[str], layout: Layout, direction: str | None = None) -> None:
        """``direction`` is the order in which a sequence's labels are given."""
        self.direction = direction or "forward"
        if self.direction not in DIRECTIONS:
            raise ValueError(f"direction must be one of {DIRECTIONS}, got {direction!r}")
        if isinstance(names, str):
            raise TypeError(f"features must be a list of templates: use [{names!r}]")
        self.names, self.layout = list(names), layout
        self.parts = [self._parse(name) for name in self.names]
        if not 0 < sum(map(len, self.parts)) <= MOST_PARTS:
            raise ValueError(f"features must have from 1 to {MOST_PARTS} parts, such as 'word[0]'")
        self.reach = max(abs(part.offset) for parts in self.parts for part in parts)
        self.native = self._compile()

    def value(self, feature: int, table: Table, case: Sequence[int], labels: Sequence[str]) -> str:
        """The text behind one key. ``labels`` is a column, for features on labels."""
        return " ".join(self.get_part_values(feature, table, case, labels))

    def get_part_values(
        self, feature: int, table: Table, case: Sequence[int], labels: Sequence[str]
    ) -> list[str]:
        """Return the text of each of a feature's parts."""
        texts = []
        for column, view, slot, offset in self.parts[feature]:
            token = case[2 + slot] + offset
            if column == NUMBER_VIEW:
                texts.append(str(token))
            elif not case[0] <= token < case[1] or case[2 + slot] < 0:
                texts.append(self.layout.boundary)
            else:
                text = labels[token] if column == LABEL_VIEW else table[column][token]
                texts.append(apply_view(text, *view) if any(view) else text)
        return texts

    def _parse(self, name: str) -> list[Part]:
        if not isinstance(name, str):
            raise TypeError(f"a feature is a string such as 'word[0]', not {name!r:.80}")
        # A plus inside brackets is a sign.
        pieces = re.split(r"\+(?!\d+\])", name.replace(" ", ""))
        return [self._parse_part(piece, name) for piece in pieces]

    def _parse_part(self, piece: str, feature: str) -> Part:
        layout = self.layout
        if piece in layout.numbers:
            return Part(NUMBER_VIEW, (0, 0, 0), len(layout.places) + layout.numbers.index(piece), 0)
        match = _PART.fullmatch(piece)
        if (
            match
            and (match["place"] or match["offset"])
            and (match["place"] or "") in layout.places
        ):
            view = FORMS[match["form"] or ""], CUTS[match["cut"] or ""], int(match["size"] or 0)
            slot, offset = layout.places.index(match["place"] or ""), int(match["offset"] or 0)
            if match["name"] in layout.columns:
                return Part(layout.columns.index(match["name"]), view, slot, offset)
            if match["name"] == LABEL and layout.is_sequence and offset and not any(view):
                if offset > 0 and self.direction == "forward":
                    raise ValueError(f"{feature!r} reads a later label; pass direction='backward'")
                # Going backward, label[-1] too can only mean the label given just before.
                return Part(
                    LABEL_VIEW, view, slot, abs(offset) if self.direction == "backward" else offset
                )
        raise ValueError(f"unknown feature {feature!r:.80}; {self._help()}")

    def _help(self) -> str:
        layout = self.layout
        first, place = layout.columns[0], layout.places[0] or "0"
        names = [f"{column}[{place}]" for column in layout.columns] + list(layout.numbers)
        extra = "label[-1]" if layout.is_sequence else f"the places {', '.join(layout.places)}"
        return (
            f"use {', '.join(names)} or {extra}; join parts with +, and take views as in "
            f"{first}.lower[{place}], {first}.shape[{place}] or {first}.lower.suffix3[{place}]"
        )

    def _compile(self) -> FeatureExtractor:
        layout = self.layout
        used = sorted({(p.column, p.view) for parts in self.parts for p in parts if p.column >= 0})
        number_of = {view: number for number, view in enumerate(used)}
        return FeatureExtractor(
            [[view for at, view in used if at == column] for column in range(len(layout.columns))],
            [
                (feature, number_of.get((p.column, p.view), p.column), p.slot, p.offset)
                for feature, parts in enumerate(self.parts)
                for p in parts
            ],
            len(self.names),
            len(layout.places) + len(layout.numbers),
            int(hash_strings([layout.boundary])[0]),
        )
