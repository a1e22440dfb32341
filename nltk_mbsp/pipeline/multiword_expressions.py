"""Expressions of several words that stay in one chunk."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from nltk.tokenize import MWETokenizer

from nltk_mbsp._native.core.normalization import normalize_words
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.tokenize import Tokenizer

Expression = str | Sequence[str]
Expressions = Iterable[Expression] | Mapping[Any, str | None]

# Case folding leaves no capital in any word, so this one counts the words that were joined.
_JOINT = "J"


class MultiwordChunker(Stage):
    """Runs ``chunker``, and then joins each expression into one chunk.

    Each expression is a string or its tokens. A mapping gives each the type of its chunk.
    """

    def __init__(self, chunker: Stage | None, expressions: Expressions) -> None:
        if chunker is None:
            raise ValueError("multiwords are kept in one chunk, so they need a chunker")
        self._chunker, self.requires, self.assigns = chunker, chunker.requires, chunker.assigns
        if isinstance(expressions, str) or not isinstance(expressions, Iterable):
            raise TypeError(f"multiwords must be a list of expressions, got {expressions!r:.60}")
        self._tokenizer = MWETokenizer(separator=_JOINT)
        self._types: dict[str, str | None] = {}
        for expression in expressions:
            kind = expressions[expression] if isinstance(expressions, Mapping) else None
            if kind is not None and not (isinstance(kind, str) and re.fullmatch(r"\w+", kind)):
                raise ValueError(f"{expression!r} needs a chunk type such as NP, got {kind!r:.60}")
            for words in _spellings(expression):
                keys = _keys(normalize_words(words, [len(words)]))
                self._tokenizer.add_mwe(keys)
                self._types[_JOINT.join(keys)] = kind

    def annotate_batch(self, columns: Columns) -> None:
        self._chunker.annotate_batch(columns)
        self._join_chunks(columns.chunks or [], columns.forms, columns.ends)

    def _join_chunks(self, chunks: list[str], forms: list[str], ends: Sequence[int]) -> None:
        """Change a batch's IOB2 labels so that each expression lies in one chunk."""
        for start, stop, kind in self._found(_keys(forms), ends):
            kind = kind or next((label[2:] for label in chunks[start:stop] if label != "O"), "NP")
            # A chunk that sticks out at either end stays joined if it is of the same type.
            keeps_start = chunks[start] == f"I-{kind}"
            if stop < len(chunks) and chunks[stop][0] == "I" and chunks[stop][2:] != kind:
                chunks[stop] = "B" + chunks[stop][1:]
            chunks[start:stop] = [f"I-{kind}"] * (stop - start)
            if not keeps_start:
                chunks[start] = f"B-{kind}"

    def _found(self, keys: list[str], ends: Sequence[int]) -> Iterator[tuple[int, int, str | None]]:
        start = 0
        for end in ends:
            tokens = self._tokenizer.tokenize(keys[start:end])
            if len(tokens) < end - start:
                for token in tokens:
                    stop = start + 1 + token.count(_JOINT)
                    if stop > start + 1:
                        yield start, stop, self._types[token]
                    start = stop
            start = end


def _keys(forms: list[str]) -> list[str]:
    return list(map(str.casefold, forms))


def _spellings(expression: Expression) -> list[list[str]]:
    """A string is looked for as our tokenizer splits it, and as it is split by spaces."""
    if isinstance(expression, str):
        spellings = [Tokenizer().tokenize(expression), expression.split()]
    elif isinstance(expression, Sequence) and all(isinstance(x, str) for x in expression):
        spellings = [list(expression)]
    else:
        raise TypeError(f"an expression must be a string or its words, got {expression!r:.60}")
    return [words for words in spellings if len(words) > 1]
