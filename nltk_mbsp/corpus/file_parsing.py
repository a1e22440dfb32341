"""From sources to formatted output: one stream, or a file for each."""

import errno
import hashlib
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from nltk_mbsp import __version__
from nltk_mbsp.corpus.batch_execution import Batch, finished
from nltk_mbsp.corpus.documents import DocumentReader, open_readers
from nltk_mbsp.corpus.failures import FilesFailed as FilesFailed
from nltk_mbsp.corpus.failures import RecordErrors
from nltk_mbsp.corpus.input_sources import Source, find_sources
from nltk_mbsp.corpus.locations import LineError, Origin, segment_source
from nltk_mbsp.corpus.output_directory import Output, OutputConflictError, OutputDirectory
from nltk_mbsp.corpus.record_writers import JsonRecordWriter, RecordWriter, TableRecordWriter
from nltk_mbsp.corpus.records import Record
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.text import Columns
from nltk_mbsp.text.formats import FORMATS, named
from nltk_mbsp.utils.terminal import wrap_terminal
from nltk_mbsp.utils.text_input import StrPath

# These concern the path of one output. Others, such as a full disk, end the whole job.
_PATH_ERRORS = {
    *(errno.EISDIR, errno.ENOTDIR, errno.EEXIST, errno.ENAMETOOLONG, errno.ELOOP, errno.EACCES)
}


def parse_files(
    inputs: Iterable[StrPath] | list[Source],
    output: StrPath | BinaryIO | None = None,
    *,
    format: str = "slash",
    parser: ShallowParser | None = None,
    encoding: str | None = None,
    field: str | None = None,
    into: str = "parse",
    scheduler: Any = None,
    overwrite: bool = False,
) -> None:
    """Parse files as ``nltk-mbsp parse`` does.

    Parameters
    ----------
    inputs : iterable of path-like
        Files and directories; ``"-"`` is standard input.
    output : path-like or binary file, optional
        A directory for one output per input, or one stream. The default is standard output.
    format : str
        The name of an output format.
    parser : ShallowParser, optional
        The default is ``ShallowParser()``.
    encoding : str, optional
        The encoding of inputs without a byte-order mark. The default is UTF-8.
    field : str, optional
        The JSON field or the CSV column with the text. The default for JSON is ``"text"``.
    into : str
        The field or column that is added for the parse.
    scheduler : str or distributed.Client, optional
        The Dask cluster that does the parsing.
    overwrite : bool
        Whether to replace files in the output directory that were edited, or that were not
        written from the same input.

    Raises
    ------
    FilesFailed
        After the other inputs are done, if an input or a record failed or a file was kept.
    """
    named(format)
    directory = Path(output) if isinstance(output, str | os.PathLike) else None
    items: list[Any] = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    sources = items if all(isinstance(x, Source) for x in items) else find_sources(items, directory)
    job = _Job(parser or ShallowParser(), format, encoding, field, into, scheduler, {})
    if directory:
        job.write_directory(sources, directory, overwrite)
    else:
        stream: Any = sys.stdout.buffer if output is None else output
        job.write_stream(sources, wrap_terminal(stream))
    if job.errors:
        raise FilesFailed(job.errors)


class _FormattedBatch(NamedTuple):
    body: str
    errors: list[LineError]  # of the sentences that the format cannot hold


class _InputError(Exception):
    """An input failed as a whole."""


