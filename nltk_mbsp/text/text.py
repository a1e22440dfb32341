"""A parsed text."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text import formats
from nltk_mbsp.text.formats import slash
from nltk_mbsp.text.lazy_sentence import batches_of, columns_of, runs_of
from nltk_mbsp.text.patterns import Match, Pattern, compiled
from nltk_mbsp.text.sentence import Sentence, order_for
from nltk_mbsp.text.triples import Triple, triples_in
from nltk_mbsp.utils.text_input import StrPath, read_lines

_DRAWN_SENTENCES = 20


class Text(list[Sentence]):
    """A list of sentences, from a slash string or from other sentences."""

    def __init__(
        self, string: str | Iterable[Sentence] = "", token: Sequence[str] | None = None
    ) -> None:
        if isinstance(string, str):
            order = order_for(string, token)
            string = self.from_columns(slash.read(string, order), order)
        super().__init__(string)
        if wrong := [item for item in self if not isinstance(item, Sentence)]:
            raise TypeError(f"a Text is made of a slash string or Sentences, got {wrong[0]!r:.60}")

    @classmethod
    def from_columns(cls, columns: Columns, token: Sequence[str] | None = None) -> "Text":
        """The sentences of a batch, which must not change afterwards."""
        return cls.from_batches([columns], token)

    @classmethod
    def from_batches(cls, batches: Iterable[Columns], token: Sequence[str] | None = None) -> "Text":
        """``from_columns`` for several batches."""
        text, sentence = cls(()), Sentence.from_columns
        for batch in batches:
            text += [sentence(batch, number, token) for number in range(len(batch.ends))]
        return text

    @classmethod
    def from_string(
        cls, string: str, format: str = "slash", token: Sequence[str] | None = None
    ) -> "Text":
        """Read slash, conll, json or xml. ``token`` names the tags of the first two."""
        return cls._of(formats.read(string, format, token))

    @classmethod
    def from_file(
        cls,
        path: StrPath,
        format: str = "slash",
        token: Sequence[str] | None = None,
        encoding: str | None = None,
    ) -> "Text":
        lines = list(read_lines(path, encoding))
        try:
            return cls._of(formats.read(lines, format, token))
        except ValueError as error:
            raise ValueError(f"{path}, {error}") from None

    @classmethod
    def from_xml(cls, xml: str) -> "Text":
        return cls.from_string(xml, "xml")

    @classmethod
    def _of(cls, pieces: list[token_fields.Piece]) -> "Text":
        return cls(sentence for piece in pieces for sentence in cls.from_columns(*piece))

    def to_string(self, format: str = "slash") -> str:
        """The text as a document in one of ``formats.FORMATS``."""
        writer = formats.named(format)
        if not writer.names_tags:
            return writer.document(
                [batch for batch, _ in batches_of(self)], self[0].token if self else ()
            )
        bodies, number = [], 1
        for run in runs_of(self):
            for token, alike in groupby(run, lambda sentence: sentence.token):
                columns = columns_of(alike)
                bodies.append(writer.write(columns, number, token_fields.order_of(columns, token)))
                number += len(columns.ends)
        return writer.header + "".join(bodies) + writer.footer

    @property
    def xml(self) -> str:
        return self.to_string("xml")

    def _repr_svg_(self) -> str | None:
        """A longer text is shown as text, since a notebook keeps every picture in its file."""
        return self.to_string("svg") if 0 < len(self) <= _DRAWN_SENTENCES else None

    def columns(self) -> Columns:
        return columns_of(self)

    @property
    def sentences(self) -> list[Sentence]:
        return list(self)

    @property
    def string(self) -> str:
        """The words, a sentence a line."""
        return "\n".join(sentence.string for sentence in self)

    def search(self, pattern: str | Pattern) -> list[Match]:
        """The pattern's matches in each sentence, in order and without overlap."""
        pattern = compiled(pattern)
        return [match for batch in batches_of(self) for match in pattern.matches_in(*batch)]

    def triples(self) -> list[Triple]:
        """Every sentence's triples."""
        return [triple for batch in batches_of(self) for triple in triples_in(*batch)]

    def copy(self) -> "Text":
        """A text of copies of the sentences."""
        return type(self)(sentence.copy() for sentence in self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def __str__(self) -> str:
        return self.string
