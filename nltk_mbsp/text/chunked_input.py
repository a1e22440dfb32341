"""A chunked sentence, as a flat tree or as (word, tag, label) tokens, to spans and back."""

from collections.abc import Iterable, Sequence
from typing import Any

from nltk.tree import Tree

from nltk_mbsp import schemes
from nltk_mbsp.schemes import Span

# A flat tree, or (word, tag, IOB) tokens.
Chunked = Iterable[Any]


class NestedChunkError(ValueError):
    pass


def read_chunked(sentence: Chunked) -> tuple[list[Any], list[Span]]:
    """A sentence's leaves and its chunks."""
    if not isinstance(sentence, Tree):
        whole = isinstance(sentence, str) or not isinstance(sentence, Iterable)
        tokens: list[Any] = [sentence] if whole else list(sentence)
        for token in tokens:
            if not isinstance(token, tuple | list) or len(token) != 3:
                raise ValueError(
                    f"expected a flat Tree or (word, tag, IOB) tokens, got {token!r:.60}; "
                    "give a list of sentences"
                )
        return [(word, tag) for word, tag, _ in tokens], schemes.spans([t[2] for t in tokens])
    leaves: list[Any] = []
    chunks = []
    for child in sentence:
        if not isinstance(child, Tree):
            leaves.append(child)
        elif child:
            start = len(leaves)
            leaves.extend(child)
            chunks.append((start, len(leaves), str(child.label())))
    if any(issubclass(kind, Tree) for kind in set(map(type, leaves))):
        at = next(at for at, leaf in enumerate(leaves) if isinstance(leaf, Tree))
        label = next(kind for _, stop, kind in chunks if stop > at)
        raise NestedChunkError(
            f"the chunk {label!r} holds another; chunks must be flat, "
            "as from_treebank(trees) and Sentence.chunk_tree() make them"
        )
    return leaves, chunks


def chunk_tree(leaves: Sequence[Any], chunks: Iterable[Span]) -> Tree:
    children: list[Any] = []
    done = 0
    for start, stop, kind in chunks:
        children += leaves[done:start]
        children.append(Tree(kind, leaves[start:stop]))
        done = stop
    children += leaves[done:]
    return Tree("S", children)
