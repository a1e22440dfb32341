"""A batch of sentences as flat columns: what the stages annotate, and the formats read and write.

Each column is declared once, as a field of ``Columns`` with its kind. Slicing, concatenation,
comparison and pickling iterate over those declarations.
"""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.core.normalization import normalize_words
from nltk_mbsp.core.column_kinds import (
    ColumnKind,
    FlagColumn,
    LinkColumn,
    NamedTokenColumns,
    SourceSpanColumn,
    TokenColumn,
)
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.utils.parallel import spans_of

# The first token of the argument's chunk, the first token of the verb chunk, and the role.
Relation = tuple[int, int, str]
# A prepositional noun phrase's start and stop, and the first token of its anchor chunk or -1.
Pnp = tuple[int, int, int]
# One item of ``Chunk.relations``: a verb's id and a role. The verb's own has no role.
Entry = tuple[int | None, str | None]
# A chunk's first token and one of its entries.
Note = tuple[int, int | None, str | None]

_Value = TypeVar("_Value")

_STRINGS = {"kind": TokenColumn(missing="")}
_IOB2_LABELS = {"kind": TokenColumn(missing="O")}
_RELATIONS = {"kind": LinkColumn(("argument", "verb", "role"), ("argument", "verb"), "verb")}
_PNPS = {"kind": LinkColumn(("start", "stop", "anchor"), ("start", "stop", "anchor"), "start")}
_NOTES = {"kind": LinkColumn(("chunk", "verb_id", "role"), ("chunk",), "chunk")}