@dataclass(frozen=True)
class _Job:
    parser: ShallowParser
    format: str
    encoding: str | None
    field: str | None
    into: str
    scheduler: Any
    errors: dict[str, str]

    def write_stream(self, sources: list[Source], file: BinaryIO) -> None:
        readers = open_readers(sources, self.encoding, self.field, file)
        valid_readers = [reader for reader in readers if not reader.error] or readers[:1]
        _check_same_layout(valid_readers)
        is_plain = all(reader.format == "text" for reader in valid_readers)
        events = self._generate_events(readers, restarts_numbering=False)
        file.write(FORMATS[self.format].header.encode() * is_plain)
        for reader in readers:
            try:
                is_first = reader is valid_readers[0]
                record_errors = self._write_source(
                    reader, _take_source(events), file.write, is_first
                )
                self._report_errors(reader, record_errors)
            except _InputError as error:
                self.errors[reader.source.path] = str(error)
        file.write(FORMATS[self.format].footer.encode() * is_plain)
        file.flush()

    def write_directory(self, sources: list[Source], path: Path, overwrite: bool) -> None:
        settings = [__version__, self.format, self.encoding, self.field, self.into]
        digest = hashlib.sha256(repr([settings, self.parser.compute_fingerprint()]).encode())
        directory = OutputDirectory(path, digest.hexdigest()[:16], overwrite, self.errors)
        readers = open_readers(
            directory.select_sources(sources), self.encoding, self.field, sys.stdout
        )
        outputs = directory.plan_outputs(
            {reader.source: self._get_suffix(reader) for reader in readers},
            {reader.source: reader.field for reader in readers},
            self.into,
        )
        readers = [reader for reader in readers if reader.source in outputs]
        events = self._generate_events(readers, restarts_numbering=True)
        for reader in readers:
            output, source_events = outputs[reader.source], _take_source(events)
            try:
                self._write_output(reader, source_events, directory, output)
                continue
            except (_InputError, OutputConflictError) as error:
                message = str(error)
            except OSError as error:
                if error.errno not in _PATH_ERRORS:
                    raise
                message = f"cannot write {output.path}: {error.strerror}"
            deque(source_events, maxlen=0)
            stale_message = directory.mark_failed(output)
            self.errors[reader.source.path] = "\n".join(filter(None, [message, stale_message]))

    def _write_output(
        self,
        reader: DocumentReader,
        events: Iterator[Any],
        directory: OutputDirectory,
        output: Output,
    ) -> None:
        is_plain = reader.format == "text"
        with directory.open_output(output) as write_bytes:
            write_bytes(FORMATS[self.format].header.encode() * is_plain)
            record_errors = self._write_source(reader, events, write_bytes, has_header=True)
            write_bytes(FORMATS[self.format].footer.encode() * is_plain)
            output.entry = replace(output.entry, errors=record_errors.format_errors())
        self._report_errors(reader, record_errors)

    def _report_errors(self, reader: DocumentReader, record_errors: RecordErrors) -> None:
        record_errors.warn_about_missing_text(reader.field)
        if message := record_errors.format_errors():
            self.errors[reader.source.path] = message

    def _get_suffix(self, reader: DocumentReader) -> str:
        suffix = FORMATS[self.format].suffix
        if reader.format == "table":
            is_tsv = reader.header and reader.header.separator == "\t"
            return f".{self.format}.{'tsv' if is_tsv else 'csv'}"
        return suffix if reader.format == "text" else suffix.removesuffix(".jsonl") + ".jsonl"

    def _generate_events(
        self, readers: list[DocumentReader], restarts_numbering: bool
    ) -> Iterator[Any]:
        """Yield each source's records, formatted batches and errors, and then None."""
        batches = self._generate_batches(readers, restarts_numbering)
        return finished(batches, self.parser, partial(_format_batch, self.format), self.scheduler)

    def _generate_batches(
        self, readers: list[DocumentReader], restarts_numbering: bool
    ) -> Iterator[Any]:
        sentence_number = 1
        tracks_lines = self.format == "xml"  # the only format that cannot hold every token
        for reader in readers:
            sentence_number = 1 if restarts_numbering else sentence_number
            try:
                for item in segment_source(reader, self.parser, self.into, tracks_lines):
                    if isinstance(item, Record | LineError):
                        sentence_number = 1
                        yield item
                    else:
                        columns, origin = item
                        # A cluster's workers do not need the record.
                        yield Batch(columns, (sentence_number, Origin(*origin[:3])))
                        sentence_number += len(columns.ends)
            except (ValueError, OSError) as error:
                yield error
            yield None

    def _write_source(
        self,
        reader: DocumentReader,
        events: Iterator[Any],
        write_bytes: Callable[[bytes], object],
        has_header: bool,
    ) -> RecordErrors:
        """Write one source's events. Raise ``_InputError`` if it, or all its records, failed."""

        def write_text(text: str) -> None:
            write_bytes(text.encode(errors="backslashreplace"))

        writer = self._create_record_writer(reader, write_text, has_header)
        record_errors, input_error = RecordErrors(reader.source.path), None
        has_text = reader.format == "text"
        for event in events:
            if isinstance(event, _FormattedBatch):
                (write_text if reader.format == "text" else writer.write_body)(event.body)
                has_text = True
                for error in event.errors:
                    record_errors.add_error(*error)
            elif isinstance(event, Record):
                writer.end_record()
                writer.start_record(event)
                record_errors.missing_text_count += event.text is None and not event.error
            elif isinstance(event, LineError):
                writer.end_record(has_failed=True)
                record_errors.add_error(*event)
            else:
                input_error = str(event)
        writer.end_record()
        if (message := record_errors.format_errors(input_error)) and (input_error or not has_text):
            raise _InputError(message)
        return record_errors

    def _create_record_writer(
        self, reader: DocumentReader, write_text: Callable[[str], None], has_header: bool
    ) -> RecordWriter:
        if not reader.header:
            return JsonRecordWriter(write_text, self.format, self.into)
        writer = TableRecordWriter(write_text, self.format, self.into, reader.header)
        if has_header:
            writer.write_header()
        return writer


def _check_same_layout(readers: list[DocumentReader]) -> None:
    """Raise an error unless all inputs are plain text, JSON, or tables with the same header."""
    layouts = [(x.format, x.header and (x.header.separator, x.header.columns)) for x in readers]
    for reader, layout in zip(readers, layouts):
        if layout != layouts[0]:
            difference = "formats" if reader.format != readers[0].format else "header rows"
            raise ValueError(
                f"{readers[0].source.path} and {reader.source.path} have different {difference}, "
                "so they cannot share one output; use -o DIRECTORY"
            )


def _take_source(events: Iterator[Any]) -> Iterator[Any]:
    return takewhile(lambda event: event is not None, events)


def _format_batch(format: str, columns: Columns, location: tuple[int, Origin]) -> _FormattedBatch:
    """``location`` has the number of the batch's first sentence in the output."""
    first_number, origin = location
    try:
        return _FormattedBatch(FORMATS[format].body(columns, first_number), [])
    except ValueError:
        bodies, errors = [], []
    for number, sentence in enumerate(columns.split_sentences(), first_number):
        try:
            bodies.append(FORMATS[format].body(sentence, number))
        except ValueError as error:
            line_number = origin.get_line_number(_find_invalid_token_offset(format, sentence))
            errors.append(LineError(line_number, f"{error} (the sentence is omitted)"))
    return _FormattedBatch("".join(bodies), errors)


def _find_invalid_token_offset(format: str, sentence: Columns) -> int:
    """Return the offset of the first token that ``format`` cannot hold, or of the sentence."""
    if sentence.spans is None:
        return 0
    for word, (offset, _) in zip(sentence.words, sentence.spans):
        try:
            FORMATS[format].body(Columns([word], [1]))
        except ValueError:
            return int(offset)
    return int(sentence.spans[0, 0])
