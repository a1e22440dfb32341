"""A batch's sentences as NLTK trees."""

from typing import Any

from nltk import Tree

from nltk_mbsp._native.core import sentence_batches
from nltk_mbsp._native.formats import tree_writer
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns


def chunk_trees(columns: Columns) -> list[Tree]:
    tags = token_fields.spell(columns, token_fields.POS)
    known: list[Any] = [tag or None for tag in tags] if "" in tags else tags
    leaves = list(zip(columns.words, known))
    labels = token_fields.spell(columns, token_fields.CHUNK, iob2=True)
    kinds = {label: label[2:] for label in set(labels) - {"O"}}
    return sentence_batches.build_chunk_trees(Tree, leaves, labels, columns.ends, kinds)


def nested_trees(columns: Columns, roles: bool = False) -> list[Tree]:
    suffixes: dict[int, str] = {}
    if roles:
        for token, role in dict.fromkeys(
            (at, x) for at, _, x in token_fields.entries_of(columns) if x
        ):
            suffixes[token] = f"{suffixes.get(token, '')}-{role}"
    return tree_writer.build_nested_trees(
        Tree, columns, token_fields.spell(columns, token_fields.POS), suffixes
    )
