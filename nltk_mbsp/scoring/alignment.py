"""Lining up a guess with its gold sentence, and refusing those that do not line up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from nltk.tree import Tree

from nltk_mbsp.schemes import Span
from nltk_mbsp.text.chunked_input import Chunked, NestedChunkError, read_chunked

NESTED = ("outer", "inner")

_ABSENT = object()


class Pair(NamedTuple):
    """One sentence, chunked twice."""

    leaves: list[Any]
    gold: list[Span]
    guessed: list[Span]


def words_of(leaves: Iterable[Any]) -> list[str]:
    return [leaf[0] if isinstance(leaf, tuple | list) else leaf for leaf in leaves]


def in_step(guessed: Iterable[Any], gold: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    for number, (guess, truth) in enumerate(zip_longest(guessed, gold, fillvalue=_ABSENT)):
        if guess is _ABSENT or truth is _ABSENT:
            short, long = ("guessed", "gold") if guess is _ABSENT else ("gold", "guessed")
            raise ValueError(f"the {short} sentences end after {number}, but the {long} ones go on")
        yield guess, truth


def check_words(number: int, guessed: Sequence[str], gold: Sequence[str]) -> None:
    if len(guessed) != len(gold):
        raise ValueError(
            f"sentence {number}: the guess has {len(guessed)} tokens but the gold has {len(gold)}; "
            "both must have the same words"
        )
    for at, (guess, word) in enumerate(zip(guessed, gold)):
        if guess != word:
            raise ValueError(
                f"sentence {number}, token {at}: the guess has {guess!r:.40} but the gold has "
                f"{word!r:.40}; both must have the same words"
            )


def read_side(
    number: int, side: str, sentence: Chunked, nested: str | None
) -> tuple[list[Any], list[Span]]:
    try:
        return read_chunked(sentence)
    except ValueError as error:
        advice = ""
        if isinstance(error, NestedChunkError):
            if nested:
                return _one_level(sentence, nested)
            advice = "; or score one level, with nested='outer' or nested='inner'"
        raise ValueError(f"{side} sentence {number}: {error}{advice}") from None


def _one_level(tree: Tree, nested: str) -> tuple[list[Any], list[Span]]:
    leaves: list[Any] = []
    chunks = []
    waiting = list(reversed(tree))
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Tree):
            leaves.append(node)
        elif nested == "inner" and any(isinstance(child, Tree) for child in node):
            waiting += reversed(node)
        elif inside := node.leaves():
            chunks.append((len(leaves), len(leaves) + len(inside), str(node.label())))
            leaves += inside
    return leaves, chunks
