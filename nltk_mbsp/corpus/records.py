"""Records: the JSON objects and table rows that hold one text each."""

import io
import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from nltk_mbsp.corpus.tables import Header
from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.text_input import LONGEST_LINE

# A string ends at a line end at the latest, so that a stray quotation mark has a local effect.
_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*(?:"|\\?(?=\n|\Z))'
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}},:]")
_LINE_BREAK = re.compile(r"\n\s*")


@dataclass
class Record:
    """``text`` is None if the text is missing or null, or if there is an ``error``."""

    line_number: int
    field: str
    text: str | None = None
    error: str | None = None
    json_source: str | None = None  # the value as it was written, if it is valid JSON
    has_field: bool = False
    cells: list[str] | None = None
    header: Header | None = None

    @cached_property
    def other_fields(self) -> dict[str, Any]:
        """The values of all fields or columns except the one with the text."""
        if self.header and self.cells:
            columns = self.header.other_columns.items()
            return {name: self.cells[i] if i < len(self.cells) else "" for name, i in columns}
        values = decode_json(self.json_source or "{}")
        return {name: value for name, value in values.items() if name != self.field}


def decode_json(source: str) -> Any:
    """Decode JSON. A number that is out of the range of a float becomes a string."""
    return _DECODER.decode(source)


_DECODER = json.JSONDecoder(
    parse_int=lambda x: int(x) if len(x) < 300 else x,
    parse_float=lambda x: float(x) if math.isfinite(float(x)) else x,
    strict=False,
)


def make_json_record(line_number: int, source: str, field: str, into: str | None) -> Record:
    """``into`` is the field that the output will add, so the record must not have it."""
    record = Record(line_number, field)
    try:
        value = decode_json(source)
    except RecursionError:
        record.error = "the JSON is nested too deeply"
        return record
    except ValueError as error:
        record.error = f"expected a JSON object, got {source!r:.60} ({error})"
        return record
    record.json_source = source
    if not isinstance(value, dict):
        record.error = None if value is None else f"expected a JSON object, got {source:.60}"
        return record
    record.has_field, text = field in value, value.get(field)
    if text is not None and not isinstance(text, str):
        record.error = f"the field {field!r} must be a string, got {text!r:.60}"
    elif into in value:
        record.error = f"the record already has a field {into!r}; name another with --into"
    else:
        record.text = text
    return record


def make_table_record(
    line_number: int, cells: list[str], error: str | None, header: Header
) -> Record:
    index = header.text_index
    text = cells[index] if index < len(cells) and not error else None
    field = header.columns[index]
    return Record(line_number, field, text, error, has_field=True, cells=cells, header=header)


def split_json_values(pieces: Iterable[str], path: str) -> Iterator[tuple[int, str]]:
    """Yield the line number and the source, on one line, of each value in ``pieces``.

    The values are the elements of top-level arrays, and the top-level objects. Only brackets are
    matched, so an invalid value does not affect the next one.
    """
    buffer, start, offset, line_number = "", 0, 0, 1
    depth, is_in_array, previous_symbol = 0, False, ""

    def take_value(stop: int, next_start: int) -> Iterator[tuple[int, str]]:
        nonlocal start, line_number
        source = buffer[start:stop]
        if value := source.strip():
            first_line_number = line_number + source.count("\n", 0, source.index(value[0]))
            yield first_line_number, _LINE_BREAK.sub(" ", value)
        start, line_number = next_start, line_number + source.count("\n")

    newline_decoder = io.IncrementalNewlineDecoder(None, translate=True)
    for piece in chain(pieces, [None]):
        text = newline_decoder.decode(piece or "", final=piece is None)
        buffer, offset, start = buffer[start:] + text, offset - start, 0
        for match in _TOKEN.finditer(buffer, offset):
            symbol = buffer[match.start()]
            if symbol == '"' and match.end() == len(buffer) and piece is not None:
                break  # the next piece may continue the string
            offset = match.end()
            if depth == 0 and (symbol in ",]" or (symbol == "[" and not is_in_array)):
                yield from take_value(match.start(), offset)
                is_in_array = symbol == "[" or (is_in_array and symbol == ",")
            elif symbol == "{" and depth <= 1 and previous_symbol not in (":", "["):
                # An object cannot start here inside another, so the previous one is unclosed.
                yield from take_value(match.start(), match.start())
                depth = 1
            elif symbol in "[{":
                depth += 1
            elif symbol in "]}":
                depth = max(depth - 1, 0)
            previous_symbol = symbol
        if len(buffer) - start > LONGEST_LINE:
            raise ValueError(
                f"{path}, line {line_number}: a record is over the limit of {LONGEST_LINE:,} "
                "characters"
            )
    yield from take_value(len(buffer), len(buffer))
