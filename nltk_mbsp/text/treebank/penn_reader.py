"""Files of Penn trees."""

import re
from collections.abc import Iterable, Iterator

from nltk.tree import Tree

from nltk_mbsp._native.tokenizer.sentence_splitter import LONGEST_SENTENCE
from nltk_mbsp.text.treebank.penn_constituents import DEEPEST_TREE
from nltk_mbsp.utils.text_input import StrPath, read_lines

_TOKEN = re.compile(r"\(\s*[^\s()]*|\)|[^\s()]+")
_LARGEST_TREE = 10 * LONGEST_SENTENCE  # phrases and words


def read_trees(path: StrPath, encoding: str | None = None) -> Iterator[Tree]:
    """Each tree, on any number of lines. Lines that start with ``*x*`` or ``#`` are comments."""
    return trees_in(read_lines(path, encoding), path)


def trees_in(lines: Iterable[str], path: StrPath) -> Iterator[Tree]:
    open_trees: list[Tree] = []
    first = size = 0
    for number, line in enumerate(lines, 1):
        if not open_trees and line.startswith(("*x*", "#")):
            continue
        for found in _TOKEN.finditer(line):
            token = found[0]
            first, size = (first, size + (token != ")")) if open_trees else (number, 1)
            if size > _LARGEST_TREE:
                raise ValueError(
                    f"{path}, line {first}: the tree is over the limit of {_LARGEST_TREE:,} "
                    "phrases and words; is a bracket missing?"
                )
            if token[0] == "(":
                open_trees.append(Tree(token[1:].strip(), []))
                if len(open_trees) > DEEPEST_TREE:
                    raise ValueError(
                        f"{path}, line {first}: the tree is over the limit of {DEEPEST_TREE} "
                        "levels; is a bracket missing?"
                    )
            elif not open_trees:
                raise ValueError(f"{path}, line {number}: {token!r:.40} is outside any tree")
            elif token != ")":
                open_trees[-1].append(token)
            elif word := _untagged(open_trees[-1]):
                raise ValueError(
                    f"{path}, line {number}: {word!r:.40} has no tag; write a word as in (NN cat)"
                )
            elif len(open_trees) > 1:
                child = open_trees.pop()
                open_trees[-1].append(child)
            else:
                yield open_trees.pop()
    if open_trees:
        raise ValueError(f"{path}, line {first}: the tree has no closing bracket")


def _untagged(tree: Tree) -> str | None:
    """A word that stands beside a phrase."""
    words = [child for child in tree if isinstance(child, str)]
    return words[0] if 0 < len(words) < len(tree) else None
