"""The kinds of column in a batch. Each kind implements slicing and concatenation once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nltk_mbsp._native.core.link_lists import select_links, shift_links

# One batch's value for a column (None if it is absent), its token offset in the concatenated
# batch, and its token count.
ColumnPart = tuple[Any, int, int]


class ColumnKind(ABC):
    """The operations that ``Columns`` applies to each of its columns."""

    @abstractmethod
    def slice(self, values: Any, start: int, stop: int) -> Any:
        """Copy the values of the tokens ``start:stop``, which must be whole sentences."""

    @abstractmethod
    def concatenate(self, parts: Sequence[ColumnPart]) -> Any:
        """Join the values of several batches, at least one of which has the column."""

    def are_equal(self, values: Any, other_values: Any) -> bool:
        """Compare two values of the column, either of which may be None."""
        return bool(values == other_values)


@dataclass(frozen=True)
class TokenColumn(ColumnKind):
    """A list with one value for each token. ``missing`` pads a batch that lacks the column."""

    missing: object = ""

    def slice(self, values: Any, start: int, stop: int) -> Any:
        return values[start:stop]

    def concatenate(self, parts: Sequence[ColumnPart]) -> Any:
        joined: list[object] = []
        for values, _, token_count in parts:
            joined += values or [self.missing] * token_count
        return joined


class NamedTokenColumns(ColumnKind):
    """A dict of per-token string columns whose names the user chooses."""

    def slice(self, values: Any, start: int, stop: int) -> Any:
        return {name: column[start:stop] for name, column in values.items()}

    def concatenate(self, parts: Sequence[ColumnPart]) -> Any:
        return {
            name: TokenColumn().concatenate(
                [(values.get(name), offset, token_count) for values, offset, token_count in parts]
            )
            for name in dict.fromkeys(name for values, _, _ in parts for name in values)
        }


class SourceSpanColumn(ColumnKind):
    """An array with each token's character offsets. It is kept only if every token has them."""

    def slice(self, values: Any, start: int, stop: int) -> Any:
        return values[start:stop].copy()

    def concatenate(self, parts: Sequence[ColumnPart]) -> Any:
        if any(values is None and token_count for values, _, token_count in parts):
            return None
        return np.concatenate([values for values, _, _ in parts if values is not None])

    def are_equal(self, values: Any, other_values: Any) -> bool:
        left, right = (b"" if x is None else x.tobytes() for x in (values, other_values))
        return left == right


class LinkColumn(ColumnKind):
    """A sorted list of 3-tuples that refer to tokens, such as relations or labelled spans.

    Parameters
    ----------
    fields : tuple of str
        The names of a tuple's three items.
    token_fields : tuple of str
        The fields that hold a token index, or -1 for no token.
    sort_field : str
        The token field by which the list is sorted.
    """

    def __init__(
        self, fields: tuple[str, str, str], token_fields: tuple[str, ...], sort_field: str
    ) -> None:
        self._is_token = tuple(name in token_fields for name in fields)
        self._sort_index = fields.index(sort_field)

    def slice(self, values: Any, start: int, stop: int) -> Any:
        links = select_links(values, self._sort_index, start, stop)
        return shift_links(links, self._is_token, -start)

    def concatenate(self, parts: Sequence[ColumnPart]) -> Any:
        joined: list[object] = []
        for values, offset, _ in parts:
            joined += shift_links(values or [], self._is_token, offset)
        return joined


class FlagColumn(ColumnKind):
    """One boolean for the batch. A concatenated batch has it if any of its parts does."""

    def slice(self, values: Any, start: int, stop: int) -> Any:
        return values

    def concatenate(self, parts: Sequence[ColumnPart]) -> Any:
        return any(flag for flag, _, _ in parts)
