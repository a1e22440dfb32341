"""Text input: decompression, decoding and line splitting."""

import codecs
import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import webencodings

StrPath = str | os.PathLike[str]

LONGEST_LINE = 1 << 24  # characters

_BLOCK_BYTES = 1 << 20
_NOT_TEXT = {
    b"%PDF-": "a PDF file; export its text first, for example with pdftotext",
    b"PK\x03\x04": "a Word file or another zip archive; save it as plain text",
    b"\xd0\xcf\x11\xe0": "a Word or other Office file; save it as plain text",
    b"{\\rtf": "an RTF (Word) file; save it as plain text",
    b"\x1f\x8b": "compressed with gzip; give it a name that ends in .gz",
}


def read_pieces(
    path: StrPath, encoding: str | None = None, *, option: str = "-e", errors: str = "strict"
) -> Iterator[str]:
    """Yield a file's text in pieces of bounded size, with its line ends unchanged.

    A byte-order mark decides the encoding. Without one it is ``encoding``, or else UTF-8.
    ``-`` is standard input, and a name that ends in ``.gz`` is decompressed. ``option`` is the
    option that error messages suggest, and ``errors`` is a codec error handler.
    """
    blocks, line_ends = _blocks(path), {"\n": 0, "\r": 0}
    first_block = next(blocks, b"")
    for signature, file_type in _NOT_TEXT.items():
        if first_block.startswith(signature):
            raise ValueError(f"{path} is {file_type}")

    def locate(text_before: str) -> str:
        lf_count, cr_count = (n + text_before.count(end) for end, n in line_ends.items())
        return f"{path}, line {(lf_count or cr_count) + 1}"

    try:
        for piece in _decode(chain([first_block], blocks), encoding or "utf-8", errors):
            if encoding is None and (offset := piece.find("\0")) >= 0:
                raise ValueError(
                    f"{locate(piece[:offset])}: the text has a NUL character, so it is binary or "
                    f"UTF-16 without a byte-order mark; for the latter, use {option} utf-16-le"
                )
            yield piece
            line_ends["\n"] += piece.count("\n")
            line_ends["\r"] += 0 if line_ends["\n"] else piece.count("\r")
    except UnicodeDecodeError as error:
        text_before = error.object[: error.start].decode(error.encoding, "ignore")
        raise ValueError(
            f"{locate(text_before)}: the byte 0x{error.object[error.start]:02X} is not valid "
            f"{encoding or error.encoding}; name the file's encoding, such as {option} cp1252 "
            "for Windows-1252"
        ) from None
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"{path}: {error}; name the file's encoding with {option}") from None


def _decode(blocks: Iterable[bytes], encoding: str, errors: str) -> Iterator[str]:
    "".encode(encoding)  # raises LookupError for a codec that is not for text
    codec = codecs.lookup(encoding)
    if codec.name == "utf-32":  # its byte-order mark starts with that of UTF-16
        return codecs.iterdecode(blocks, encoding, errors)
    pieces: Iterator[str]
    pieces, _ = webencodings.iter_decode(blocks, webencodings.Encoding(codec.name, codec), errors)
    return pieces


def read_lines(
    path: StrPath, encoding: str | None = None, *, option: str = "-e", errors: str = "strict"
) -> Iterator[str]:
    """Yield the lines of ``read_pieces``, each ending in ``\\n`` if it had any line end."""
    blocks = whole_lines(read_pieces(path, encoding, option=option, errors=errors), path)
    return chain.from_iterable(map(io.StringIO, map(translate_line_ends, blocks)))


def translate_line_ends(text: str) -> str:
    """Replace CRLF and CR with LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def lines_of(pieces: Iterable[str], path: StrPath) -> Iterator[str]:
    """Split text into lines that keep their LF, CRLF or CR."""
    for block in whole_lines(pieces, path):
        yield from io.StringIO(block, newline="")


def whole_lines(pieces: Iterable[str], path: StrPath) -> Iterator[str]:
    """Regroup text into non-empty blocks that never end inside a line or a CRLF."""
    rest, line_count = "", 0
    for piece in pieces:
        if rest.endswith("\r"):  # held back, since an LF may follow
            rest, piece = rest[:-1], "\r" + piece
        first_end = min((i for i in map(piece.find, "\n\r") if i >= 0), default=len(piece))
        if len(rest) + first_end > LONGEST_LINE:
            raise ValueError(
                f"{path}, line {line_count + 1} is over the limit of {LONGEST_LINE:,} characters"
            )
        if end := max(piece.rfind("\n"), piece.rfind("\r", 0, -1)) + 1:
            yield rest + piece[:end]
            rest, line_count = "", line_count + (piece.count("\n") or piece.count("\r", 0, end))
        rest += piece[end:]
    if rest:
        yield rest


def is_gzip_path(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _blocks(path: StrPath) -> Iterator[bytes]:
    if path == "-":
        # read1 returns what has arrived, so one end-of-file from a terminal is enough.
        stream: Any = sys.stdin.buffer
        yield from iter(lambda: stream.read1(_BLOCK_BYTES), b"")
        return
    opener: Any = gzip.open if is_gzip_path(path) else open
    with opener(path, "rb") as file:
        try:
            yield from iter(lambda: file.read(_BLOCK_BYTES), b"")
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{path} is not a whole gzip file: {error}") from None
