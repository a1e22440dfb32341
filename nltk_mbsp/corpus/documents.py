"""Reading a source as one plain text, as JSON records, or as the rows of a table."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, tee
from pathlib import Path
from typing import IO, Any, Literal

from nltk_mbsp.corpus.input_sources import Source
from nltk_mbsp.corpus.records import (
    Record,
    make_json_record,
    make_table_record,
    split_json_values,
)
from nltk_mbsp.corpus.tables import Header, read_header, read_rows
from nltk_mbsp.utils.file_output import (
    describe_output_as_input,
    get_input_identity,
    get_stream_identity,
)
from nltk_mbsp.utils.text_input import lines_of, read_pieces

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_TABLE_SUFFIXES = (".csv", ".tsv")
_SAMPLE_LENGTH = 4096
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*\]\s*\Z')
_JSON_LINE = re.compile(r"(?m)^\s*[\[{]")
_ARRAY_OR_INDENTED_OBJECT = re.compile(r"\s*(\[\s*[{\]]|\{\s*[\r\n])")
_OBJECT_LINE = re.compile(r"\s*\{.*\}\s*?(\n|\Z)")


class DocumentReader:
    """Determines the format of ``source``. An ``error`` is raised only when it is read."""

    def __init__(self, source: Source, encoding: str | None, field: str | None) -> None:
        self.source, self._encoding = source, encoding
        self._suffix = Path(source.path.lower().removesuffix(".gz")).suffix
        self._stream: Iterator[str] | None = None
        self.format: Literal["text", "json", "table"] = "text"
        self.field: str | None = None
        self.header: Header | None = None
        self.error: Exception | None = None
        if source.text is not None:
            return
        if self._suffix in _JSON_SUFFIXES:
            self.format, self.field = "json", field or "text"
        elif field or self._suffix in _TABLE_SUFFIXES:
            self.format, self.field = "table" if self._suffix in _TABLE_SUFFIXES else "json", field
            try:
                self._find_header()
            except (ValueError, OSError) as error:
                self.error = error.with_traceback(None)

    def read_text(self) -> Iterable[str]:
        """Return the pieces of a plain text."""
        if self.error:
            raise self.error
        if self.source.text is not None:
            return [self.source.text]
        return self._stream or read_pieces(self.source.path, self._encoding)

    def read_records(self, into: str | None = None) -> Iterator[Record]:
        """Yield the records. ``into`` is a field that they must not have."""
        path, pieces = self.source.path, iter(self.read_text())
        if header := self.header:
            if any(name.strip() == into for name in header.columns):
                raise ValueError(f"{path} already has a column {into!r}; name another with --into")
            numbered_lines = enumerate(self._split_lines(pieces), 1)
            read_header((line for _, line in numbered_lines), self.field, path)
            yield from (make_table_record(*x, header) for x in read_rows(numbered_lines, header))
            return
        field, has_field, example = self.field or "text", False, None
        for line_number, source in self._split_json(pieces):
            record = make_json_record(line_number, source, field, into)
            has_field = has_field or record.has_field
            example = example or (record if source[0] == "{" and not record.error else None)
            yield record
        if example and not has_field:
            names = ", ".join(f"{name!r:.40}" for name in list(example.other_fields)[:50])
            raise ValueError(
                f"{path}: no record has a field {field!r}; name the text field with --field. "
                f"Line {example.line_number} has: {names}"
            )

    def _find_header(self) -> None:
        pieces = iter(self.read_text())
        if not self.source.is_regular_file():  # a stream cannot be opened twice
            self._stream, pieces = tee(pieces)
        sample = _read_sample(pieces)
        if self.field and _JSON_START.match(sample):
            self.format = "json"
            return
        try:
            lines = self._split_lines(chain([sample], pieces))
            self.header, self.format = read_header(lines, self.field, self.source.path), "table"
        except ValueError:
            # JSON Lines may be empty, or start with an invalid record.
            if self.format == "table" or (sample.strip() and not _JSON_LINE.search(sample)):
                raise

    def _split_json(self, pieces: Iterator[str]) -> Iterator[tuple[int, str]]:
        sample = _read_sample(pieces)
        pieces = chain([sample], pieces)
        if _ARRAY_OR_INDENTED_OBJECT.match(sample) or (
            self._suffix == ".json" and not _OBJECT_LINE.match(sample)
        ):
            return split_json_values(pieces, self.source.path)
        lines = enumerate(map(str.strip, self._split_lines(pieces)), 1)
        return ((line_number, line) for line_number, line in lines if line)

    def _split_lines(self, pieces: Iterable[str]) -> Iterator[str]:
        """Yield lines with untranslated line ends, which are data inside a quoted cell."""
        return lines_of(pieces, self.source.path)


def open_readers(
    sources: Iterable[Source], encoding: str | None, field: str | None, output: IO[Any]
) -> list[DocumentReader]:
    """Return a reader for each source, such that none reads ``output`` or standard error.

    Such a file is skipped in a directory, and is an error as an explicit input.
    """
    output_identities = {get_stream_identity(output), get_stream_identity(sys.stderr)} - {None}
    readers, messages = [], []
    for source in sources:
        if source.text is not None or get_input_identity(source.path) not in output_identities:
            readers.append(DocumentReader(source, encoding, field))
        elif source.is_explicit:
            messages.append(describe_output_as_input(source.path))
            readers.append(DocumentReader(Source(source.path, source.name, ""), None, None))
            readers[-1].error = ValueError(messages[-1])
    if messages and len(messages) == len(readers):
        raise ValueError(messages[0])  # before a header is appended to the input
    return readers


def _read_sample(pieces: Iterator[str]) -> str:
    sample = ""
    while len(sample) < _SAMPLE_LENGTH and (piece := next(pieces, None)) is not None:
        sample += piece
    return sample
