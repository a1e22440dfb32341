"""The words that training saw, with their edits."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp._native.stages.lemma_edits import EditTable, apply_edits
from nltk_mbsp.learn.array_types import NamedArrays
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.learn.word_classes import lowered, sort_keys
from nltk_mbsp.stages.lemmatizer.edit_scripts import UNCHANGED, restore_edits
from nltk_mbsp.stages.lemmatizer.lemma_counts import ALIASES, NO_TAG, WORDNET, Evidence

_WORDNET_TAGS = frozenset(WORDNET.values())


class StoredWords:
    """The table that native/edits.pyx describes. Words that behave alike share a row."""

    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self.edits, self.tags = restore_edits(saved), saved.strings("tags")
        columns = {tag: column for column, tag in enumerate(self.tags)}
        self.columns = {a: columns[tag] for a, tag in ALIASES.items() if tag in columns} | columns
        cells = saved.array("cells", np.int32, 2)
        keys, rows = saved.array("keys", np.uint64), saved.array("rows", np.int32)
        self.table = EditTable(keys, rows, cells, self.columns)
        if not self.tags or cells.max() >= 2 * len(self.edits):
            raise ValueError("its table of edits is out of range")

    @classmethod
    def of(cls, evidence: Evidence, uninflected: Collection[str] = ()) -> "StoredWords":
        """With a tag in ``uninflected``, a word that was not seen is its own lemma."""
        tags, numbers = list(evidence.edits), {UNCHANGED: 0}
        usual = {tag: evidence.tag_keeps_case(tag) for tag in tags}
        known: dict[str, dict[str, int]] = {}
        for tag, edits in evidence.edits.items():
            for form, edit in edits.items():
                keep = evidence.keeps_case[tag].get(form, usual[tag])
                cell = 2 * numbers.setdefault(edit, len(numbers)) + keep
                known.setdefault(lowered(form), {})[tag] = cell
        others = [int(usual[tag]) if tag in uninflected else -1 for tag in tags]
        kinds: dict[tuple[tuple[str, int], ...], int] = {(): 0}
        rows = np.array([kinds.setdefault(tuple(k.items()), len(kinds)) for k in known.values()])
        # Taggers confuse the forms of a word class, so a word known as VBD is known as VBN too.
        cells = [
            [row.get(tag, row.get(WORDNET.get(tag, tag), cell)) for tag, cell in zip(tags, others)]
            for row in map(dict, kinds)
        ]
        arrays: NamedArrays = {
            "keys": hash_strings(known),
            "rows": rows.astype(np.int32),
            "cells": np.array(cells, np.int32),
        }
        return cls(Saved({"tags": tags, "edits": [p for edit in numbers for p in edit]}, arrays))

    def lemmas(
        self, words: list[str], forms: list[str], tags: Sequence[str | None]
    ) -> tuple[list[Any], list[int]]:
        """Each word's lemma, and the places where that is None."""
        return apply_edits(words, forms, self.table.look_up(forms, tags), self.edits)

    def find_other_class_words(
        self, words: list[str], forms: list[str], tags: list[str], guesses: list[str]
    ) -> dict[int, str]:
        """Return, by index, the lemma of each stored word that analogy must not inflect.

        Callers often pass the WordNet tag ``n`` for every word. A word that is stored only in
        other classes, such as *his*, keeps its ending unless the guess is its usual lemma.
        """
        if _WORDNET_TAGS.isdisjoint(tags):
            return {}
        usual_lemmas = self.lemmas(words, forms, [None] * len(words))[0]
        return {
            i: lemma if lemma.lower() == forms[i].lower() else words[i].lower()
            for i, lemma in enumerate(usual_lemmas)
            if lemma and tags[i] in _WORDNET_TAGS and lemma.lower() != guesses[i].lower()
        }

    def knows(self, forms: list[str]) -> list[bool]:
        return [cell >= 0 for cell in self.table.look_up(forms, [None] * len(forms)).tolist()]

    def known_tag(self, tag: str | None) -> str:
        return self.tags[self.columns.get(tag or NO_TAG, 0)]

    def saved(self) -> Saved:
        return sort_keys(self._saved, "rows")
