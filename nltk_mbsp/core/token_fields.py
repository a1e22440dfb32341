"""The tags of a token as the MBSP manual names and spells them, to and from ``Columns``."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp import schemes
from nltk_mbsp._native.core import slash_tag_parser, slash_tags
from nltk_mbsp._native.core.slash_tag_parser import InvalidTagError as InvalidTagError
from nltk_mbsp.core.columns import Columns, Entry, Note, map_distinct

WORD = "word"
POS = "part-of-speech"
CHUNK = "chunk"
PNP = "preposition"
RELATION = "relation"
ANCHOR = "anchor"
LEMMA = "lemma"
ENTITY = "entity"
ROLE = "role"
ALL = (WORD, POS, CHUNK, PNP, RELATION, ANCHOR, LEMMA)
STANDARD = (*ALL, ENTITY)
_PLAIN = {WORD: "words", POS: "tags", LEMMA: "lemmas"}

# Sentences that were read, and the order of their tags.
Piece = tuple[Columns, list[str]]

_Read = TypeVar("_Read")

_MOST_TAGS = 100
_RELATION = re.compile(r"([^-*]+)(?:-(?![0-9]+$)([^-*][^*]*?))?(?:-([0-9]{1,18}))?")
_ANCHOR = re.compile(r"[AP][0-9]+(?:-[AP][0-9]+)*")


def check_order(token: Sequence[str]) -> list[str]:
    names = list(token)
    if isinstance(token, str) or WORD not in names or len(set(names)) < len(names):
        raise ValueError(f"token must list {WORD!r} and any other tags once each, got {token!r}")
    if len(names) > _MOST_TAGS:
        raise ValueError(f"token lists {len(names):,} tags, over the limit of {_MOST_TAGS}")
    return names


def order_of(columns: Columns, first: Iterable[str] = ()) -> list[str]:
    """``first``, then the other tags that ``columns`` has, in the manual's order."""
    c = columns
    values = (
        c.words,
        c.tags,
        c.chunks,
        c.pnps,
        c.relations,
        c.anchored or None,
        c.lemmas,
        c.entities,
    )
    present = [name for name, value in zip(STANDARD, values) if value is not None]
    return list(dict.fromkeys([*first, *present, *c.custom]))


def entries_of(columns: Columns) -> list[Note]:
    """Every item of every ``Chunk.relations``, each after its chunk's first token."""
    return slash_tags.list_entries(columns.relations or [], columns.notes, columns.ends)


def entries_by_chunk(columns: Columns) -> dict[int, list[Entry]]:
    return slash_tags.group_by_chunk(entries_of(columns))


@lru_cache(maxsize=4096)
def relation_tag(kind: str | None, verb_id: int | None, role: str | None) -> str:
    return "-".join(str(part) for part in (kind or "O", role, verb_id) if part is not None)


def spell(columns: Columns, name: str, iob2: bool = False) -> list[str]:
    """One tag of every token. A word with no part of speech, lemma or custom tag gets ``""``."""
    length = len(columns.words)
    if name in _PLAIN or name not in STANDARD:
        plain = getattr(columns, _PLAIN[name]) if name in _PLAIN else columns.custom.get(name)
        return plain or [""] * length
    if name == PNP:
        return slash_tags.format_pnp_tags(columns.pnps or [], length)
    labels = (columns.entities if name == ENTITY else columns.chunks) or ["O"] * length
    if name == RELATION:
        return slash_tags.format_relation_tags(
            entries_of(columns), labels, columns.ends, relation_tag
        )
    if name == ANCHOR:
        return slash_tags.format_anchor_tags(columns.pnps or [], labels, columns.ends)
    return labels if iob2 else slash_tags.convert_to_iob1(labels, columns.ends)


