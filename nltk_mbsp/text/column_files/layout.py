"""Which column holds what: from ``columns=``, from the header, or else from all the rows."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from operator import eq
from typing import NoReturn

from nltk_mbsp.lang.en.tagsets import PENN_TAGS, UPOS_TAGS
from nltk_mbsp.text.column_files.names import QUADRUPLE_ROLES, SKIPPED, parse_column_names
from nltk_mbsp.text.column_files.table import ColumnTable
from nltk_mbsp.utils.locks import cached_property

MISSING = "_"

_NUMBER = re.compile(r"-?\d+([-.:,]\d+)*\.?")
_MIN_SAMPLE_SIZE = 20  # fewer rows are too few for statistics
_MAX_TAG_COUNT = 100  # above this, a column with more distinct values than the words is no tag set


class ColumnLayout:
    """Finds column indices. Each method raises ValueError if the file is ambiguous."""

    def __init__(self, table: ColumnTable, columns: str | Sequence[str] | None) -> None:
        self._table = table
        self._is_explicit = columns is not None
        roles = table.header if columns is None else self._align_roles(columns)
        # The first column with a role wins: a header can name both UPOS and XPOS.
        self._indices = {role: index for index, role in reversed(list(enumerate(roles))) if role}

    def fail(self, problem: str, row_index: int | None = None) -> NoReturn:
        """Raise an error that names the cause and the option that resolves it."""
        location = self._table.path if row_index is None else self._table.locate_row(row_index)
        raise ValueError(
            f"{location}: {problem}; name the {self._table.width} columns in order with --columns "
            "(columns= in Python), as in _,word,tag, where _ skips a column"
        )

    @cached_property
    def word_index(self) -> int:
        if (index := self._get_named_index("word", is_required=True)) is not None:
            return index
        table, index = self._table, self.counter_count
        if index == table.width - 1 > 0:
            self.fail("column 1 numbers the tokens, and the words have no column after them", 0)
        if table.width - index > 2 and self._is_identifier_column(index):
            self.fail(f"column {index + 1} has numbers or identifiers, not words", 0)
        return index

    @cached_property
    def counter_count(self) -> int:
        """The number of leading columns that count tokens, sentences or documents."""
        return len(list(takewhile(self._is_counter_column, range(self._table.width - 1))))

    def find_sentence_ends(self) -> list[int]:
        """Return the sentence ends. In a file without blank lines, its numbering gives them."""
        table = self._table
        if len(table.ends) != 1:
            return table.ends
        if (sentence_index := self._indices.get("sentence")) is not None:
            # An empty cell continues the sentence of the row above.
            identifiers = [(row, x) for row, x in enumerate(table.get_column(sentence_index)) if x]
            return [row for (_, a), (row, b) in pairwise(identifiers) if a != b] + table.ends
        for index in reversed(range(self.counter_count)):
            steps = [b - a for a, b in pairwise(map(int, table.get_column(index)))]
            # A token number restarts; a sentence number repeats and then changes.
            usual_step = 0 if 0 in steps and min(steps) >= 0 else 1
            if ends := [row for row, step in enumerate(steps, 1) if step != usual_step]:
                return ends + table.ends
        return table.ends

    def find_tag_column(self, label_index: int | None = None) -> int | None:
        """Return the index of the tags, or None. ``label_index`` is a column that is taken."""
        index = self._get_named_index("tag")
        if index is not None or self._is_explicit:
            return None if index == label_index else index
        candidates = [
            index
            for index in self._list_annotation_columns()
            if index < (label_index or self._table.width) and index != self._indices.get("lemma")
        ]
        non_numeric = [index for index in candidates if not self._is_numeric_column(index)]
        index = next((x for x in non_numeric + candidates if not self._is_lemma_column(x)), None)
        if index is None or (label_index is not None and self._table.is_label_column(index)):
            return None
        if "word" not in self._indices:
            self._check_tag_column(index)
        return index

    def find_label_column(self, role: str) -> int:
        """Return the index of the ``"chunk"`` labels (the first) or ``"entity"`` labels (last)."""
        index = self._get_named_index(role, "label")
        if index is not None:
            return index
        if self._is_explicit:
            other_role = "entity" if role == "chunk" else "chunk"
            return self._get_named_index(other_role) or self._fail_unnamed(role)
        candidates = self._list_annotation_columns()
        if not candidates:
            self.fail("expected a word and its label, with tabs or spaces between", 0)
        labelled = [index for index in candidates if self._table.is_label_column(index)]
        return labelled[0] if labelled and role == "chunk" else candidates[-1]

    def find_lemma_column(self) -> int:
        if (index := self._get_named_index("lemma", is_required=True)) is not None:
            return index
        table, tag_index = self._table, self.find_tag_column()
        candidates = [index for index in self._list_annotation_columns() if index != tag_index]
        if lemma_indices := list(filter(self._is_lemma_column, candidates)):
            return lemma_indices[-1]
        if not candidates:
            self.fail("expected a word, its tag and its lemma, but no column has lemmas", 0)
        index = candidates[-1]
        if table.is_label_column(index):
            self.fail(f"column {index + 1} has chunk labels, where lemmas belong")
        has_tags = "".join(table.get_value_set(index)).isupper() or self._is_numeric_column(index)
        if has_tags or len(candidates) > 1 or len(table.get_column(index)) >= _MIN_SAMPLE_SIZE:
            self.fail(f"column {index + 1} does not resemble the words, so it has no lemmas")
        return index

    def find_scored_columns(self) -> list[int]:
        """Return the indices of the gold labels and of the guesses: by default, the last two."""
        return self._find_trailing_columns(("gold", "guess"), "a gold and a guessed label")

    def find_quadruple_columns(self) -> list[int]:
        description = "a verb, a noun, a preposition, a noun, and V or N"
        return self._find_trailing_columns(QUADRUPLE_ROLES, description)

    def find_display_column(self) -> int:
        """Return the index of the words, where a wrong choice changes no result."""
        return self._indices.get("word", self.counter_count)

    def _find_trailing_columns(self, roles: Sequence[str], description: str) -> list[int]:
        width = self._table.width
        if self._is_explicit or all(role in self._indices for role in roles):
            return [
                self._indices[x] if x in self._indices else self._fail_unnamed(x) for x in roles
            ]
        if width < len(roles) or self._indices.get("word", -1) >= width - len(roles):
            self.fail(f"expected {description} in the last {len(roles)} columns", 0)
        return list(range(width - len(roles), width))

    def _align_roles(self, columns: str | Sequence[str]) -> list[str]:
        """Return a role for each column. A short list starts after the columns of numbers."""
        roles, table = parse_column_names(columns), self._table
        surplus = table.width - len(roles)
        if surplus < 0 or (surplus and not {"word", SKIPPED} & set(roles)):
            self.fail(f"--columns has {len(roles)} names")
        if roles[:1] != [SKIPPED]:
            roles = [SKIPPED for _ in takewhile(self._is_numeric_column, range(surplus))] + roles
        if roles[:1] == [SKIPPED] and "1" in (identifiers := table.get_value_set(0)):
            for identifier in filter(re.compile(r"\d+-\d+").fullmatch, sorted(identifiers)):
                location = table.locate_row(table.get_column(0).index(identifier))
                raise ValueError(
                    f"{location}: {identifier!r:.20} is a multiword token of CoNLL-U; read the "
                    "file without --columns, or with read_conllu"
                )
        return roles

    def _get_named_index(self, *roles: str, is_required: bool = False) -> int | None:
        index = next((self._indices[role] for role in roles if role in self._indices), None)
        if index is None and is_required and self._is_explicit:
            self._fail_unnamed(roles[0])
        return index

    def _fail_unnamed(self, role: str) -> NoReturn:
        self.fail(f"--columns names no {role!r} column")

    def _list_annotation_columns(self) -> list[int]:
        """Return the columns after the words that have a value."""
        indices = range(self.word_index + 1, self._table.width)
        return [
            index
            for index in indices
            if index != self._indices.get("sentence")
            and not self._table.get_value_set(index) <= {MISSING, ""}
        ]

    def _is_numeric_column(self, index: int) -> bool:
        column = self._table.get_column(index)
        return bool(_NUMBER.fullmatch(column[0])) and all(
            map(_NUMBER.fullmatch, self._table.get_value_set(index))
        )

    def _is_counter_column(self, index: int) -> bool:
        """Return whether each value repeats, increments or restarts the one before it."""
        table, column = self._table, self._table.get_column(index)
        if not (
            column[0].isdecimal()
            and all(x.isdecimal() and len(x) < 20 for x in table.get_value_set(index))
        ):
            return False
        numbers, sentence_starts = list(map(int, column)), set(table.ends)
        # With two columns, "5 CD" is more likely a word and its tag.
        return (table.width > 2 or (numbers[0] <= 1 and len(numbers) > 1)) and all(
            current <= 1 or current - previous in (0, 1) or row_index in sentence_starts
            for row_index, (previous, current) in enumerate(pairwise(numbers), 1)
        )

    def _is_identifier_column(self, index: int) -> bool:
        """Return whether nearly all cells have digits, or most repeat the one above."""
        column, values = self._table.get_column(index), self._table.get_value_set(index)
        with_digits = set(filter(re.compile(r"\d").search, values))
        if 2 * len(with_digits) > len(values) and (
            4 * sum(map(with_digits.__contains__, column)) >= 3 * len(column)
        ):
            return True
        return len(column) > 3 and 2 * sum(map(eq, column, column[1:])) >= len(column)

    def _is_lemma_column(self, index: int) -> bool:
        """Return whether most words start like their cell in this column."""
        table = self._table
        if 10 * len(table.get_value_set(index)) < len(table.get_value_set(self.word_index)):
            return False
        pairs = set(zip(table.get_column(self.word_index), table.get_column(index)))
        matches = [
            word[:2].lower() == value[:2].lower() and not value.isupper()  # not "to TO"
            for word, value in pairs
            if word[:1].isalpha() and value != MISSING
        ]
        return 2 * sum(matches) > len(matches)

    def _check_tag_column(self, index: int) -> None:
        table = self._table
        words, tags = table.get_value_set(self.word_index), table.get_value_set(index)
        known_tags = PENN_TAGS | UPOS_TAGS
        is_swapped = words <= known_tags and "".join(words).isupper() and not tags <= known_tags
        if (is_swapped and not table.is_label_column(index)) or len(tags) > max(
            _MAX_TAG_COUNT, len(words)
        ):
            self.fail(f"column {index + 1} looks like words, not like the tags of the one before")
        first, column = table.get_column(index)[0], table.get_column(index)
        if (
            first != first.upper()
            and len(tags) > 2
            and "".join(tags - {first}).isupper()
            and column.count(first) == 1
            and not table.cells[0].startswith("#")
        ):
            self.fail(
                f"{first!r:.40} is unlike the other tags, so this may be a header to remove",
                0,
            )
