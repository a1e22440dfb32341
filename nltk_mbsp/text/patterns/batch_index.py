"""What patterns ask of a batch, as arrays. Each is made only if a pattern needs it."""

import re
from collections.abc import Callable
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.core.chunk_spans import tabulate_chunks
from nltk_mbsp._native.text.pattern_automaton import test_values
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.clause_analysis import Clauses, needed
from nltk_mbsp.text.patterns.syntax_tree import Test
from nltk_mbsp.utils.locks import cached_property

Tokens = NDArray[np.int64]

_COLUMNS = {"word": "words", "lemma": "lemmas", "tag": "tags", "chunk": "chunks"}


class Units(NamedTuple):
    """Words, chunks, PNPs or entities."""

    starts: Tokens
    stops: Tokens
    heads: Tokens
    holding: Tokens  # each token's unit, or -1

    def edges(self, sources: Tokens, tokens: Tokens) -> Tokens:
        """Rows of sources, and of the start, stop and head of the unit that holds each token."""
        held = self.holding[tokens]
        return np.array([sources, self.starts[held], self.stops[held], self.heads[held]])


class Layout:
    def __init__(self, columns: Columns) -> None:
        self.columns, self.length = columns, len(columns.words)
        self._clauses = Clauses(columns)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.columns,)  # the rest is worked out again

    @cached_property
    def word(self) -> Units:
        tokens = np.arange(self.length, dtype=np.int64)
        return Units(tokens, tokens + 1, tokens, tokens)

    @cached_property
    def chunk(self) -> Units:
        """A word outside every chunk is a unit too, but one that no test of a type passes."""
        return self._units(needed(self.columns, "chunks"), self.columns.tags)

    @cached_property
    def entity(self) -> Units:
        return self._units(needed(self.columns, "entities"), None)

    def _units(self, labels: list[str], tags: list[str] | None) -> Units:
        table, holding = tabulate_chunks(labels, tags)
        return Units(table[:, 0], table[:, 1], table[:, 2], holding)

    @cached_property
    def _pnps(self) -> Tokens:
        pnps = chain.from_iterable(needed(self.columns, "pnps"))
        return np.fromiter(pnps, np.int64).reshape(-1, 3)

    @cached_property
    def pnp(self) -> Units:
        """The head of a PNP is its preposition."""
        starts, stops = self._pnps[:, 0], self._pnps[:, 1]
        latest = np.searchsorted(starts, self.word.starts, "right") - 1
        holding = np.where(self.word.starts < np.concatenate([stops, [0]])[latest], latest, -1)
        return Units(starts, stops, self.chunk.heads[self.chunk.holding[starts]], holding)

    @cached_property
    def _relations(self) -> tuple[Tokens, Tokens, list[str]]:
        """The arguments' chunks, the verbs' chunks, and the roles."""
        found = needed(self.columns, "relations")
        tokens = (np.fromiter(map(itemgetter(i), found), np.int64, len(found)) for i in (0, 1))
        arguments, verbs = (self.chunk.holding[x] for x in tokens)
        return arguments, verbs, list(map(itemgetter(2), found))

    @cached_property
    def _arguments(self) -> tuple[list[int], list[int]]:
        return self._clauses.arguments()

    def in_chunk(self, tokens: Tokens) -> NDArray[np.bool_]:
        return test_values(self.columns.chunks or [], tokens, {}, "O".__ne__)

    def passes(self, test: Test, tokens: Tokens) -> NDArray[np.bool_]:
        if test.field == "role":
            chunks, _, values = self._relations
        elif test.field in ("form", "negated"):
            lasts = {x.start: str(getattr(x, test.field)).lower() for x in self._clauses.verbs}
            chunks, values = self.chunk.holding[list(lasts)], list(lasts.values())
        else:
            column = needed(self.columns, _COLUMNS.get(test.field, "entities"))
            return test_values(column, tokens, test.known, test.passes) ^ test.negated
        good = np.zeros(len(self.chunk.starts), bool)
        good[chunks[_where(values, test.passes)]] = True
        return good[self.chunk.holding[tokens]] ^ test.negated

    def edges(self, label: str) -> Tokens:
        """Rows of the chunks that a link leaves from, and of its targets' start, stop and head."""
        if label in ("subject", "object"):
            edges = np.array(self._arguments[label == "object"], np.int64).reshape(-1, 4).T
            edges[0] = self.chunk.holding[edges[0]]
            return edges
        if label == "PNP" or label[0] == '"':
            needed(self.columns, "anchors")
            pnps = self._pnps[self._pnps[:, 2] >= 0]
            if label != "PNP":
                pnps = pnps[self._have_preposition(pnps[:, 0], label[1:].split())]
            return self.chunk.edges(self.chunk.holding[pnps[:, 2]], pnps[:, 1] - 1)
        arguments, verbs, roles = self._relations
        chosen = _where(roles, label.__eq__)
        return self.chunk.edges(verbs[chosen], self.chunk.starts[arguments[chosen]])

    def _have_preposition(self, starts: Tokens, words: list[str]) -> NDArray[np.bool_]:
        good = starts + len(words) < self.length
        for offset, word in enumerate(words):
            tokens = starts[good] + offset
            good[good] = test_values(
                self.columns.words, tokens, {}, re.compile(re.escape(word), re.I).fullmatch
            )
        return good


def _where(values: list[str], test: Callable[[str], object]) -> NDArray[np.bool_]:
    return test_values(values, np.arange(len(values), dtype=np.int64), {}, test)
