"""How a sentence holds its parse, and how sentences become batches again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns, concatenate
from nltk_mbsp.text.sentence_objects import Parts, columns_from

_ENOUGH_SENTENCES = 50


class Holder:
    """A sentence starts as a place in a batch of columns.

    Its objects are made when first asked for, and from then on they are what it holds, so a
    change to them shows in every format.
    """

    _batch: Columns
    _number: int
    _parts: Parts | None = None
    _token: list[str] | None = None

    @property
    def token(self) -> list[str]:
        """The names of each word's tags, in the order of the slash string."""
        if self._token is None:
            self._token = token_fields.order_of(self._batch)
        return self._token

    @token.setter
    def token(self, names: Sequence[str]) -> None:
        self._token = token_fields.check_order(names)

    def columns(self) -> Columns:
        """A batch of this one sentence."""
        if self._parts is None:
            return self._original()
        columns = columns_from(self._parts, self.token)
        columns.deferred_stages = self._batch.deferred_stages
        return columns

    def _original(self) -> Columns:
        return self._batch.slice_sentences(self._number, self._number + 1)

    def _place(self) -> tuple[Columns, int]:
        """A batch that has this sentence as it is now, and its number there."""
        if self._parts is not None:
            current = self.columns()
            if not current.have_equal_columns(self._original(), ignored=("custom", "notes")):
                return current, 0
        return self._batch, self._number

    def _bounds(self) -> slice:
        ends = self._batch.ends
        return slice(ends[self._number - 1] if self._number else 0, ends[self._number])

    def _values(self, column: list[str] | None, attribute: str) -> list[Any]:
        if self._parts is not None:
            return [getattr(word, attribute) for word in self._parts.words]
        if column is None:
            return [None] * len(self)
        values = column[self._bounds()]
        return values if attribute == "string" else [value or None for value in values]

    def __len__(self) -> int:
        if self._parts is not None:
            return len(self._parts.words)
        bounds = self._bounds()
        return int(bounds.stop - bounds.start)


_Sentence = TypeVar("_Sentence", bound=Holder)


def columns_of(sentences: Iterable[Holder]) -> Columns:
    """One batch of all these sentences."""
    batches = [
        run[0]._batch.slice_sentences(run[0]._number, run[-1]._number + 1)
        if run[0]._parts is None
        else run[0].columns()
        for run in runs_of(sentences)
    ]
    return batches[0] if len(batches) == 1 else concatenate(batches)


def runs_of(sentences: Iterable[_Sentence]) -> Iterator[list[_Sentence]]:
    """Neighbours in a batch that have no objects yet come together, and the others alone."""
    run: list[_Sentence] = []
    batch, following = None, -1
    for sentence in sentences:
        if not isinstance(sentence, Holder):
            raise TypeError(f"expected a Sentence, got {sentence!r:.60}")
        untouched = sentence._parts is None
        if run and not (untouched and sentence._batch is batch and sentence._number == following):
            yield run
            run = []
        run.append(sentence)
        batch, following = sentence._batch if untouched else None, sentence._number + 1
    if run:
        yield run


def batches_of(sentences: Iterable[_Sentence]) -> Iterator[tuple[Columns, list[_Sentence]]]:
    """The sentences in batches of a useful size. One that is whole and unchanged is not copied."""
    waiting: list[_Sentence] = []
    for _, run in groupby(sentences, lambda sentence: id(sentence._batch)):
        waiting += run
        if len(waiting) >= _ENOUGH_SENTENCES:
            yield _batch_of(waiting), waiting
            waiting = []
    if waiting:
        yield _batch_of(waiting), waiting


def _batch_of(sentences: Sequence[Holder]) -> Columns:
    batch = sentences[0]._batch
    untouched = [x._number for x in sentences if x._batch is batch and x._parts is None]
    whole = len(sentences) == len(batch.ends) and untouched == list(range(len(sentences)))
    return batch if whole else columns_of(sentences)
