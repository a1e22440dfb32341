"""Splitting a column file into cells: separators, comments, headers and sentence boundaries."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress, islice
from typing import TypeVar

from nltk_mbsp import schemes
from nltk_mbsp._native.formats.column_reader import Splitter, split_lines
from nltk_mbsp.text.column_files import dialects
from nltk_mbsp.text.column_files.names import SKIPPED, parse_header
from nltk_mbsp.utils.parallel import spans_of
from nltk_mbsp.utils.text_input import StrPath

_Item = TypeVar("_Item")
_SplitLine = Callable[[str], list[str]]

_DOCUMENT_START, _SENTENCE_BOUNDARY = "-DOCSTART-", "-X-"
_METADATA = re.compile(r"\s*#\s*[\w. ]+ =( |$)")
_MAX_COLUMN_COUNT = 1000
_MAX_TITLE_LINE_COUNT = 5


@dataclass
class ColumnTable:
    """The token rows of a file, which all have the same width."""

    path: StrPath
    cells: list[str]  # in row-major order
    widths: list[int]  # of each line: 0 if it holds no token
    ends: list[int]  # the row after each sentence
    line_numbers: Sequence[int]  # of each item of ``widths``
    header: list[str | None] = field(default_factory=list)  # the role of each column
    _columns: dict[int, list[str]] = field(default_factory=dict)
    _value_sets: dict[int, set[str]] = field(default_factory=dict)

    @property
    def width(self) -> int:
        return next(filter(None, self.widths), 0)

    def get_column(self, index: int) -> list[str]:
        if index not in self._columns:
            self._columns[index] = self.cells[index :: self.width]
        return self._columns[index]

    def get_value_set(self, index: int) -> set[str]:
        if index not in self._value_sets:
            self._value_sets[index] = set(self.get_column(index))
        return self._value_sets[index]

    def get_values(self, index: int) -> list[str]:
        """Return a column that must have no empty cell."""
        column = self.get_column(index)
        if "" in self.get_value_set(index):
            raise ValueError(f"{self.locate_row(column.index(''))}: column {index + 1} is empty")
        return column

    def is_label_column(self, index: int) -> bool:
        """Return whether most cells of a column are chunk labels."""
        values, column = self.get_value_set(index), self.get_column(index)
        labels = set(filter(schemes.is_label, values))
        if len(labels) in (0, len(values)):
            return bool(labels)
        return 2 * sum(map(labels.__contains__, column)) > len(column)

    def locate_row(self, row_index: int) -> str:
        """Return the file and line of a row, for an error message."""
        return f"{self.path}, line {list(compress(self.line_numbers, self.widths))[row_index]}"

    def group_sentences(self, column: list[_Item]) -> list[list[_Item]]:
        """Split a list with an item for each row into sentences."""
        return [column[start:stop] for start, stop in spans_of(self.ends)]


def parse_table(
    path: StrPath,
    lines: list[str],
    *,
    delimiter: str | None = None,
    allow_tagged_text: bool = True,
    keep_document_rows: bool = False,
) -> ColumnTable:
    """Split lines into cells. A row of a different width than the others is a ValueError.

    ``keep_document_rows`` makes ``-DOCSTART-`` rows tokens, as they are in conlleval.
    """
    line_numbers: Sequence[int] = range(1, len(lines) + 1)
    if delimiter:
        splitters = [_compile_delimiter(delimiter)]
    else:
        text = "".join(lines) if lines and lines[0].endswith("\n") else "\n".join(lines)
        if "\ufeff" in text:  # Concatenated files keep their byte-order marks.
            lines = [line.removeprefix("\ufeff") for line in lines]
        is_plain = keep_document_rows and dialects.has_plain_label_columns(lines)
        if allow_tagged_text and not is_plain and dialects.is_tagged_text(lines, text):
            return _parse_tagged_text(path, lines)
        splitters = [Splitter(), _split_at_tabs, _split_at_ascii_whitespace]
        if not is_plain and (converted := dialects.convert_to_tabs(path, lines, text)) is not None:
            lines, splitters = converted, [_split_at_tabs]
    _check_column_limit(path, lines)
    header, header_index, rows = _remove_header(path, lines, splitters[0] if delimiter else None)
    is_tab_header = bool(header) and not delimiter and "\t" in lines[header_index]
    lines = rows
    if is_tab_header:
        splitters.insert(0, partial(_split_under_header, len(header)))
    ragged_indices: list[int] = []
    for split in splitters:
        table = ColumnTable(path, *_cut_rows(lines, split, keep_document_rows), line_numbers)
        if len(widths := set(table.widths) - {0}) <= 1 and not (ragged_indices and widths == {1}):
            table.header = _align_header(header, header_index, table, is_tab_header)
            return table
        width = _find_most_frequent_width(table.widths)
        if ragged_indices and width == 1:
            continue  # the file does not use this separator
        indices = [index for index, size in enumerate(table.widths) if size not in (0, width)]
        if not ragged_indices or len(indices) < len(ragged_indices):
            ragged_indices, actual, expected = indices, table.widths[indices[0]], width
    raise ValueError(
        f"{path}, line {ragged_indices[0] + 1}: expected {expected} columns, as in the other rows, "
        f"but found {actual} in {lines[ragged_indices[0]].strip()!r:.80}"
    )


def _parse_tagged_text(path: StrPath, lines: list[str]) -> ColumnTable:
    token_lines, line_numbers = dialects.split_tagged_text(path, lines)
    cells, widths, ends = split_lines(token_lines, _split_at_tabs, lambda index, row: "token")
    table = ColumnTable(path, cells, widths, ends, line_numbers)
    for line_number, width in zip(line_numbers, widths):
        if width not in (0, table.width):
            raise ValueError(
                f"{path}, line {line_number}: a token has {width} fields between slashes, but the "
                f"first has {table.width}"
            )
    table.header = ["word", "tag", *[None] * (table.width - 2)]
    return table


def _check_column_limit(path: StrPath, lines: list[str]) -> None:
    if max(map(len, lines), default=0) <= 2 * _MAX_COLUMN_COUNT:
        return
    for line_number, line in enumerate(lines, 1):
        if len(line.split(None, _MAX_COLUMN_COUNT)) > _MAX_COLUMN_COUNT and line[0] != "#":
            raise ValueError(
                f"{path}, line {line_number} is over the limit of {_MAX_COLUMN_COUNT:,} columns; "
                "put each token on a line of its own"
            )


def _compile_delimiter(delimiter: str) -> _SplitLine:
    """Compile a regular expression. One character, or a pattern that matches "", is literal."""
    try:
        pattern = re.compile(delimiter if len(delimiter) > 1 else re.escape(delimiter))
    except re.error as error:
        raise ValueError(
            f"the delimiter {delimiter!r:.40} is not a valid regular expression: {error}"
        ) from None
    if pattern.fullmatch(""):
        pattern = re.compile(re.escape(delimiter))

    def split_line(line: str) -> list[str]:
        cells = pattern.split(line.strip(" \t\r\n"))[:: pattern.groups + 1]
        return [cell.strip(" ") for cell in cells] if line.strip() else []

    return split_line


def _split_at_tabs(line: str) -> list[str]:
    line = line.strip(" \t\r\n")
    return [cell.strip(" ") for cell in line.split("\t")] if line else []


def _split_under_header(width: int, line: str) -> list[str]:
    """Split at tabs, and keep the empty cells in the header's ``width`` columns."""
    cells = [cell.strip(" ") for cell in line.rstrip("\r\n").split("\t")]
    if len(cells) >= width and any(cells) and not any(cells[width:]):
        return cells[:width]
    return line.split()


