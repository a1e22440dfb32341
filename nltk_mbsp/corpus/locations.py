"""Tokenizing a source into batches that know their file and line numbers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp.corpus.documents import DocumentReader
from nltk_mbsp.corpus.records import Record
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.text import Columns

_NO_LINE_ENDS: NDArray[np.int64] = np.empty(0, np.int64)


class Origin(NamedTuple):
    """The location of a batch. All of a record has the number of its first line."""

    file: str
    first_line: int
    line_ends: NDArray[np.int64] = _NO_LINE_ENDS  # offsets, from the end of the first line on
    record: Record | None = None

    def get_line_number(self, offset: int) -> int:
        return self.first_line + int(self.line_ends.searchsorted(offset))


class LineError(NamedTuple):
    """An error that affects only one record or sentence."""

    line_number: int
    message: str


def segment_source(
    reader: DocumentReader,
    parser: ShallowParser,
    into: str | None = None,
    tracks_lines: bool = True,
) -> Iterator[tuple[Columns, Origin] | Record | LineError]:
    """Yield the batches of a source. A record precedes its batches and its error.

    Without ``tracks_lines``, the origins of a plain text have no valid line numbers.
    """
    path = reader.source.path
    if reader.format == "text":
        if tracks_lines:
            yield from _segment_text(parser, path, reader.read_text())
        else:
            yield from ((x, Origin(path, 1)) for x in parser.segment_stream(reader.read_text()))
        return
    for record in reader.read_records(into):
        yield record
        if record.error:
            yield LineError(record.line_number, record.error)
        elif record.text:
            origin = Origin(path, record.line_number, record=record)
            try:
                yield from ((columns, origin) for columns in parser.segment_stream([record.text]))
            except ValueError as error:
                yield LineError(record.line_number, str(error))


def _segment_text(
    parser: ShallowParser, path: str, pieces: Iterable[str]
) -> Iterator[tuple[Columns, Origin]]:
    line_number, line_ends = 1, _NO_LINE_ENDS

    def track_line_ends() -> Iterator[str]:
        nonlocal line_ends
        offset, previous_character = 0, " "
        for piece in filter(None, pieces):
            data = (previous_character + piece).encode("utf-32-le", "surrogatepass")
            codes = np.frombuffer(data, "<u4")
            is_line_end = (codes[1:] == 13) | ((codes[1:] == 10) & (codes[:-1] != 13))
            line_ends = np.concatenate([line_ends, np.flatnonzero(is_line_end) + offset])
            offset, previous_character = offset + len(piece), piece[-1]
            yield piece

    for columns in parser.segment_stream(track_line_ends()):
        last_offset = 0 if columns.spans is None else columns.spans.max(initial=0)
        line_count = int(line_ends.searchsorted(last_offset))
        yield columns, Origin(path, line_number, line_ends[:line_count])
        line_number, line_ends = line_number + line_count, line_ends[line_count:]
