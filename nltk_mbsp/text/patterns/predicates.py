"""Where each item of a pattern fits in a batch, and where its links lead."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp.text.patterns.batch_index import Layout, Tokens, Units
from nltk_mbsp.text.patterns.syntax_tree import Item, Link

# A capture's name, start and stop.
Captured = tuple[str, int, int]


class Items:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._targets: dict[Link, Tokens] = {}  # the edges that reach a target, in order of chunk

    def stops(self, items: list[Item]) -> NDArray[np.int32]:
        """For each item and token, where the item ends if it starts there, or else 0."""
        stops = np.zeros((len(items), self._layout.length), np.int32)
        for row, item in zip(stops, items):
            units = self._units(item)
            fitting = self._fitting(item, units.heads)
            row[units.starts[fitting]] = units.stops[fitting]
        return stops

    def captured(self, item: Item, token: int) -> Iterator[Captured]:
        """What the links of an item capture, at a token where it fits."""
        units = self._units(item)
        return self._captured(item, units.heads[units.holding[token]])

    def _captured(self, item: Item, head: int) -> Iterator[Captured]:
        chunk = self._layout.chunk.holding[head]
        for link in item.links:
            edges = self._targets[link]
            low, high = edges[0].searchsorted([chunk, chunk + 1])
            for start, stop, target in edges[1:, low:high].T.tolist():
                if link.name:
                    yield link.name, start, stop
                if link.target.links:
                    yield from self._captured(link.target, target)

    def _units(self, item: Item) -> Units:
        units: Units = getattr(self._layout, item.unit)
        return units

    def _fitting(self, item: Item, heads: Tokens) -> Tokens:
        """The numbers of the heads that meet every condition."""
        layout, kept = self._layout, np.arange(len(heads), dtype=np.int64)
        is_typed = any(test.field == "chunk" and not test.negated for test in item.tests)
        if item.unit == "chunk" and not is_typed:
            kept = kept[layout.in_chunk(heads)]
        for test in item.tests:
            kept = kept[layout.passes(test, heads[kept])]
        for link in item.links:
            chunks = layout.chunk.holding[heads[kept]]
            linked = self._follow(link, chunks)
            if link.need != "?":
                kept = kept[linked[chunks] ^ (link.need == "!")]
        return kept

    def _follow(self, link: Link, wanted: Tokens) -> NDArray[np.bool_]:
        """For each chunk, whether it is wanted and the link leads from it to a target."""
        layout = self._layout
        edges = np.hstack([layout.edges(label) for label in link.labels])
        edges = edges[:, _among(wanted, layout.length)[edges[0]]]
        if link.target.unit != "chunk":
            units = self._units(link.target)
            edges = edges[:, units.holding[edges[3]] >= 0]
            edges = units.edges(edges[0], edges[3])
        edges = edges[:, self._fitting(link.target, edges[3])]
        self._targets[link] = np.ascontiguousarray(edges[:, edges[0].argsort(kind="stable")])
        return _among(edges[0], layout.length)


def _among(members: Tokens, length: int) -> NDArray[np.bool_]:
    flags = np.zeros(length, bool)
    flags[members] = True
    return flags
