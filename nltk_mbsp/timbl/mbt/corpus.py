"""MBT's input: plain text, and corpora with a token on each line."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, count
from typing import NamedTuple, TypeVar

import numpy as np

from nltk_mbsp.learn.array_types import Ids

MARKER = "<utt>"
EMPTY_LINE, NEW_LINE = "EL", "NL"

# A word, then any extra fields, then its tag if it has one.
Token = tuple[str, ...]
Item = TypeVar("Item")

_FIELD = re.compile(r"\S+", re.ASCII)
_SPACES = " \t\r\n"
_REMEMBERED_LINES = 1 << 14


def fields_of(line: str) -> list[str]:
    """Only ASCII spaces part fields, so a word may hold a no-break space."""
    return _FIELD.findall(line)


def printed(marker: str) -> str:
    return "" if marker == EMPTY_LINE else marker


def plain_sentences(lines: Iterable[str], marker: str) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for line in lines:
        words = fields_of(line)
        for word in words:
            if word != marker or marker in (EMPTY_LINE, NEW_LINE):
                sentence.append((word,))
            elif sentence:
                yield sentence
                sentence = []
        if sentence and (marker == NEW_LINE or (marker == EMPTY_LINE and not words)):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


class TokenLines:
    """Reads a token from each line. All have ``width`` fields; without it, as many as the first."""

    def __init__(self, name: str, marker: str, width: int | None, tabbed: bool = False) -> None:
        self._name, self._marker, self._width, self._tabbed = name, marker, width, tabbed
        self._closing = printed(marker)

    def token(self, line: str) -> Token | None:
        """None ends a sentence. A blank line gives no fields."""
        text = line.strip(_SPACES)
        if text == self._closing:
            return None
        if not text:
            return ()
        token = tuple(text.split("\t") if self._tabbed else fields_of(text))
        self._width = width = self._width or max(len(token), 2)
        if len(token) != width or (self._tabbed and ("" in token or " " in token[-1])):
            wanted = "a word and its tag" if width == 2 else f"{width} fields, from word to tag"
            raise ValueError(
                f"expected {wanted}, or the sentence marker {self._marker}, but got {text!r:.80}; "
                "-E reads extra fields, and -e names another marker"
            )
        return token

    def sentences(self, lines: Iterable[str]) -> Iterator[list[Token]]:
        sentence: list[Token] = []
        token_of = lru_cache(_REMEMBERED_LINES)(self.token)
        has_marker, first_blank_line, last_token_line = False, 0, 0
        for number, line in enumerate(lines, 1):
            try:
                token = token_of(line)
            except ValueError as error:
                raise self._at(number, error) from None
            if token:
                sentence.append(token)
                last_token_line = number
            elif token is None:
                has_marker = True
                if sentence:
                    yield sentence
                sentence = []
            elif sentence:
                first_blank_line = first_blank_line or number
        if not has_marker and 0 < first_blank_line < last_token_line:
            raise self._make_missing_marker_error()
        if sentence:
            yield sentence

    def corpus(self, lines: Iterable[str]) -> "Corpus":
        """Most lines recur, so only the distinct ones are split."""
        distinct, ids = numbered_stream(lines)
        tokens: list[Token | None] = []
        try:
            tokens.extend(map(self.token, distinct))
        except ValueError as error:
            raise self._at(int((ids == len(tokens)).argmax()) + 1, error) from None
        full = np.fromiter(map(bool, tokens), bool, len(tokens))
        closes = np.array([token is None for token in tokens], bool)[ids]
        before = full[ids].cumsum()
        if len(ids) and not closes.any():
            blank_offsets = before[~full[ids]]
            if ((blank_offsets > 0) & (blank_offsets < before[-1])).any():
                raise self._make_missing_marker_error()
        ends = dict.fromkeys([0, *before[closes].tolist(), *before[-1:].tolist()])
        renumbered = full.cumsum(dtype=np.int32) - 1
        return Corpus(
            fields_in(list(filter(None, tokens))), renumbered[ids[full[ids]]], list(ends)[1:]
        )

    def _make_missing_marker_error(self) -> ValueError:
        return ValueError(
            f"{self._name} has empty lines between its tokens, but no sentence marker "
            f"{self._marker}; give -e EL if empty lines end its sentences"
        )

    def _at(self, number: int, error: ValueError) -> ValueError:
        return ValueError(f"{self._name}, line {number}: {error}")


class Corpus(NamedTuple):
    """``fields`` has a list for each field of the distinct tokens, in order of first appearance."""

    fields: list[list[str]]
    ids: Ids  # of each token
    ends: list[int]

    @classmethod
    def of(cls, tokens: Iterable[Token], ends: list[int]) -> "Corpus":
        distinct, ids = numbered_stream(tokens)
        return cls(fields_in(distinct), ids, ends)

    @classmethod
    def of_sentences(cls, sentences: Sequence[Sequence[Token]]) -> "Corpus":
        return cls.of(chain.from_iterable(sentences), list(accumulate(map(len, sentences))))

    def map_fields(self, convert: Callable[[str], str], field_count: int) -> "Corpus":
        """Return a corpus with ``convert`` applied to each token's first ``field_count`` fields."""
        converted = [list(map(convert, field)) for field in self.fields[:field_count]]
        return self._replace(fields=converted + self.fields[field_count:])

    def column(self, values: list[str]) -> list[str]:
        """From a value for each distinct token to one for each token."""
        column: list[str] = np.array(values, object)[self.ids].tolist()
        return column


def fields_in(tokens: Sequence[Token]) -> list[list[str]]:
    width = len(tokens[0]) if tokens else 0
    return [[token[field] for token in tokens] for field in range(width)]


def numbered_stream(items: Iterable[Item]) -> tuple[list[Item], Ids]:
    """The distinct items and each item's number, in one pass that keeps no repeated item."""
    numbers: dict[Item, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, items), np.int32)
    return list(numbers), ids


def checked_token(token: object, width: int) -> Token:
    fields = tuple(token) if isinstance(token, tuple | list) else (token,)
    if len(fields) != width or not all(isinstance(field, str) for field in fields):
        wanted = "a word" if width == 1 else f"a tuple of {width} strings, starting with the word"
        raise ValueError(f"expected {wanted}, got {token!r:.80}")
    return fields
