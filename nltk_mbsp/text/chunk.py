"""Groups of words: chunks, and prepositional noun phrases."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from nltk_mbsp._native.text.object_builders import ChunkData
from nltk_mbsp.core.columns import Entry
from nltk_mbsp.core.token_fields import relation_tag
from nltk_mbsp.text.triples import verb_form
from nltk_mbsp.text.word import Word

if TYPE_CHECKING:
    from nltk_mbsp.text.sentence import Sentence

AND = "and"
OR = "or"

Roles = str | Sequence[str | None] | None
Ids = int | Sequence[int | None] | None


def pair(role: Roles, relation: Ids) -> list[Entry]:
    """Entries from one role and id, or from a list of each."""
    roles = [role] if role is None or isinstance(role, str) else list(role)
    ids = [relation] if relation is None or isinstance(relation, int) else list(relation)
    if len(roles) == 1:
        roles *= len(ids)
    elif len(ids) == 1:
        ids *= len(roles)
    if len(roles) != len(ids) or not all(x is None or isinstance(x, int) for x in ids):
        raise ValueError(f"each role needs one whole number as id, got {role!r} and {relation!r}")
    return [entry for entry in zip(ids, roles) if entry != (None, None)]


class Chunk(ChunkData):
    """A list of adjacent words. ``relations`` has an ``(id, role)`` for each verb it relates to."""

    _slot = "chunk"  # the attribute by which a word refers to a chunk of this class
    _list = "chunks"  # and the one by which the sentence does
    _usual_type: str | None = None
    attachments: list["PNPChunk"]

    def __init__(
        self,
        sentence: "Sentence",
        words: Iterable[Word] = (),
        type: str | None = None,
        role: Roles = None,
        relation: Ids = None,
    ) -> None:
        self.sentence = sentence
        self.type = type or self._usual_type
        self.relations: list[Entry] = [] if role is relation is None else pair(role, relation)
        self.words: list[Word] = []
        for word in words:
            self.append(word)

    def append(self, word: Word) -> None:
        self.words.append(word)
        if self._slot:
            setattr(word, self._slot, self)

    def extend(self, words: Iterable[Word]) -> None:
        for word in list(words):
            self.append(word)

    @property
    def part_of_speech(self) -> str | None:
        return self.type

    @part_of_speech.setter
    def part_of_speech(self, chunk_type: str | None) -> None:
        self.type = chunk_type

    tag = pos = part_of_speech

    @property
    def range(self) -> list[int]:
        """The indices of the words in the sentence."""
        return list(range(self.start, self.stop))

    @property
    def start(self) -> int:
        return self.words[0].index if self.words else 0

    @property
    def stop(self) -> int:
        return self.words[-1].index + 1 if self.words else 0

    @property
    def span(self) -> tuple[int, int] | None:
        """Offsets in the source, if the words have them."""
        first, last = (self.words[0].span, self.words[-1].span) if self.words else (None, None)
        return (first[0], last[1]) if first and last else None

    @property
    def string(self) -> str:
        return " ".join(word.string for word in self.words)

    @property
    def lemmata(self) -> list[str | None]:
        return [word.lemma for word in self.words]

    @property
    def tagged(self) -> list[tuple[str, str | None]]:
        return [(word.string, word.type) for word in self.words]

    @property
    def head(self) -> Word:
        """The last word."""
        return self.words[-1]

    @property
    def relation(self) -> int | None:
        """The id in the first of ``relations``."""
        return self.relations[0][0] if self.relations else None

    @property
    def role(self) -> str | None:
        """The role in the first of ``relations``."""
        return self.relations[0][1] if self.relations else None

    @property
    def related(self) -> list["Chunk"]:
        """The other chunks that share an id with this one."""
        ids = {verb_id for verb_id, _ in self.relations} - {None}
        chunks = self.sentence.chunks if ids else []
        return [c for c in chunks if c is not self and any(x in ids for x, _ in c.relations)]

    def _partner(self, role: str | None) -> "Chunk | None":
        # A verb that is itself an argument answers for its own clause first.
        own = [entry for entry in self.relations if entry[1] is None and role is not None]
        related = self.related
        for verb_id, _ in own or self.relations:
            for chunk in related:
                if verb_id is not None and (verb_id, role) in chunk.relations:
                    return chunk
        return None

    @property
    def subject(self) -> "Chunk | None":
        """The subject of this verb, or of this argument's verb, unless it is this chunk."""
        return self._partner("SBJ")

    @property
    def object(self) -> "Chunk | None":
        return self._partner("OBJ")

    @property
    def verb(self) -> "Chunk | None":
        return self._partner(None)

    @property
    def form(self) -> str | None:
        """For a VP: ``active``, ``passive``, ``infinitive`` or ``gerund``."""
        return verb_form(self.sentence.columns(), self.start) if self.type == "VP" else None

    @property
    def modifiers(self) -> list["Chunk"]:
        """For a VP: the ADJPs and ADVPs without relations that have it as their nearest VP."""
        if self.type != "VP":
            return []
        near = []
        for step in (-1, 1):
            for chunk in self._walk(step):
                if chunk.type == "VP":
                    break
                if chunk.type in ("ADJP", "ADVP") and not chunk.relations:
                    near.append(chunk)
        return sorted((c for c in near if c.nearest("VP") is self), key=lambda c: c.start)

    @property
    def conjunctions(self) -> list[tuple["Chunk", str]]:
        """The chunks that only *and* or *or* parts from this one, each with ``AND`` or ``OR``."""
        found = []
        for other in (self.previous(), self.next()):
            if other is not None:
                gap = slice(min(self.stop, other.stop), max(self.start, other.start))
                between = [word.string.lower() for word in self.sentence.words[gap]]
                if between in ([AND], [OR], [",", AND], [",", OR]):
                    found.append((other, between[-1]))
        return found

    @property
    def pnp(self) -> "PNPChunk | None":
        return self.words[0].pnp if self.words else None

    @property
    def prepositional_noun_phrase(self) -> "PNPChunk | None":
        return self.pnp

    prepositional_phrase = prepositional_noun_phrase

    @property
    def anchor(self) -> "Chunk | None":
        """The chunk to which this PNP, or the PNP around this chunk, is attached."""
        return None if self.pnp is None else self.pnp.anchor

    def _walk(self, step: int) -> Iterator["Chunk"]:
        words = self.sentence.words
        index = self.stop if step > 0 else self.start - 1
        while 0 <= index < len(words):
            if (chunk := words[index].chunk) is not None:
                yield chunk
                index = max(chunk.stop - 1, index) if step > 0 else min(chunk.start, index)
            index += step

    def previous(self, type: str | None = None) -> "Chunk | None":
        return next((c for c in self._walk(-1) if type in (None, c.type)), None)

    def next(self, type: str | None = None) -> "Chunk | None":
        return next((c for c in self._walk(1) if type in (None, c.type)), None)

    def nearest(self, type: str | None = "VP") -> "Chunk | None":
        """The chunk of that type with the fewest words between; the earlier one in a tie."""
        before, after = self.previous(type), self.next(type)
        if before is None or after is None:
            return after if before is None else before
        return before if self.start - before.stop <= after.start - self.stop else after

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __getitem__(self, index: int) -> Word:
        return self.words[index]

    def _repr_svg_(self) -> str:
        return self.sentence.slice(self.start, self.stop)._repr_svg_()

    def __reduce_ex__(self, protocol: Any) -> str | tuple[Any, ...]:
        return self.sentence._pickled(self, self._list) or super().__reduce_ex__(2)

    def __str__(self) -> str:
        return self.string

    def __repr__(self) -> str:
        label = "*".join(relation_tag(self.type, *entry) for entry in self.relations) or self.type
        return f"Chunk({f'{self.string}/{label}' if label else self.string!r})"


class PNPChunk(Chunk):
    """A preposition and its noun phrase, attached to an anchor."""

    _slot = _list = "pnp"
    _usual_type = "PNP"
    _anchor: Chunk | None = None

    @property
    def chunks(self) -> list[Chunk]:
        return list(dict.fromkeys(word.chunk for word in self.words if word.chunk is not None))

    @property
    def preposition(self) -> Chunk | None:
        return next((chunk for chunk in self.chunks if chunk.type == "PP"), None)

    @property
    def anchor(self) -> Chunk | None:
        return self._anchor

    @anchor.setter
    def anchor(self, chunk: Chunk | None) -> None:
        if self._anchor is not None:
            self._anchor.attachments.remove(self)
        self._anchor = chunk
        if chunk is not None:
            chunk.attachments.append(self)

    def guess_anchor(self) -> Chunk | None:
        """The nearest VP."""
        return self.nearest("VP")


class Entity(Chunk):
    """A named entity. It may cross chunks, and its words do not refer to it."""

    _slot = ""
    _list = "entities"

    def __repr__(self) -> str:
        return f"Entity({f'{self.string}/{self.type}'!r})"
