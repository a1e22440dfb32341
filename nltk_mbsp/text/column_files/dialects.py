"""Conversion of CSV, quoted TSV and NLTK's tagged text to tab-separated lines."""

import csv
import re
from collections import Counter
from itertools import islice

from nltk_mbsp.text.formats.escaping import unescape
from nltk_mbsp.utils.text_input import StrPath

_SAMPLE_LINE_COUNT = 1000
_QUOTED_CELL = re.compile(r'"[^"\t]*(""[^"\t]*)*"')
_TAGGED_LINE_START = re.compile(r"(?m)^ *\S+/[^\s/]+(?: |\r?$)")


def convert_to_tabs(path: StrPath, lines: list[str], text: str) -> list[str] | None:
    """Return the lines of a CSV or quoted TSV file with tabs and without quoting, else None."""
    if "\t" in text and _is_quoted_tsv(lines, text):
        return ["\t".join(next(csv.reader([x], "excel-tab"))) if '"' in x else x for x in lines]
    for separator in ",;|":
        # A separator in the first whitespace-delimited cell of most lines is not part of a word.
        pattern = rf'(?m)^ *("[^\n]*"|[^\s{separator}]*) ?[{separator}]'
        if _is_majority(text.count(separator), lines) and "\t" not in text:
            match_count = len(re.findall(pattern, text))
            if _is_majority(match_count, lines) and match_count > 1:
                return _convert_csv(path, lines, separator)
    return None


def has_plain_label_columns(lines: list[str]) -> bool:
    """Return whether most lines end in two whitespace-separated labels, as conlleval's do."""
    rows = [line.rsplit(None, 2) for line in islice(filter(str.strip, lines), _SAMPLE_LINE_COUNT)]
    plain_count = sum(len(row) == 3 and not re.search('[,;|/"]', row[1] + row[2]) for row in rows)
    return 2 * plain_count > len(rows)


def is_tagged_text(lines: list[str], text: str) -> bool:
    """Return whether most lines start with a token such as ``The/DT``."""
    return _is_majority(text.count("/"), lines) and _is_majority(
        len(_TAGGED_LINE_START.findall(text)), lines
    )


def split_tagged_text(path: StrPath, lines: list[str]) -> tuple[list[str], list[int]]:
    """Return a tab-separated line for each token, and the source line number of each line.

    A line is a sentence, unless every line has one token and some lines are blank.
    """
    rows = [line.split() for line in lines]
    slash_counts = Counter(token.count("/") for row in rows for token in row)
    # MBSP's format has the same number of slashes in every token. NLTK's allows them in words.
    is_mbsp_format = min(slash_counts) > 1
    is_vertical = max(map(len, rows)) == 1
    token_lines: list[str] = []
    line_numbers: list[int] = []
    for line_number, row in enumerate(rows, 1):
        if row and row[0].startswith("#") and "/" not in row[0]:
            continue
        for token in row:
            cells = token.split("/") if is_mbsp_format else token.rsplit("/", 1)
            if len(cells) < 2 or not all(cells):
                raise ValueError(
                    f"{path}, line {line_number}: expected word/TAG, as in the other tokens, got "
                    f"{token!r:.60}; if the file has columns, name them with --columns"
                )
            token_lines.append("\t".join(map(unescape, cells)))
        if not (row and is_vertical):
            token_lines.append("")
        line_numbers += [line_number] * (len(token_lines) - len(line_numbers))
    return token_lines, line_numbers


def _is_majority(count: int, lines: list[str]) -> bool:
    """Return whether ``count`` exceeds half of the lines that are not empty."""
    return count > 0 and not any(islice(filter(None, map(str.strip, lines)), 2 * count - 1, None))


def _is_quoted_tsv(lines: list[str], text: str) -> bool:
    """Return whether every quote is a spreadsheet's. Otherwise a quote is part of a token."""
    if '"' not in text:
        return False
    cells = [
        cell for x in lines if '"' in x for cell in x.rstrip("\r\n").split("\t") if '"' in cell
    ]
    # A spreadsheet quotes all cells, or else only those with a quote or a separator.
    return (
        '"\t"' in text.partition("\n")[0] or any(re.search('[",;]', x[1:-1]) for x in cells)
    ) and all(len(x) < csv.field_size_limit() and _QUOTED_CELL.fullmatch(x) for x in cells)


def _convert_csv(path: StrPath, lines: list[str], separator: str) -> list[str]:
    rows = []
    for line_number, line in enumerate(lines, 1):
        try:
            (row,) = csv.reader(
                [line.strip()], delimiter=separator, skipinitialspace=True, strict=True
            )
        except csv.Error as error:
            raise ValueError(f"{path}, line {line_number}: invalid CSV ({error})") from None
        rows.append([] if line.strip() == f"sep={separator}" else row)
    width = Counter(len(row) for row in rows if row).most_common(1)[0][0]
    for line_number, row in enumerate(rows, 1):
        # Unquoted, the token "," would be read as empty cells, and so as a blank line.
        if len(row) > width and not row[0]:
            raise ValueError(
                f"{path}, line {line_number}: expected {width} columns, as in the other rows, but "
                f'found {len(row)}; write the token {separator} as "{separator}"'
            )
    return ["\t".join(row) for row in rows]