def _split_at_ascii_whitespace(line: str) -> list[str]:
    """Unlike ``Splitter``, keep a no-break space, which can be part of a word."""
    return re.findall(r"[^ \t\r\n]+", line)


def _remove_header(
    path: StrPath, lines: list[str], split: _SplitLine | None
) -> tuple[list[str | None], int, list[str]]:
    """Return the header's roles, its line index, and the lines with each copy of it blank."""
    title_index = None
    indices = (index for index, line in enumerate(lines) if line.strip())
    for index in islice(indices, _MAX_TITLE_LINE_COUNT + 1):
        line = "\t".join(split(lines[index])) if split else lines[index]
        header = parse_header(line, "\t" if "\t" in line else None)
        is_comment = line.lstrip().startswith("#")
        is_complete = header is not None and None not in header
        if is_complete and title_index is not None and not is_comment:
            raise ValueError(
                f"{path}, line {title_index + 1} precedes the header in line {index + 1}; remove "
                "it, or start it with '# '"
            )
        if header and title_index is None and (is_complete or not is_comment):
            # Concatenated files repeat the header.
            return header, index, ["" if x == lines[index] else x for x in lines]
        if title_index is None and not is_comment:
            title_index = index
    return [], 0, lines


def _align_header(
    header: list[str | None], index: int, table: ColumnTable, is_tab_header: bool
) -> list[str | None]:
    if len(header) == table.width + 1 and header[0] == SKIPPED:
        return header[1:]  # "# word tag"
    if len(header) != table.width and (is_tab_header or None in header) and table.cells:
        raise ValueError(
            f"{table.path}, line {index + 1}: the header has {len(header)} columns, but the rows "
            f"have {table.width}"
        )
    # Names with spaces, as in "Word POS tag", leave the positions unknown.
    return header if len(header) == table.width else []


