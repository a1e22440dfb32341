"""What ``search`` and ``triples`` share: their options, and how what they find is written."""

import json
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import click

from nltk_mbsp.cli import options
from nltk_mbsp.corpus.documents import DocumentReader, open_readers
from nltk_mbsp.corpus.file_search import scan
from nltk_mbsp.corpus.locations import Origin
from nltk_mbsp.corpus.tables import format_row, make_names_unique
from nltk_mbsp.text import Phrase, Text
from nltk_mbsp.utils.terminal import TerminalWriter
from nltk_mbsp.utils.text_input import read_lines

Found = TypeVar("Found")

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")

_OPTIONS = [
    click.argument("files", nargs=-1, metavar="[FILE|DIRECTORY]..."),
    options.strings,
    options.encoding,
    options.field,
    click.option(
        "--format", type=click.Choice(["text", "json", "csv"]), default="text", show_default=True
    ),
    click.option(
        "--color/--no-color", default=None, help="Highlight text. [default: in a terminal]"
    ),
    click.option(
        "--multiwords", metavar="FILE", help="Expressions to keep in one chunk, one a line."
    ),
    click.option("--strip-markup", is_flag=True, help="Skip HTML and XML tags."),
    options.models,
    options.threads,
]


def shared_options(function: Any) -> Any:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def plain(text: object) -> str:
    """Without the characters that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", str(text))


def located(phrase: Phrase | None) -> list[Any]:
    """The cells for a phrase's text, start and end."""
    return [phrase.text, *(phrase.span or ("", ""))] if phrase else ["", "", ""]


def located_names(name: str) -> list[str]:
    return [name, f"{name}_start", f"{name}_end"]


def _get_passthrough_columns(readers: list[DocumentReader]) -> list[str]:
    """Return the names of the table inputs' columns, except for the text column."""
    headers = [reader.header for reader in readers if reader.header]
    return list(dict.fromkeys(name for header in headers for name in header.other_columns))


@dataclass
class Report(Generic[Found]):
    """One command's findings, and their forms."""

    find: Callable[[Text], list[Found]]
    phrase: Callable[[Found], Phrase]  # whose line and sentence are given
    styled: Callable[[Found], str]
    record: Callable[[Found], dict[str, Any]]
    header: list[str]
    cells: Callable[[Found], list[Any]]

    def write(
        self,
        files: tuple[str, ...],
        strings: tuple[str, ...],
        encoding: str | None,
        field: str | None,
        format: str,
        color: bool | None,
        multiwords: str | None,
        strip_markup: bool,
        models: tuple[str, ...],
        threads: int | None,
    ) -> None:
        tokenizer = options.tokenizer_of(models, strip_markup)
        expressions = list(read_lines(multiwords)) if multiwords else None
        parser = options.parser_of(models, threads, tokenizer=tokenizer, multiwords=expressions)
        if color is None:
            color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

        output = sys.stdout.buffer
        readers = open_readers(options.sources_of(files, strings), encoding, field, output)
        columns = _get_passthrough_columns(readers)

        def body(text: Text, origin: Origin) -> str:
            lines = "".join(self._line(found, origin, format, columns) for found in self.find(text))
            return click.unstyle(lines) if format == "text" and not color else lines

        if format == "text" and isinstance(output, TerminalWriter):
            output = output.terminal  # ``plain`` has filtered the text, and the styles need ESC
        if format == "csv":
            header = make_names_unique(["file", "line", *self.header, "sentence", *columns])
            output.write(format_row(header).encode(errors="backslashreplace"))
        for lines in scan(readers, parser, body):
            output.write(lines.encode(errors="backslashreplace"))
            output.flush()

    def _line(self, found: Found, origin: Origin, format: str, columns: list[str]) -> str:
        phrase = self.phrase(found)
        line = origin.get_line_number((phrase.span or (0,))[0])
        if format == "text":
            place = click.style(f"{plain(origin.file)}:{line}:", fg="magenta")
            return f"{place} {self.styled(found)}\n"
        sentence = phrase.context.text
        other_fields = origin.record.other_fields if origin.record else {}
        if format == "csv":
            is_row = origin.record and origin.record.header
            other_cells = [other_fields.get(name, "") if is_row else "" for name in columns]
            return format_row([origin.file, line, *self.cells(found), sentence, *other_cells])
        record = {"file": origin.file, "line": line, **self.record(found), "sentence": sentence}
        if other_fields:
            record["record"] = other_fields
        return json.dumps(record, ensure_ascii=False) + "\n"
