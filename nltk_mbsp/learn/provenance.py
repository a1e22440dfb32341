"""Where each stored example came from, for ``explain``."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nltk_mbsp.learn.array_types import Ids, NamedArrays
from nltk_mbsp.learn.explanation import Neighbour
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.utils.locks import cached_property

# With this array the training text can be reconstructed, so it is saved only on request.
PLACES = "places"


def remove_provenance(saved: Saved) -> Saved:
    """Drop the sentence and token index of every stored example."""
    arrays = {name: x for name, x in saved.arrays.items() if not name.endswith(f"/{PLACES}")}
    return Saved(saved.header, arrays)


def numbered(strings: Sequence[str]) -> tuple[list[str], Ids]:
    """The distinct strings in order of first appearance, and each string's number."""
    numbers = {string: number for number, string in enumerate(dict.fromkeys(strings))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, strings), np.int32, len(strings))


@dataclass(frozen=True)
class Sources:
    strings: list[str]
    words: Ids
    tags: Ids
    places: Ids | None  # a row of sentence and index for each example

    @classmethod
    def of(
        cls, words: Sequence[str], tags: Sequence[str], ends: Sequence[int], tokens: Ids
    ) -> "Sources":
        """Examples whose focus is at ``tokens`` in these columns."""
        at = tokens.tolist()
        strings, ids = numbered([words[i] for i in at] + [tags[i] for i in at])
        sentences = np.searchsorted(ends, tokens, side="right")
        places = np.stack([sentences, tokens - np.array([0, *ends])[sentences]], 1)
        return cls(strings, ids[: len(at)], ids[len(at) :], places.astype(np.int32))

    def neighbour(self, example: int, label: str, distance: float, vote: float) -> Neighbour:
        place = [] if self.places is None else self.places[example].tolist()
        word, tag = self.strings[self.words[example]], self.strings[self.tags[example]]
        return Neighbour(word, tag, label, distance, vote, *place)

    @cached_property
    def words_by_frequency(self) -> list[str]:
        """The distinct focus words in lower case, the most often stored first."""
        counts = np.bincount(self.words)
        order = (-counts).argsort(kind="stable")[: np.count_nonzero(counts)]
        return list(dict.fromkeys(self.strings[i].lower() for i in order.tolist()))

    def saved(self, order: Ids) -> Saved:
        """Save the examples in ``order``, and the strings in alphabetical order."""
        string_order = sorted(range(len(self.strings)), key=self.strings.__getitem__)
        new_ids = np.argsort(string_order).astype(np.int32)
        arrays: NamedArrays = {
            "words": new_ids[self.words[order]],
            "tags": new_ids[self.tags[order]],
        }
        if self.places is not None:
            arrays[PLACES] = self.places[order]
        return Saved({"strings": [self.strings[i] for i in string_order]}, arrays)

    @classmethod
    def restore(cls, saved: Saved, n_stored: int) -> "Sources":
        strings = saved.strings("strings")
        places = saved.array(PLACES, np.int32, 2) if PLACES in saved.arrays else None
        if places is not None and places.shape != (n_stored, 2):
            raise ValueError("its examples and their places differ in number")
        words, tags = (saved.ids(name, n_stored, len(strings)) for name in ("words", "tags"))
        return cls(strings, words, tags, places)