@dataclass(eq=False)
class Columns:
    """A batch of sentences. Token indices count through the whole batch.

    A column is None if no stage or file has assigned it.

    Attributes
    ----------
    words : list of str
        The tokens.
    ends : list of int
        For each sentence, the index after its last token.
    spans : ndarray of shape (token count, 2) or None
        Each token's start and stop offset in the source text.
    tags, lemmas : list of str or None
        Each token's part of speech and lemma. The empty string is a missing value.
    chunks, entities : list of str or None
        IOB2 labels.
    relations : list of (int, int, str) or None
        The first token of an argument chunk, the first token of its verb chunk, and the role,
        sorted by verb and then by argument.
    pnps : list of (int, int, int) or None
        Each PNP's start and stop, and the first token of its anchor chunk or -1, in order.
    anchored : bool
        Whether the anchors in ``pnps`` have been assigned.
    custom : dict of str to list of str
        Per-token columns that users name.
    notes : list of (int, int or None, str or None)
        What a file or a user gives beyond ``relations``: the ids of verbs, and roles whose verb is
        not in the sentence. Each is a chunk's first token, a verb id and a role, in token order.
    document_ends : list of int
        For each document that ends in this batch, the index after its last token.
    deferred_stages : tuple of Stage
        The stages that the parser has not run. ``with_columns`` runs them on demand.
    """

    words: list[str] = field(default_factory=list, metadata=_STRINGS)
    ends: list[int] = field(default_factory=list)
    spans: NDArray[np.int64] | None = field(default=None, metadata={"kind": SourceSpanColumn()})
    tags: list[str] | None = field(default=None, metadata=_STRINGS)
    chunks: list[str] | None = field(default=None, metadata=_IOB2_LABELS)
    lemmas: list[str] | None = field(default=None, metadata=_STRINGS)
    entities: list[str] | None = field(default=None, metadata=_IOB2_LABELS)
    relations: list[Relation] | None = field(default=None, metadata=_RELATIONS)
    pnps: list[Pnp] | None = field(default=None, metadata=_PNPS)
    anchored: bool = field(default=False, metadata={"kind": FlagColumn()})
    custom: dict[str, list[str]] = field(
        default_factory=dict, metadata={"kind": NamedTokenColumns()}
    )
    notes: list[Note] = field(default_factory=list, metadata=_NOTES)
    document_ends: list[int] = field(default_factory=list)
    deferred_stages: tuple[Stage, ...] = field(default=(), repr=False)
    _cache: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def forms(self) -> list[str]:
        """The normalized words under which models look tokens up, computed once."""
        return self.get_cached("forms", lambda: normalize_words(self.words, self.ends))

    def get_cached(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Return a value that stages share, calling ``compute`` if ``key`` is not cached yet.

        The cache is not copied, compared or pickled.
        """
        if key not in self._cache:
            self._cache.setdefault(key, compute())
        value: _Value = self._cache[key]
        return value

    def clear_cache(self) -> None:
        """Release the values of ``get_cached``."""
        self._cache = {}

    def has_column(self, name: str) -> bool:
        """Return whether a standard or custom column has been assigned."""
        if name not in COLUMN_KINDS:
            return name in self.custom
        values = getattr(self, name)
        return values is not None and values is not False

    def with_columns(self, *names: str) -> "Columns":
        """Return a batch that also has those of ``names`` that a deferred stage assigns.

        This batch is not modified, so what the formats write does not depend on earlier calls.
        Each deferred stage runs at most once for the batch.
        """
        if all(map(self.has_column, names)) or not self.deferred_stages:
            return self
        completed = self.get_cached("completed", lambda: replace(self, custom=dict(self.custom)))
        missing, stages = {name for name in names if not completed.has_column(name)}, []
        for stage in reversed(self.deferred_stages):
            if not missing.isdisjoint(stage.assigns):
                stages.append(stage)
                missing |= {name for name in stage.requires if not completed.has_column(name)}
        for stage in reversed(stages):
            stage.annotate_batch(completed)
        return completed

    def sentence_bounds(self) -> Iterator[tuple[int, int]]:
        """Iterate over each sentence's start and stop token index."""
        return spans_of(self.ends)

    def document_bounds(self) -> Iterator[tuple[int, int]]:
        """Iterate over each document's start and stop token index.

        Any tokens after the last of ``document_ends`` count as one more document.
        """
        ends = dict.fromkeys([*self.document_ends, len(self.words)])
        return spans_of([end for end in ends if end])

    def slice_sentences(self, first: int, last: int) -> "Columns":
        """Copy the sentences with the indices ``first:last`` into a new batch."""
        start = self.ends[first - 1] if first else 0
        stop = self.ends[last - 1] if last else 0
        batch = Columns(ends=[end - start for end in self.ends[first:last]])
        own_values, sliced_values = vars(self), vars(batch)
        for name, kind in COLUMN_KINDS.items():
            if (values := own_values[name]) is not None:
                sliced_values[name] = kind.slice(values, start, stop)
        if ends := self.document_ends:
            ends = ends[bisect_right(ends, start) : bisect_right(ends, stop)]
            batch.document_ends = [end - start for end in ends]
        batch.deferred_stages = self.deferred_stages
        return batch

    def split_sentences(self) -> Iterator["Columns"]:
        """Iterate over the sentences, each as a batch of its own."""
        return (self.slice_sentences(index, index + 1) for index in range(len(self.ends)))

    def have_equal_columns(self, other: "Columns", ignored: Iterable[str] = ()) -> bool:
        """Return whether two batches have the same sentences and columns, but for ``ignored``."""
        return self.ends == other.ends and all(
            kind.are_equal(getattr(self, name), getattr(other, name))
            for name, kind in COLUMN_KINDS.items()
            if name not in ignored
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Columns) and self.have_equal_columns(other)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_cache": {}}


COLUMN_KINDS: dict[str, ColumnKind] = {
    column.name: column.metadata["kind"] for column in fields(Columns) if column.metadata
}


def concatenate(batches: Iterable[Columns]) -> Columns:
    """Join batches into one. A column that only some of them have is padded with missing values."""
    batches = list(batches)
    token_counts = [len(batch.words) for batch in batches]
    offsets = list(accumulate(token_counts, initial=0))
    joined = Columns()
    for name, kind in COLUMN_KINDS.items():
        values = [getattr(batch, name) for batch in batches]
        if any(column is not None for column in values):
            setattr(joined, name, kind.concatenate(list(zip(values, offsets, token_counts))))
    for batch, offset in zip(batches, offsets):
        joined.ends += [end + offset for end in batch.ends]
        joined.document_ends += [end + offset for end in batch.document_ends]
    joined.deferred_stages = next(filter(None, (batch.deferred_stages for batch in batches)), ())
    return joined


def map_distinct(function: Callable[[_Value], str], column: list[_Value]) -> list[str]:
    """Apply ``function`` to a column, calling it once for each distinct value."""
    results = {value: function(value) for value in set(column)}
    return list(map(results.__getitem__, column))
