"""Reading the manual's XML, by way of the tags that a slash string would have."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from xml.sax import ContentHandler, InputSource, SAXParseException

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from nltk_mbsp.core import token_fields
from nltk_mbsp.text.formats.xml import ATTRIBUTES

_CHILDREN = {
    "": ("text", "sentence"),
    "text": ("sentence",),
    "sentence": ("chunk", "chink", "word"),
    "chunk": ("chunk", "chink", "word"),
    "chink": ("word",),
    "word": (),
}


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    first: int  # the number of its first word
    letters: list[str] = field(default_factory=list)


class _Reader(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[token_fields.Piece] = []
        self.open = [_Element("", {}, 0)]
        self.tokens: list[dict[str, str]] = []
        self.lines: list[int] = []
        self.last_pnp = -1  # the first word of the latest chunk that holds chunks
        self.line: Callable[[], int] = lambda: 1

    def startElement(self, name: str, attrs: Any) -> None:
        parent = self.open[-1]
        if name not in _CHILDREN[parent.name]:
            raise ValueError(f"<{name:.40}> cannot be inside {parent.name or 'the document'}")
        if parent.name == "chunk" and name != "word":
            if parent.attributes.get("type") != "PNP" or self.open[-2].name != "sentence":
                raise ValueError("only a PNP can hold chunks, and it cannot hold another PNP")
            self.last_pnp = parent.first
        self.open.append(_Element(name, dict(attrs), len(self.tokens)))

    def characters(self, content: str) -> None:
        if self.open[-1].name == "word":
            self.open[-1].letters.append(content)
        elif content.strip():
            raise ValueError(f"the text {content.strip()!r:.60} is outside any <word>")

    def endElement(self, name: str) -> None:
        element = self.open.pop()
        given = element.attributes
        if name == "word":
            tags = {key: x for key, x in given.items() if key not in (*token_fields.ALL, "type")}
            tags |= {tag: given[key] for tag, key in ATTRIBUTES.items() if key in given}
            self.tokens.append(tags | {token_fields.WORD: "".join(element.letters)})
            self.lines.append(self.line())
        elif name == "chunk":
            self._chunk(element)
        elif name == "sentence":
            self._sentence(given)

    def _chunk(self, element: _Element) -> None:
        given, tokens = element.attributes, self.tokens[element.first :]
        kind = given.get("type", "")
        is_pnp = self.last_pnp == element.first and self.open[-1].name == "sentence"
        if is_pnp:
            tags, anchors = {}, ["P" + x.removeprefix("A") for x in _ids(given.get("of", ""))]
        else:
            tags, anchors = {token_fields.RELATION: _relation(given)}, _ids(given.get("anchor", ""))
        for position, token in enumerate(tokens):
            token.update(tags)
            label = "BI"[position > 0] + (kind and "-" + kind)
            token[token_fields.PNP if is_pnp else token_fields.CHUNK] = label
            if anchors:
                token[token_fields.ANCHOR] = "-".join(
                    anchors + token.get(token_fields.ANCHOR, "").split()
                )

    def _sentence(self, given: dict[str, str]) -> None:
        listed = [
            name.strip() for name in given.get("token", ",".join(token_fields.ALL)).split(",")
        ]
        names = token_fields.check_order(listed)
        labels = set(token_fields.STANDARD) - {token_fields.WORD, *ATTRIBUTES}
        values = {x: [t.get(x, "O" if x in labels else "") for t in self.tokens] for x in names}
        columns = token_fields.read(values, [len(self.tokens)])
        if self.tokens and all("span" in token for token in self.tokens):
            spans = [
                [int(x) if x.isdecimal() else x for x in t["span"].split()] for t in self.tokens
            ]
            columns.spans = token_fields.read_spans(spans, len(spans))
        self.pieces.append((columns, names))
        self.tokens, self.lines, self.last_pnp = [], [], -1


def _ids(attribute: str) -> list[str]:
    """Without their sentence's number."""
    return [name.rpartition(".")[2] for name in attribute.split()]


def _relation(given: dict[str, str]) -> str:
    roles, verbs = given.get("relation", "").split(), _ids(given.get("of", ""))
    if roles and verbs and len(roles) != len(verbs):
        raise ValueError(f"of={given['of']!r:.60} needs an id for each of the roles {roles}")
    pairs = [(own, None) for own in _ids(given.get("id", ""))]
    entries = [*pairs, *zip(verbs or "-" * len(roles), roles)]
    for name, _ in entries:
        if name != "-" and not name.isdecimal():
            raise ValueError(f"a verb's id must be a number such as 1.2, got {name!r:.40}")
    tags = [
        token_fields.relation_tag("X", None if x == "-" else int(x), role) for x, role in entries
    ]
    return "*".join(tags) or "O"


def read(lines: Iterable[str], token: Sequence[str] | None = None) -> list[token_fields.Piece]:
    """The document is a ``<text>`` or one ``<sentence>``. It may not define entities."""
    parser, reader, source = create_parser(), _Reader(), InputSource()
    parser.setContentHandler(reader)
    reader.line = lambda: parser.getLineNumber() or 1
    source.setCharacterStream(io.StringIO("".join(lines)))
    try:
        parser.parse(source)
    except SAXParseException as error:
        raise ValueError(f"line {error.getLineNumber()}: bad XML: {error.getMessage()}") from None
    except DefusedXmlException:
        problem = "XML with entity definitions or external references is refused; remove them"
        raise ValueError(f"line {reader.line()}: {problem}") from None
    except ValueError as error:
        line = (
            reader.lines[error.token]
            if isinstance(error, token_fields.InvalidTagError)
            else reader.line()
        )
        raise ValueError(f"line {line}: {error}") from None
    return reader.pieces
