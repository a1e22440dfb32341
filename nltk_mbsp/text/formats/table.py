"""A table for people, with a row for each word."""

from collections.abc import Iterator, Sequence

from nltk_mbsp._native.core import slash_tags
from nltk_mbsp._native.formats import row_writer
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns, map_distinct
from nltk_mbsp.text.formats.escaping import visible

_EARLY = (
    token_fields.WORD,
    token_fields.POS,
    token_fields.CHUNK,
    token_fields.RELATION,
)  # as in the MBSP manual


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    titles, cells = zip(*_cells(columns))
    return row_writer.format_tables(list(titles), list(cells), columns.ends, visible)


def _cells(columns: Columns) -> Iterator[tuple[str, list[str]]]:
    for name in sorted(token_fields.order_of(columns), key=lambda name: name not in _EARLY):
        if name == token_fields.RELATION:
            chunks = token_fields.spell(columns, token_fields.CHUNK, iob2=True)
            found = token_fields.entries_of(columns), chunks, columns.ends
            yield (
                "ROLE",
                slash_tags.format_relation_tags(*found, lambda _, i, role: role or "-", ""),
            )
            yield "ID", slash_tags.format_relation_tags(*found, lambda _, i, role: _id(i), "")
            continue
        values = token_fields.spell(columns, name, iob2=True)
        if name == token_fields.CHUNK:
            yield "CHUNK", map_distinct(lambda x: x[2:] + " ^" * x.startswith("I"), values)
        elif name == token_fields.PNP:
            yield "PNP", map_distinct(lambda x: x[2:], values)
        elif name in (token_fields.ANCHOR, token_fields.ENTITY):
            yield name.upper(), map_distinct(lambda x: "" if x == "O" else x, values)
        else:
            yield "TAG" if name == token_fields.POS else name.upper(), values


def _id(verb_id: int | None) -> str:
    return "-" if verb_id is None else str(verb_id)
