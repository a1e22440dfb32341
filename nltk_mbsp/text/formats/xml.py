"""The XML of the MBSP manual: sentences of chunks and chinks, which hold words."""

import re
from collections.abc import Sequence

from nltk_mbsp._native.formats.xml_writer import write_sentences
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns, map_distinct
from nltk_mbsp.text.formats import escaping

HEADER = '<?xml version="1.0" encoding="UTF-8"?>\n<text>\n'
FOOTER = "</text>\n"
ATTRIBUTES = {token_fields.POS: "type", token_fields.LEMMA: "lemma"}

_NAME = re.compile(r"(?!(?i:xml)|(?:type|span)$)[A-Za-z_À-ÖØ-öø-ÿ][-.0-9A-Za-z_À-ÖØ-öø-ÿ]*")


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    names = token or token_fields.order_of(columns)
    for name in names:
        if not _NAME.fullmatch(name):
            raise ValueError(f"XML cannot hold a tag named {name!r}; rename it, using letters")
    values = {"type": columns.tags, "lemma": columns.lemmas, **columns.custom}
    if columns.entities is not None:
        values[token_fields.ENTITY] = map_distinct(
            lambda x: "" if x == "O" else x, columns.entities
        )
    attributes = [(name, column) for name, column in values.items() if column is not None]
    entries = token_fields.entries_by_chunk(columns)
    return write_sentences(columns, first, ", ".join(names), attributes, entries, escaping.markup)