@lru_cache(maxsize=4096)
def read_relation(tag: str) -> tuple[str, tuple[Entry, ...]]:
    """The chunk type and the entries in a tag such as ``NP-OBJ-1*NP-SBJ-2``."""
    kind, found = "", []
    for part in tag.split("*") if tag != "O" else ():
        if not (match := _RELATION.fullmatch(part)):
            raise InvalidTagError(f"{tag!r:.60} is not a relation tag such as O, VP-1 or NP-SBJ-1")
        kind, role, verb_id = match.groups()
        if role or verb_id:
            found.append((int(verb_id) if verb_id else None, role))
    return kind, tuple(found)


def read_anchor(tag: str) -> list[str]:
    if tag != "O" and not _ANCHOR.fullmatch(tag):
        raise InvalidTagError(f"{tag!r:.60} is not an anchor tag such as O, A1, P1 or P1-A2")
    return [] if tag == "O" else tag.split("-")


def read_spans(spans: list[Any], length: int) -> NDArray[np.int64]:
    for span in spans:
        pair = type(span) is list and len(span) == 2 and all(type(x) is int for x in span)
        if not (pair and 0 <= span[0] <= span[1] < 2**63):
            raise ValueError(f"a span must be a start and a stop, got {span!r:.60}")
    if len(spans) != length:
        raise ValueError(f"each of the {length} words needs a span, but there are {len(spans)}")
    return np.array(spans, np.int64).reshape(-1, 2)


def read(fields: dict[str, list[str]], ends: list[int]) -> Columns:
    """The reverse of ``spell``. Chunk tags may be in any IOB scheme."""
    columns = Columns(fields[WORD], ends, tags=fields.get(POS), lemmas=fields.get(LEMMA))
    columns.custom = {name: x for name, x in fields.items() if name not in STANDARD}
    entries = _each(lambda tag: read_relation(tag)[1], fields.get(RELATION, []))
    names = _each(read_anchor, fields.get(ANCHOR, ["O"]))
    if ENTITY in fields:
        columns.entities = _iob2(fields[ENTITY], columns)
    if CHUNK in fields:
        columns.chunks = _iob2(fields[CHUNK], columns)
    elif RELATION in fields:
        columns.chunks = _chunks_of_relations(fields[RELATION], columns)
    if RELATION in fields:
        chunks = columns.chunks or []
        columns.relations, columns.notes = slash_tag_parser.parse_relations(
            fields[RELATION], chunks, ends, entries
        )
    if PNP in fields or ANCHOR in fields:
        columns.anchored = ANCHOR in fields
        anchors = fields.get(ANCHOR, ["O"] * len(columns.words))
        labels = _iob2(fields[PNP] if PNP in fields else map_distinct(_pnp_label, anchors), columns)
        columns.pnps = slash_tag_parser.parse_pnps(labels, anchors, columns.chunks, ends, names)
    return columns


def _each(reader: Callable[[str], _Read], tags: list[str]) -> dict[str, _Read]:
    """What each distinct tag says."""
    found = {}
    for tag in dict.fromkeys(tags):
        try:
            found[tag] = reader(tag)
        except InvalidTagError as error:
            raise InvalidTagError(str(error), tags.index(tag)) from None
    return found


def _pnp_label(anchor: str) -> str:
    """Without PNP tags, each run of one P number is a PNP."""
    return next((f"I-{name}" for name in read_anchor(anchor) if name[0] == "P"), "O")


def _iob2(labels: list[str], columns: Columns) -> list[str]:
    forms: dict[str, tuple[bool, str, str, str]] = {"O": (False, "O", "O", "")}
    for label in set(labels) - {"O"}:
        try:
            mark = schemes.split_label(label)[0]
        except ValueError:
            continue
        begin, inside = "B" + label[1:], "I" + label[1:]
        forms[label] = (mark in "IE", begin, inside, inside if mark in "BI" else "")
    return slash_tag_parser.convert_to_iob2(labels, columns.ends, forms)


def _chunks_of_relations(tags: list[str], columns: Columns) -> list[str]:
    labels = []
    for start, stop in columns.sentence_bounds():
        for tag, run in groupby(tags[start:stop]):
            kind = read_relation(tag)[0]
            for position, _ in enumerate(run):
                labels.append(f"{'I' if position else 'B'}-{kind}" if kind else "O")
    return labels
