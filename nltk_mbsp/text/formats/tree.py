"""Bracketed trees with roles, which ``Tree.fromstring`` reads."""

from collections.abc import Sequence
from dataclasses import replace

from nltk_mbsp._native.formats.text_buffer import Escaper
from nltk_mbsp._native.formats.tree_writer import format_trees
from nltk_mbsp.core.columns import Columns, map_distinct
from nltk_mbsp.text.formats.escaping import escape
from nltk_mbsp.text.nltk_conversion import nested_trees


def _leaf(value: str) -> str:
    # NLTK takes a backslash before a bracket as an escape.
    safe = escape(value).replace("(", "-LRB-").replace(")", "-RRB-")
    return safe[:-1] + "&#92;" if safe.endswith("\\") else safe


_LEAF = Escaper(_leaf, " &()\\")


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    tags = columns.tags and map_distinct(lambda tag: tag and _LEAF(tag), columns.tags)
    safe = replace(columns, words=list(map(_LEAF, columns.words)), tags=tags)
    return format_trees(nested_trees(safe, roles=True))
