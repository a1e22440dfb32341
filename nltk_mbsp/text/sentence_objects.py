"""Between one sentence's columns and its linked objects."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nltk_mbsp._native.core.iob import decode_iob2
from nltk_mbsp._native.core.link_lists import split_entries
from nltk_mbsp._native.text import object_builders
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.chunk import Chunk, Entity, PNPChunk
from nltk_mbsp.text.word import Word

if TYPE_CHECKING:
    from nltk_mbsp.text.sentence import Sentence


@dataclass(slots=True)
class Parts:
    words: list[Word] = field(default_factory=list)
    chunks: list[Chunk] = field(default_factory=list)
    pnps: list[PNPChunk] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    # The anchor tags that ``Sentence.append`` has seen, such as A1, and whose they are.
    labelled: dict[str, Chunk] = field(default_factory=dict)


def parts_of(sentence: "Sentence", columns: Columns) -> Parts:
    words = object_builders.make_words(Word, sentence, columns)
    chunks = object_builders.make_chunks(
        Chunk, sentence, words, columns.chunks, token_fields.entries_of(columns)
    )
    pnps = object_builders.make_pnps(PNPChunk, sentence, words, columns.pnps or [])
    return Parts(words, chunks, pnps, entities_of(sentence, words, columns.entities or []))


def entities_of(sentence: "Sentence", words: list[Word], labels: list[str]) -> list[Entity]:
    return [Entity(sentence, words[a:b], kind or None) for a, b, kind in decode_iob2(labels)]


def columns_from(parts: Parts, token: Sequence[str]) -> Columns:
    """A column is there if ``token`` names it, or if any object has a value for it."""
    words, length = parts.words, len(parts.words)
    strings, tags, lemmas, spans, custom = object_builders.collect_word_columns(words)
    columns = Columns(strings, [length], spans)
    if token_fields.POS in token or any(tags):
        columns.tags = tags
    if token_fields.LEMMA in token or any(lemmas):
        columns.lemmas = lemmas
    chunks = object_builders.locate_chunks(parts.chunks, words)
    if token_fields.CHUNK in token or chunks:
        columns.chunks = object_builders.encode_chunks(chunks, length)
    if token_fields.ENTITY in token or parts.entities:
        columns.entities = object_builders.encode_chunks(
            object_builders.locate_chunks(parts.entities, words), length
        )
    notes = object_builders.collect_entries(chunks)
    if token_fields.RELATION in token or notes:
        columns.relations, columns.notes = split_entries(notes)
    if token_fields.PNP in token or parts.pnps:
        columns.pnps = [
            (start, stop, anchor.start if (anchor := pnp.anchor) else -1)
            for start, stop, pnp in object_builders.locate_chunks(parts.pnps, words)
        ]
    columns.anchored = token_fields.ANCHOR in token or any(pnp.anchor for pnp in parts.pnps)
    for name in dict.fromkeys(
        [name for name in token if name not in token_fields.STANDARD] + custom
    ):
        columns.custom[name] = [str(word.custom_tags.get(name, "")) for word in words]
    return columns
