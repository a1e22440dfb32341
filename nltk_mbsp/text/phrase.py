"""A run of words that a search or a triple points at."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any

from nltk_mbsp.core.columns import Columns

if TYPE_CHECKING:
    from nltk_mbsp.text.chunk import Chunk
    from nltk_mbsp.text.sentence import Sentence
    from nltk_mbsp.text.word import Word


class Place:
    """Where a sentence lies in a batch."""

    __slots__ = ("columns", "number", "offset", "sentence")

    def __init__(self, sentence: "Sentence", columns: Columns, number: int) -> None:
        self.sentence, self.columns, self.number = sentence, columns, number
        self.offset = columns.ends[number - 1] if number else 0


class Phrase:
    """Adjacent words of a sentence. Only ``words`` and ``chunks`` make the sentence's objects."""

    __slots__ = ("_place", "_start", "_stop")

    def __init__(self, place: Place, start: int, stop: int) -> None:
        self._place, self._start, self._stop = place, start, stop

    @property
    def sentence(self) -> "Sentence":
        return self._place.sentence

    @property
    def start(self) -> int:
        """The index of the first word in its sentence."""
        return self._start - self._place.offset

    @property
    def stop(self) -> int:
        return self._stop - self._place.offset

    @property
    def span(self) -> tuple[int, int] | None:
        """Offsets in the source, if the words have them."""
        spans = self._place.columns.spans
        if spans is None:
            return None
        return spans.item(self._start, 0), spans.item(self._stop - 1, 1)

    @property
    def string(self) -> str:
        """The words, with a space between each two."""
        return " ".join(self._place.columns.words[self._start : self._stop])

    @property
    def spaced(self) -> list[str]:
        """The words, each after a space if the source has a gap before it."""
        columns, tokens = self._place.columns, slice(self._start, self._stop)
        words = columns.words[tokens]
        gaps = [True] * (len(words) - 1)
        if columns.spans is not None and gaps:
            gaps = [left[1] != right[0] for left, right in pairwise(columns.spans[tokens].tolist())]
        return words[:1] + [" " + word if gap else word for gap, word in zip(gaps, words[1:])]

    @property
    def text(self) -> str:
        """The words as the source has them, on one line."""
        return "".join(self.spaced)

    @property
    def context(self) -> "Phrase":
        """The whole sentence, as a phrase."""
        place = self._place
        return Phrase(place, place.offset, place.columns.ends[place.number])

    @property
    def words(self) -> list["Word"]:
        return self.sentence.words[self.start : self.stop]

    @property
    def chunks(self) -> list["Chunk"]:
        """The chunks that have a word in this phrase."""
        return list(dict.fromkeys(word.chunk for word in self.words if word.chunk is not None))

    def to_dict(self) -> dict[str, Any]:
        """``text``, and ``start`` and ``end`` in the source."""
        start, end = self.span or (None, None)
        return {"text": self.text, "start": start, "end": end}

    def _identity(self) -> tuple[Any, ...]:
        return id(self.sentence), self.start, self.stop

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"


class Headed(Phrase):
    """A phrase with a main word."""

    __slots__ = ("_head",)

    def __init__(self, place: Place, start: int, stop: int, head: int) -> None:
        self._place, self._start, self._stop, self._head = place, start, stop, head

    @property
    def head(self) -> Phrase:
        return Phrase(self._place, self._head, self._head + 1)

    @property
    def lemma(self) -> str:
        """The head's lemma, or the head itself where the parse has none."""
        columns = self._place.columns
        return (columns.lemmas and columns.lemmas[self._head]) or columns.words[self._head]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"lemma": self.lemma}

    def __repr__(self) -> str:
        return f"Phrase({self.text!r})"