def _find_most_frequent_width(widths: list[int]) -> int:
    if len(distinct := set(widths) - {0}) <= 1:
        return max(distinct, default=0)
    return Counter(filter(None, widths)).most_common(1)[0][0]


def _cut_rows(
    lines: list[str], split: _SplitLine, keep_document_rows: bool
) -> tuple[list[str], list[int], list[int]]:
    """Cut the lines twice if needed: the other rows decide which special lines are tokens."""
    special_rows: dict[int, list[str]] = {}
    token_indices: set[int] = set()

    def get_role(index: int, row: list[str]) -> str:
        is_boundary = row[0] in (_DOCUMENT_START, _SENTENCE_BOUNDARY)
        if index in token_indices or not (is_boundary or row[0][0] == "#"):
            return "token"
        special_rows[index] = row
        return "break" if is_boundary else "comment"

    cells, widths, ends = split_lines(lines, split, get_role)
    if not special_rows:
        return cells, widths, ends
    if cells:
        width = _find_most_frequent_width(widths)
    else:
        width = _find_most_frequent_width(list(map(len, special_rows.values())))
    others = ColumnTable("", cells, [width], ends, ())
    for index, row in special_rows.items():
        if row[0] == _DOCUMENT_START:
            is_token = keep_document_rows and len(row) == width and "-X-" not in row[-2:]
        else:
            follows_token = index > 0 and (widths[index - 1] > 0 or index - 1 in token_indices)
            is_token = row[0][0] == "#" and _is_token(lines[index], row, others, follows_token)
        if is_token:
            token_indices.add(index)
    return split_lines(lines, split, get_role) if token_indices else (cells, widths, ends)


def _is_token(line: str, row: list[str], others: ColumnTable, follows_token: bool) -> bool:
    """Return whether a line that starts with ``#`` is a token row, valid or ragged."""
    width = others.width
    if len(row) < 2 or _METADATA.match(line):
        return False
    if "\t" in line and len(_split_at_tabs(line)) == width:
        return True
    if (
        others.cells
        and others.cells[0].isdecimal()
        and "".join(others.get_value_set(0)).isdecimal()
    ):
        return False  # token rows start with a number
    known = [
        cell == "#" or any(cell in others.get_value_set(index) for index in range(1, width))
        for cell in row[1:]
    ]
    if len(row) != width:
        return all(known) if row[0] == "#" else follows_token or any(known)
    # "# three more words" has the width of a row, but lacks the labels that the rows have.
    label_indices = [index for index in range(1, width) if row[0] == "#" and not any(known)]
    label_indices = list(filter(others.is_label_column, label_indices))
    return not label_indices or any(schemes.is_label(row[index]) for index in label_indices)
