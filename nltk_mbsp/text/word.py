"""One token of a sentence."""

from typing import TYPE_CHECKING

from nltk_mbsp._native.text.object_builders import WordData

if TYPE_CHECKING:
    from nltk_mbsp.text.chunk import Chunk, PNPChunk
    from nltk_mbsp.text.sentence import Sentence


class Word(WordData):
    """A word and its tags. A custom tag is also an attribute: ``word.sentiment``."""

    span: tuple[int, int] | None
    chunk: "Chunk | None"
    pnp: "PNPChunk | None"
    custom_tags: dict[str, str]

    def __init__(
        self,
        sentence: "Sentence",
        string: str,
        lemma: str | None = None,
        type: str | None = None,
        index: int = 0,
    ) -> None:
        self.sentence = sentence
        self.string = string
        self.lemma = lemma
        self.type = type
        self.index = index

    @property
    def part_of_speech(self) -> str | None:
        return self.type

    @part_of_speech.setter
    def part_of_speech(self, tag: str | None) -> None:
        self.type = tag

    tag = pos = part_of_speech

    @property
    def phrase(self) -> "Chunk | None":
        return self.chunk

    @property
    def prepositional_noun_phrase(self) -> "PNPChunk | None":
        return self.pnp

    prepositional_phrase = prepositional_noun_phrase

    def tags(self) -> list[str]:
        """The word's tags in the order of ``sentence.token``, with IOB2 chunk tags."""
        return self.sentence._tags_of(self)

    def __getattr__(self, name: str) -> str:
        if name not in self.custom_tags:
            raise AttributeError(f"a Word has no attribute or custom tag {name!r}")
        return self.custom_tags[name]

    def _repr_svg_(self) -> str:
        return self.sentence.slice(self.index, self.index + 1)._repr_svg_()

    def __reduce_ex__(self, protocol: object) -> str | tuple[object, ...]:
        return self.sentence._pickled(self, "words") or super().__reduce_ex__(2)

    def __str__(self) -> str:
        return self.string

    def __repr__(self) -> str:
        return f"Word({f'{self.string}/{self.type}' if self.type else self.string!r})"
