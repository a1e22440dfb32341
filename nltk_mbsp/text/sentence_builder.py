"""Building a sentence word by word."""

from collections.abc import Sequence
from typing import Any

from nltk_mbsp import schemes
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Entry
from nltk_mbsp.text.chunk import Chunk, Entity, PNPChunk
from nltk_mbsp.text.formats import escaping
from nltk_mbsp.text.sentence_objects import Parts
from nltk_mbsp.text.word import Word


def add(
    parts: Parts,
    word: Word,
    chunk: str | None,
    entries: list[Entry],
    pnp: str | None,
    anchor: str | None,
    iob: str | None,
) -> None:
    if chunk and chunk[:2] in ("B-", "I-"):
        iob, chunk = chunk[0], chunk[2:]
    if entries and chunk in (None, "O"):
        raise ValueError(f"{word.string!r} has a role or relation, so it needs a chunk type")
    token = word.sentence.token
    token.extend(name for name in word.custom_tags if name not in token)
    parts.words.append(word)
    _add_to_entity(parts, word, word.custom_tags.pop(token_fields.ENTITY, "O"))
    if chunk and chunk != "O":
        _add_to_chunk(parts, word, chunk, entries, iob in ("B", "B-", "S"))
    if pnp and pnp != "O":
        _add_to_pnp(parts, word, pnp)
    _add_anchors(parts, word, anchor or "O")


def _add_to_chunk(parts: Parts, word: Word, kind: str, entries: list[Entry], begins: bool) -> None:
    last = parts.words[-2].chunk if word.index else None
    if begins or last is None or last.type != kind or (entries and entries != last.relations):
        last = Chunk(word.sentence, (), kind)
        last.relations = entries
        parts.chunks.append(last)
    last.append(word)


def _add_to_pnp(parts: Parts, word: Word, label: str) -> None:
    last = parts.words[-2].pnp if word.index else None
    if last is None or label.startswith("B-"):
        last = PNPChunk(word.sentence)
        parts.pnps.append(last)
    last.append(word)


def _add_to_entity(parts: Parts, word: Word, label: str) -> None:
    mark, kind = schemes.split_label(label)
    if mark != "O":
        last = parts.entities[-1] if parts.entities else None
        if mark in "BS" or last is None or (last.stop, last.type) != (word.index, kind):
            parts.entities.append(Entity(word.sentence, (), kind))
        parts.entities[-1].append(word)


def _add_anchors(parts: Parts, word: Word, tag: str) -> None:
    for name in token_fields.read_anchor(tag):
        owner = word.chunk if name[0] == "A" else word.pnp
        if owner is None:
            raise ValueError(f"{word!r} has the anchor tag {name}, so it needs a chunk or a pnp")
        parts.labelled[name] = owner
        anchor, pnp = (parts.labelled.get(side + name[1:]) for side in "AP")
        if anchor is not None and isinstance(pnp, PNPChunk) and pnp.anchor is not anchor:
            pnp.anchor = anchor


def arguments(token: str, tags: Sequence[str]) -> tuple[Any, ...]:
    """One slash token as the arguments of ``Sentence.append``."""
    names, values = token_fields.check_order(tags), token.split("/")
    if len(values) != len(names):
        raise ValueError(f"{token!r:.80} has {len(values)} tags, not those of {'/'.join(names)}")
    given = dict(zip(names, map(escaping.unescape, values)))
    iob, chunk = schemes.split_label(given.get(token_fields.CHUNK, "O"))
    kind, entries = token_fields.read_relation(given.get(token_fields.RELATION, "O"))
    pnp, anchor = (given.get(name, "O") for name in (token_fields.PNP, token_fields.ANCHOR))
    schemes.split_label(pnp)  # or append would take any other value for a PNP
    token_fields.read_anchor(anchor)
    return (
        given[token_fields.WORD],
        given.get(token_fields.LEMMA),
        given.get(token_fields.POS),
        chunk or kind or None,
        [role for _, role in entries] or None,
        [verb_id for verb_id, _ in entries] or None,
        None if pnp == "O" else pnp,
        None if anchor == "O" else anchor,
        None if iob == "O" else iob,
        {name: value for name, value in given.items() if name not in token_fields.ALL},
    )
