"""Writers that add a parse to each record, one batch at a time so that memory is bounded."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable

from nltk_mbsp.corpus.records import Record
from nltk_mbsp.corpus.tables import Header, escape_formula, format_row
from nltk_mbsp.text.formats import FORMATS


class RecordWriter(ABC):
    """For each record, call ``start_record``, ``write_body`` for each batch, and ``end_record``."""

    def __init__(self, write_text: Callable[[str], None], format: str, into: str) -> None:
        self._write_text, self._format, self._into = write_text, format, into
        self._record: Record | None = None
        self._is_parse_open = False
        self._pending_line_ends = ""  # the parse has no trailing line ends

    def start_record(self, record: Record) -> None:
        self._record = record

    def write_body(self, body: str) -> None:
        if self._record and not self._is_parse_open:
            self._is_parse_open, self._pending_line_ends = True, ""
            body = FORMATS[self._format].header + body
            self._open_parse(self._record, body)
        body = self._pending_line_ends + body
        text = body.rstrip("\n")
        self._pending_line_ends = body[len(text) :]
        self._write_text(self._escape_parse(text))

    def end_record(self, has_failed: bool = False) -> None:
        """Complete the current record, if any. Without a parse it is passed through."""
        if self._record is None:
            return
        if self._is_parse_open or not (has_failed or self._record.text is None):
            self.write_body("")
            self.write_body(FORMATS[self._format].footer)
            self._close_parse()
        else:
            self._write_unparsed(self._record)
        self._record, self._is_parse_open = None, False

    @abstractmethod
    def _open_parse(self, record: Record, first_body: str) -> None: ...

    @abstractmethod
    def _escape_parse(self, text: str) -> str: ...

    @abstractmethod
    def _close_parse(self) -> None: ...

    @abstractmethod
    def _write_unparsed(self, record: Record) -> None: ...


class JsonRecordWriter(RecordWriter):
    """Writes JSON Lines. The record's source is copied, so no number or key in it can change."""

    def _open_parse(self, record: Record, first_body: str) -> None:
        members = (record.json_source or "")[:-1].rstrip()
        opening = "[" if self._format == "json" else '"'
        self._write_text(f"{members}, {json.dumps(self._into)}: {opening}")

    def _escape_parse(self, text: str) -> str:
        if self._format == "json":
            return text.replace("\n", ", ")
        return json.dumps(text, ensure_ascii=False)[1:-1]

    def _close_parse(self) -> None:
        self._write_text("]}\n" if self._format == "json" else '"}\n')

    def _write_unparsed(self, record: Record) -> None:
        if record.json_source:  # invalid JSON is omitted, so that the output is valid
            self._write_text(record.json_source + "\n")


class TableRecordWriter(RecordWriter):
    """Writes the rows with the input's separator, and the parse in one more column."""

    def __init__(
        self, write_text: Callable[[str], None], format: str, into: str, header: Header
    ) -> None:
        super().__init__(write_text, format, into)
        self._header = header

    def write_header(self) -> None:
        for row in [*self._header.title_rows, [*self._header.columns, self._into]]:
            self._write_text(format_row(row, self._header.separator))

    def _open_parse(self, record: Record, first_body: str) -> None:
        cells = format_row([*self._pad_cells(record), ""], self._header.separator, line_end="")
        apostrophe = "'" * (escape_formula(first_body) != first_body)
        self._write_text(f'{cells}"{apostrophe}')

    def _escape_parse(self, text: str) -> str:
        return text.replace('"', '""')

    def _close_parse(self) -> None:
        self._write_text('"\r\n')

    def _write_unparsed(self, record: Record) -> None:
        extra_cells = (record.cells or [])[len(self._header.columns) :]
        row = [*self._pad_cells(record), "", *extra_cells]
        self._write_text(format_row(row, self._header.separator))

    def _pad_cells(self, record: Record) -> list[str]:
        column_count = len(self._header.columns)
        return [*(record.cells or []), *[""] * column_count][:column_count]
