"""A parsed sentence."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nltk import Tree
from nltk.parse import DependencyGraph

from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en import dependency_arcs
from nltk_mbsp.text import formats, nltk_conversion, sentence_builder, tag_lookup
from nltk_mbsp.text.chunk import Chunk, Entity, Ids, PNPChunk, Roles, pair
from nltk_mbsp.text.formats import slash
from nltk_mbsp.text.lazy_sentence import Holder
from nltk_mbsp.text.patterns import Match, Pattern, compiled
from nltk_mbsp.text.sentence_objects import Parts, entities_of, parts_of
from nltk_mbsp.text.slicing import slice_tokens
from nltk_mbsp.text.triples import Triple, triples_in
from nltk_mbsp.text.word import Word
from nltk_mbsp.utils.locks import cached_property

_ids = itertools.count(1)


def order_for(string: str, token: Sequence[str] | None) -> list[str]:
    """The order given, or else the one that the string carries, or else the manual's."""
    return token_fields.check_order(
        getattr(string, "tags", token_fields.ALL) if token is None else token
    )


class Sentence(Holder):
    """A list of words, grouped in chunks."""

    parent: "Sentence | None" = None
    start = 0
    _id = 0

    def __init__(self, string: str = "", token: Sequence[str] | None = None) -> None:
        self._token = order_for(string, token)
        self._batch = slash.read(str.replace(string, "\n", " "), self._token)
        self._batch.ends = [len(self._batch.words)]
        self._number = 0

    @classmethod
    def from_columns(
        cls, columns: Columns, number: int = 0, token: Sequence[str] | None = None
    ) -> "Sentence":
        """One sentence of a batch, which must not change afterwards."""
        sentence = cls.__new__(cls)
        sentence._batch, sentence._number = columns, number
        if token is not None:
            sentence._token = list(token)
        return sentence

    @property
    def _objects(self) -> Parts:
        if self._parts is None:
            # Two threads may both build the objects, but they must agree on whose to keep.
            vars(self).setdefault("_parts", parts_of(self, self.columns()))
            return self._objects
        return self._parts

    @property
    def id(self) -> int:
        """A number that no other sentence in this process has."""
        self._id = self._id or next(_ids)
        return self._id

    @property
    def stop(self) -> int:
        return self.start + len(self)

    @property
    def words(self) -> list[Word]:
        return self._objects.words

    @property
    def chunks(self) -> list[Chunk]:
        return self._objects.chunks

    @property
    def pnp(self) -> list[PNPChunk]:
        return self._objects.pnps

    @property
    def entities(self) -> list[Entity]:
        """Those that the sentence came with, or else those that its parser finds."""
        return self._objects.entities or self._found_entities

    @cached_property
    def _found_entities(self) -> list[Entity]:
        if self._batch.entities is not None or not self._batch.deferred_stages:
            return self._objects.entities
        batch, index = self._place()
        start = batch.ends[index - 1] if index else 0
        labels = batch.with_columns("entities").entities or []
        return entities_of(self, self.words, labels[start : batch.ends[index]])

    @property
    def string(self) -> str:
        return " ".join(self._values(self._batch.words, "string"))

    @property
    def lemmata(self) -> list[str | None]:
        return self._values(self._batch.lemmas, "lemma")

    @property
    def parts_of_speech(self) -> list[str | None]:
        return self._values(self._batch.tags, "type")

    @property
    def tagged(self) -> list[tuple[str, str | None]]:
        return list(zip(self._values(self._batch.words, "string"), self.parts_of_speech))

    # MBSP 1.4 has several names for each of these lists.
    word = words
    chunk = phrases = chunks
    prepositional_phrases = prepositional_noun_phrases = pnp
    lemma = lemmata
    pos = parts_of_speech

    @property
    def nouns(self) -> list[Word]:
        """The words whose tag starts with ``NN``."""
        return [word for word in self.words if (word.type or "").startswith("NN")]

    def _with_role(self, role: str) -> list[Chunk]:
        return [chunk for chunk in self.chunks if any(x == role for _, x in chunk.relations)]

    @property
    def subjects(self) -> list[Chunk]:
        return self._with_role("SBJ")

    @property
    def objects(self) -> list[Chunk]:
        return self._with_role("OBJ")

    @property
    def verbs(self) -> list[Chunk]:
        """Every VP, with or without relations."""
        return [chunk for chunk in self.chunks if chunk.type == "VP"]

    @property
    def relations(self) -> dict[str, dict[int, Chunk]]:
        """For ``SBJ``, ``VP`` and ``OBJ``: the first such chunk of each id."""
        found: dict[str, dict[int, Chunk]] = {"SBJ": {}, "VP": {}, "OBJ": {}}
        for chunk in self.chunks:
            for verb_id, role in chunk.relations:
                if verb_id is not None and (role or "VP") in found:
                    found[role or "VP"].setdefault(verb_id, chunk)
        return found

    @property
    def anchors(self) -> list[Chunk]:
        return [chunk for chunk in self.chunks if chunk.attachments]

    def constituents(self, pnp: bool = False) -> list[Word | Chunk]:
        """The chunks, and the words outside them, in order. With ``pnp``, a PNP is one item."""
        return list(dict.fromkeys((pnp and w.pnp) or w.chunk or w for w in self.words))

    def get(self, index: int, tag: str = token_fields.LEMMA) -> Any:
        """A tag of one word. ``CHUNK``, ``PNP`` and ``ANCHOR`` give chunks; ``RELATION``, an id."""
        return tag_lookup.getter(self, tag)(self.words[index])

    def loop(self, *tags: str) -> Iterator[tuple[Any, ...]]:
        """A tuple of these tags for each word."""
        getters = [tag_lookup.getter(self, tag) for tag in tags]
        return (tuple(get(word) for get in getters) for word in self.words)

    def indexof(self, value: Any, tag: str = token_fields.WORD) -> list[int]:
        """The words whose tag is ``value``. A string may have ``*``, and matches a chunk's type."""
        return tag_lookup.indices(map(tag_lookup.getter(self, tag), self.words), value)

    def append(
        self,
        word: str,
        lemma: str | None = None,
        type: str | None = None,
        chunk: str | None = None,
        role: Roles = None,
        relation: Ids = None,
        pnp: str | None = None,
        anchor: str | None = None,
        iob: str | None = None,
        custom: Mapping[str, str] | None = None,
    ) -> None:
        """Add a word. It continues the last chunk if that is alike, unless ``iob`` is ``B``."""
        if not isinstance(word, str):
            raise TypeError(f"a word must be a string, got {word!r:.60}")
        new = Word(self, word, lemma, type, len(self))
        new.custom_tags.update(custom or {})
        sentence_builder.add(self._objects, new, chunk, pair(role, relation), pnp, anchor, iob)

    def parse_token(self, token: str, tags: Sequence[str] | None = None) -> tuple[Any, ...]:
        """A slash token as the arguments of ``append``, by default in this sentence's order."""
        return sentence_builder.arguments(token, self.token if tags is None else tags)

    def slice(self, start: int, stop: int) -> "Sentence":
        """A new sentence of these words. It keeps their ids, and the anchors that lie within it."""
        start, stop, _ = slice(start, stop).indices(len(self))
        part = self.from_columns(
            slice_tokens(self.columns(), start, max(start, stop)), 0, self.token
        )
        part.parent, part.start = self, start
        return part

    def copy(self) -> "Sentence":
        twin = self.from_columns(self.columns(), 0, self.token)
        twin.parent, twin.start = self.parent, self.start
        return twin

    def chunk_tree(self) -> Tree:
        """A flat tree with (word, tag) leaves, as NLTK's chunkers give."""
        return nltk_conversion.chunk_trees(self.columns())[0]

    def nltk_tree(self, roles: bool = False) -> Tree:
        """A tree with tag nodes, and each PNP under its anchor."""
        return nltk_conversion.nested_trees(self.columns(), roles)[0]

    def dependency_graph(self) -> DependencyGraph:
        """A shallow dependency tree over all the words, from the chunks, roles and anchors."""
        return dependency_arcs.graph(self.columns())

    def to_string(self, format: str = "slash") -> str:
        """The sentence as a document in one of ``formats.FORMATS``."""
        return formats.named(format).document([self.columns()], self.token)

    @property
    def xml(self) -> str:
        """A ``<sentence>`` element."""
        columns = self.columns()
        return formats.xml.write(columns, 1, token_fields.order_of(columns, self.token))

    @classmethod
    def from_xml(cls, xml: str) -> "Sentence":
        pieces = formats.read(xml, "xml")
        if len(pieces) != 1:
            raise ValueError(f"the XML has {len(pieces)} sentences, not one; use Text.from_xml")
        return cls.from_columns(pieces[0][0], 0, pieces[0][1])

    def _repr_svg_(self) -> str:
        return self.to_string("svg")

    def search(self, pattern: str | Pattern) -> list[Match]:
        """The pattern's matches, from left to right and without overlap."""
        return compiled(pattern).matches_of(self, *self._place())

    def triples(self) -> list[Triple]:
        """Subject, verb and object, for each verb that has either."""
        return list(triples_in(self.columns(), [self]))

    def _tags_of(self, word: Word) -> list[str]:
        if self.words[word.index : word.index + 1] != [word]:
            raise ValueError(f"{word!r} is not among its sentence's words")
        columns = self.columns()
        return [
            token_fields.spell(columns, name, iob2=True)[word.index] or "O" for name in self.token
        ]

    def _pickled(self, part: Word | Chunk, among: str) -> tuple[Any, ...] | None:
        # Following the links instead would exhaust the stack on a long sentence.
        parts = getattr(self, among)
        return (_part, (self, among, parts.index(part))) if part in parts else None

    def __reduce__(self) -> tuple[Any, ...]:
        place = {"parent": self.parent, "start": self.start}
        return self.from_columns, (self.columns(), 0, self.token), place

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __getitem__(self, index: Any) -> Any:
        return self.words[index]

    def _content(self) -> dict[str, list[str]]:
        columns = self.columns()
        return {name: token_fields.spell(columns, name) for name in token_fields.order_of(columns)}

    def __eq__(self, other: object) -> bool:
        """Whether the words and all their tags are the same. Spans do not count."""
        return isinstance(other, Sentence) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self.string)

    def __str__(self) -> str:
        return self.string

    def __repr__(self) -> str:
        return f"Sentence({slash.write(self.columns(), token=self.token)[:-1]!r})"


def _part(sentence: Sentence, among: str, index: int) -> Any:
    return getattr(sentence, among)[index]
