"""CSV and TSV files of texts: the header, the rows, and cells that are safe in a spreadsheet."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.text_input import LONGEST_LINE

_SEPARATORS = ",;\t|"
_MAX_TITLE_ROW_COUNT = 20
_MAX_HEADER_LENGTH = 100_000
_FORMULA_START = r"\s*[=+\-@＝＋－＠]"
_FORMULA = re.compile(rf"{_FORMULA_START}|[\t\r]")
_NUMBER = re.compile(r" *[+-]?([0-9.,]*[0-9]([eE][+-]?[0-9]+)?%?)? *")
# The last alternative is a formula for a spreadsheet that splits at several separators.
_NEEDS_QUOTES = re.compile(rf'["\r\n]|[{_SEPARATORS}] *[=+\-@＝＋－＠]')


@dataclass(frozen=True)
class Header:
    columns: list[str]
    separator: str
    text_index: int
    title_rows: list[list[str]]  # the rows above the header
    has_padding: bool  # whether a space follows each separator

    @cached_property
    def other_columns(self) -> dict[str, int]:
        """The index of each column except the text column, by a unique name."""
        names = make_names_unique(name.strip() for name in self.columns)
        return {name: index for index, name in enumerate(names) if index != self.text_index}


def read_header(lines: Iterator[str], field: str | None, path: str) -> Header:
    """Consume ``lines`` up to the first row that has a column named ``field``.

    The separator is the one that gives this row the most columns.
    """
    previous_lines: list[str] = []
    for line in islice(lines, _MAX_TITLE_ROW_COUNT + 1):
        for separator, cells in _split_at_each_separator(line, path):
            names = [cell.strip() for cell in cells]
            indices = [i for i, name in enumerate(names) if name == field] or [
                i for i, name in enumerate(names) if field and name.lower() == field.strip().lower()
            ]
            if len(indices) > 1:
                raise ValueError(f"{path} has {len(indices)} columns named {field!r}; rename one")
            if indices:
                title_rows = [_split_line(x, separator) for x in previous_lines if x.strip()]
                cell_count = sum(map(bool, names))
                if any(sum(map(bool, row)) >= max(cell_count, 2) for row in title_rows):
                    continue  # An earlier row is as wide, so this row is data.
                has_padding = line.count(f"{separator} ") >= len(cells) - 1 > 0
                return Header(cells, separator, indices[0], title_rows, has_padding)
        previous_lines.append(line)
    rows = [_split_at_each_separator(line, path)[0][1] for line in previous_lines]
    rows = [row for row in rows if any(row) and not row[0].startswith("sep=")]
    if not rows:
        raise ValueError(f"{path} has no header row")
    columns = next((row for row in rows if sum(map(bool, row)) > 1), rows[0])
    problem = f"has no column {field!r}" if field else "is a table"
    listing = ", ".join(f"{name!r:.40}" for name in columns[:50])
    raise ValueError(
        f"{path} {problem}; name the text column with --field. Its header row has: {listing}"
    )


def read_rows(
    numbered_lines: Iterator[tuple[int, str]], header: Header
) -> Iterator[tuple[int, list[str], str | None]]:
    """Yield the line number, the cells and the error of each row that is not blank.

    After invalid quoting, reading resumes at the row's second line.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    separator, column_count = header.separator, len(header.columns)
    unread_lines: deque[tuple[int, str]] = deque()

    def continue_row(consumed_lines: list[tuple[int, str]]) -> Iterator[str]:
        yield consumed_lines[0][1]
        length = 0
        # Only the last line of an invalid row can start a multiline cell. This keeps time linear.
        while not unread_lines and length < LONGEST_LINE and (item := next(numbered_lines, None)):
            consumed_lines.append(item)
            length += len(item[1])
            yield item[1]

    while item := unread_lines.popleft() if unread_lines else next(numbered_lines, None):
        line_number, line = item
        if not line.strip(" \r\n"):
            continue
        consumed_lines, error = [item], None
        try:
            options = {"delimiter": separator, "skipinitialspace": header.has_padding}
            cells = next(csv.reader(continue_row(consumed_lines), strict=True, **options))  # type: ignore[arg-type]
            # Many TSV files have no quoting, so quotation marks in two rows must not join them.
            is_unquoted = (
                separator == "\t"
                and len(consumed_lines) > 1
                and all(x.count("\t") == column_count - 1 > 0 for _, x in consumed_lines)
            )
        except csv.Error as csv_error:
            is_unquoted = True
            if separator != "\t" and column_count > 1:
                error = f'invalid quoting ({csv_error}); write a quotation mark in a cell as ""'
        if is_unquoted or (column_count == 1 and any(cells[1:])):
            unread_lines.extend(consumed_lines[1:])
            line = line.rstrip("\r\n")
            cells = line.split(separator) if column_count > 1 else [line]
        if not error and any(cells[column_count:]):
            error = (
                f"expected {column_count} cells, got {len(cells)}; "
                f"put quotation marks around a cell that contains {separator!r}"
            )
        yield line_number, cells, error


def format_row(cells: Iterable[object], separator: str = ",", line_end: str = "\r\n") -> str:
    """Return a CSV row in which no cell is a formula."""
    values = (escape_formula(str(cell)) for cell in cells)
    quoted_values = (
        '"' + x.replace('"', '""') + '"' if separator in x or _NEEDS_QUOTES.search(x) else x
        for x in values
    )
    return separator.join(quoted_values) + line_end


def escape_formula(cell: str) -> str:
    """Prefix an apostrophe if a spreadsheet would evaluate ``find_cell``. Numbers are unchanged."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def make_names_unique(names: Iterable[str]) -> list[str]:
    """Append underscores to each name that repeats an earlier one."""
    unique_names: dict[str, None] = {}
    for name in names:
        while name in unique_names:
            name += "_"
        unique_names[name] = None
    return list(unique_names)


def _split_at_each_separator(line: str, path: str) -> list[tuple[str, list[str]]]:
    """Return each separator with its cells, in descending order of cell count."""
    separators = "\t" + _SEPARATORS if ".tsv" in path.lower() else _SEPARATORS
    candidates = [(x, _split_line(line[:_MAX_HEADER_LENGTH], x)) for x in separators]
    return sorted(candidates, key=lambda candidate: -len(candidate[1]))


def _split_line(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line.rstrip("\r\n")]
