"""The output formats, and readers for those that hold a whole parse."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from nltk_mbsp.core import token_fields as fields
from nltk_mbsp.core.columns import Columns, concatenate
from nltk_mbsp.text.formats import conll, conllu, dot, json, slash, svg, table, tree, xml
from nltk_mbsp.text.formats import xml_reader as xml_reading

__all__ = ["FORMATS", "READERS", "Format", "named", "read", "slash", "xml"]

Order = Sequence[str] | None


@dataclass(frozen=True)
class Format:
    """A document is ``header``, a ``body`` for each batch, and ``footer``."""

    suffix: str
    write: Callable[[Columns, int, Order], str]
    header: str = ""
    footer: str = ""
    names_tags: bool = False  # whether each sentence says which tags it has
    whole: Callable[[Columns], str] | None = None  # a better form for a document in one batch

    def body(self, columns: Columns, first_sentence_number: int = 1) -> str:
        """Sentences count from 1. How a document is cut into batches changes nothing."""
        return self.write(columns, first_sentence_number, None)

    def document(self, batches: list[Columns], token: Sequence[str] = ()) -> str:
        """Every sentence gets the tags that any of them has."""
        if self.whole:
            return self.whole(concatenate(batches))
        if len(batches) != 1 and len({tuple(fields.order_of(batch)) for batch in batches}) != 1:
            batches = [concatenate(batches)]
        names = fields.order_of(batches[0], token)
        firsts = accumulate((len(batch.ends) for batch in batches), initial=1)
        bodies = [self.write(batch, first, names) for batch, first in zip(batches, firsts)]
        return "".join([self.header, *bodies, self.footer])


FORMATS = {
    "slash": Format(".slash", slash.write),
    "table": Format(".table", table.write),
    "tree": Format(".tree", tree.write),
    "conll": Format(".conll", conll.write),
    "conllu": Format(".conllu", conllu.write),
    "json": Format(".jsonl", json.write, names_tags=True),
    "xml": Format(".xml", xml.write, xml.HEADER, xml.FOOTER, names_tags=True),
    "dot": Format(".dot", dot.write),
    "svg": Format(".svg", svg.write, svg.HEADER, svg.FOOTER, whole=svg.picture),
}


def _read_slash(lines: Iterable[str], token: Order) -> list[fields.Piece]:
    names = fields.check_order(fields.ALL if token is None else token)
    return [(slash.read("".join(lines), names), names)]


READERS: dict[str, Callable[[Iterable[str], Order], list[fields.Piece]]] = {
    "slash": _read_slash,
    "conll": conll.read,
    "json": json.read,
    "xml": xml_reading.read,
}


def named(format: str) -> Format:
    if format not in FORMATS:
        raise ValueError(f"format must be one of {list(FORMATS)}, got {format!r}")
    return FORMATS[format]


def read(source: str | Iterable[str], format: str, token: Order = None) -> list[fields.Piece]:
    """Read a document, or its lines with their ends. ``Text.from_string`` makes the sentences."""
    if format not in READERS:
        raise ValueError(f"the format to read must be one of {list(READERS)}, got {format!r}")
    if isinstance(source, bytes):
        raise TypeError("expected a str, got bytes; decode them, or use Text.from_file")
    return READERS[format](io.StringIO(source) if isinstance(source, str) else source, token)
