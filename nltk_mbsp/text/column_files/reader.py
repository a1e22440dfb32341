"""Users' column files: a token on each line, and a blank line after each sentence.

``column_table`` splits the lines into cells, and ``column_layout`` decides what each column holds.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from nltk_mbsp import schemes
from nltk_mbsp.text.column_files.layout import MISSING, ColumnLayout
from nltk_mbsp.text.column_files.table import ColumnTable, parse_table
from nltk_mbsp.utils.file_output import writing
from nltk_mbsp.utils.text_input import StrPath, read_lines

Row = tuple[str, ...]
ColumnNames = str | Sequence[str] | None


@dataclass(frozen=True)
class ColumnFile:
    """The validated columns of a file that has at least one token."""

    table: ColumnTable
    layout: ColumnLayout

    @classmethod
    def read(cls, path: StrPath, encoding: str | None = None, **options: Any) -> "ColumnFile":
        return cls.from_lines(path, list(read_lines(path, encoding)), **options)

    @classmethod
    def from_lines(
        cls, path: StrPath, lines: list[str], *, columns: ColumnNames = None, **options: Any
    ) -> "ColumnFile":
        """Parse lines. ``options`` are those of ``parse_table``."""
        # With named columns, slashes are data unless every cell has one.
        is_slashed = columns is None or all("/" in x for line in lines for x in line.split())
        table = parse_table(path, lines, allow_tagged_text=is_slashed, **options)
        if not table.cells:
            raise ValueError(f"{path} has no tokens; each line needs a token and its annotations")
        layout = ColumnLayout(table, columns)
        table.ends = layout.find_sentence_ends()
        return cls(table, layout)

    def get_words(self) -> list[str]:
        return self.table.get_values(self.layout.word_index)

    def get_tagged_sentences(self) -> list[list[tuple[str, str]]]:
        words = self.get_words()
        if (index := self.layout.find_tag_column()) is None:
            self.layout.fail("expected a word and its tag, but no column has tags", 0)
        return self.table.group_sentences(list(zip(words, self.table.get_values(index))))

    def get_lemma_triples(self) -> list[tuple[str, str | None, str | None]]:
        """Return (word, tag, lemma) for each row, with None for a missing value."""
        words, tag_index = self.get_words(), self.layout.find_tag_column()
        lemmas = self.table.get_values(self.layout.find_lemma_column())
        tags = [None] * len(words) if tag_index is None else self.table.get_values(tag_index)
        return [
            (word, tag, None if lemma == MISSING != word else lemma)
            for word, tag, lemma in zip(words, tags, lemmas)
        ]

    def get_chunk_columns(
        self,
        role: str = "chunk",
        *,
        label_index: int | None = None,
        load_tagger: Callable[[], Any] | None = None,
    ) -> tuple[list[str], list[str], list[str]]:
        """Return the words, the tags, and the labels of the ``"chunk"`` or ``"entity"`` column.

        If the file has no tags, the result of ``load_tagger`` adds them.
        """
        table, words = self.table, self.get_words()
        if label_index is None:
            label_index = self.layout.find_label_column(role)
        elif not -table.width <= label_index < table.width:
            raise ValueError(
                f"{table.path} has {table.width} columns, so none at index {label_index}"
            )
        label_index %= table.width
        labels = self.check_labels(table.get_values(label_index), label_index)
        if (tag_index := self.layout.find_tag_column(label_index)) is not None:
            return words, table.get_values(tag_index), labels
        if load_tagger is None:
            self.layout.fail("expected a word, its tag and its label, but no column has tags", 0)
        tagged = load_tagger().tag_sents(table.group_sentences(words))
        return words, [tag for sentence in tagged for _, tag in sentence], labels

    def get_iob_sentences(
        self, role: str = "chunk", **options: Any
    ) -> list[list[tuple[str, str, str]]]:
        """Return ``get_chunk_columns`` as sentences of (word, tag, label)."""
        return self.table.group_sentences(list(zip(*self.get_chunk_columns(role, **options))))

    def check_labels(
        self, labels: list[str], index: int, check: Callable[[str], object] = schemes.split_label
    ) -> list[str]:
        """Return the labels of column ``index``, or raise ValueError at the first invalid one."""
        errors = {}
        for label in set(labels):
            try:
                check(label)
            except ValueError as error:
                errors[label] = f"{error} (column {index + 1})"
        if not errors:
            return labels
        row_indices = [row_index for row_index, label in enumerate(labels) if label in errors]
        problem = errors[labels[row_indices[0]]]
        if 2 * len(row_indices) >= len(labels):
            self.layout.fail(problem, row_indices[0])
        raise ValueError(f"{self.table.locate_row(row_indices[0])}: {problem}")


def read_rows(path: StrPath, encoding: str | None = None) -> list[list[Row]]:
    """Read sentences of rows, without the header, comments and document boundaries."""
    table = parse_table(path, list(read_lines(path, encoding)))
    return table.group_sentences(list(zip(*map(table.get_column, range(table.width)))))


def read_iob(
    path: StrPath,
    encoding: str | None = None,
    *,
    column: int | None = None,
    columns: ColumnNames = None,
) -> list[list[tuple[str, str, str]]]:
    """Read sentences of (word, tag, label), in the file's own scheme."""
    return ColumnFile.read(path, encoding, columns=columns).get_iob_sentences(label_index=column)


def write_rows(sentences: Iterable[Iterable[Sequence[str]]], path: StrPath) -> None:
    """Write UTF-8, with tabs between the columns."""
    with writing(path) as file:
        for number, sentence in enumerate(sentences):
            rows = list(sentence)
            for value in chain.from_iterable(rows):
                if not value.strip(" ") or re.search(r"[\t\r\n]", value):
                    raise ValueError(f"sentence {number}: a column cannot hold {value!r:.60}")
            file.write("".join(["\t".join(row) + "\n" for row in rows] + ["\n"]).encode())
