"""A saved mapping from words to classes."""

from collections.abc import Mapping, Sequence

import numpy as np

from nltk_mbsp._native.core.interning import InternedColumn
from nltk_mbsp._native.core.string_views import FORMS, apply_view, hash_strings
from nltk_mbsp._native.learn.word_class_table import WordClassTable
from nltk_mbsp.learn.array_types import NamedArrays
from nltk_mbsp.learn.provenance import numbered
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.learn.word_clusters import are_cluster_letters, format_cluster


def lowered(word: str) -> str:
    """Lower case as the core sees it: letter by letter."""
    return word.lower() if word.isascii() else apply_view(word, FORMS["lower"])


def sort_keys(saved: Saved, value_array: str) -> Saved:
    """Sort the arrays ``keys`` and ``value_array`` by value and then by key.

    Runs of equal values compress well, and the order says nothing about the training text.
    """
    keys, values = saved.arrays["keys"], saved.arrays[value_array]
    order = np.lexsort((keys, values))
    return Saved(saved.header, saved.arrays | {"keys": keys[order], value_array: values[order]})


class Lexicon:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self._native = WordClassTable(
            saved.array("keys", np.uint64),
            saved.array("entries", np.int32),
            saved.strings("values"),
            saved.value("lower", bool),
        )

    @classmethod
    def of(cls, classes: Mapping[str, str], *, lower: bool = False) -> "Lexicon":
        """With ``lower``, the words must be ``lowered``, and look-up ignores case."""
        values, entries = numbered(list(classes.values()))
        arrays: NamedArrays = {"keys": hash_strings(classes), "entries": entries}
        return cls(Saved({"values": values, "lower": lower}, arrays))

    def look_up(self, words: Sequence[str], otherwise: list[str] | None = None) -> list[str]:
        """Each word's class, else its item in ``otherwise``, else the empty string."""
        return self._native.look_up(words, otherwise)

    def values(self) -> list[str]:
        return self._saved.strings("values")

    def saved(self) -> Saved:
        return sort_keys(self._saved, "entries")


class WordClasses:
    """Named word lists, such as clusters or a gazetteer. Each gives features a column."""

    def __init__(self, lexicons: Mapping[str, Lexicon]) -> None:
        self.names, self._lexicons = tuple(lexicons), dict(lexicons)

    @classmethod
    def of(
        cls, lists: Mapping[str, Mapping[str, str]] | None, taken: Sequence[str]
    ) -> "WordClasses":
        lexicons = {}
        for name, classes in (lists or {}).items():
            if name in taken or not isinstance(classes, Mapping) or not name.isidentifier():
                raise ValueError(
                    f"word_classes must map new column names to dicts from word to class; "
                    f"{name!r:.60} does not"
                )
            lexicons[name] = Lexicon.of({lowered(w): c for w, c in classes.items()}, lower=True)
        return cls(lexicons)

    def __or__(self, more: "WordClasses") -> "WordClasses":
        return WordClasses(self._lexicons | more._lexicons)

    def columns(self, words: InternedColumn) -> list[InternedColumn]:
        return [words.with_values(one.look_up(words.values)) for one in self._lexicons.values()]

    def format_value(self, name: str, view: tuple[int, ...], value: str, words: list[str]) -> str:
        """Spell a view of the column ``name`` for ``explain``; ``words`` are possible samples."""
        lexicon = self._lexicons.get(name)
        if not (lexicon and value and are_cluster_letters([*lexicon.values(), value])):
            return value
        pairs = zip(words, lexicon.look_up(words))
        return format_cluster(
            value, (word for word, x in pairs if x and apply_view(x, *view) == value)
        )

    def features(self, offsets: Sequence[int]) -> list[str]:
        return [f"{name}[{offset}]" for name in self.names for offset in offsets]

    def saved(self) -> Saved:
        parts = {f"list{i}": lexicon.saved() for i, lexicon in enumerate(self._lexicons.values())}
        return Saved({"names": list(self.names)}).with_parts(**parts)

    @classmethod
    def restore(cls, saved: Saved) -> "WordClasses":
        names = saved.strings("names")
        return cls({name: Lexicon(saved.part(f"list{i}")) for i, name in enumerate(names)})
