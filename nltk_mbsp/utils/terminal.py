"""Escaping of the control characters that a terminal would interpret."""

import io
import re
from typing import Any, BinaryIO, cast

# C0 controls except tab, LF and CRLF; DEL; and C1 controls in UTF-8.
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)|\xc2[\x80-\x9f]")


def escape_control_characters(data: bytes) -> bytes:
    """Replace each control character in UTF-8 ``data`` with its JSON escape sequence."""
    return _CONTROL_CHARACTER.sub(lambda match: b"\\u%04x" % match[0][-1], data)


class TerminalWriter(io.BufferedIOBase):
    """A binary writer that escapes control characters. It never closes ``terminal``."""

    def __init__(self, terminal: BinaryIO) -> None:
        self.terminal = terminal

    def write(self, data: Any) -> int:
        self.terminal.write(escape_control_characters(bytes(data)))
        self.terminal.flush()
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.terminal.fileno()


def wrap_terminal(file: BinaryIO) -> BinaryIO:
    """Return a ``TerminalWriter`` for ``file`` if it is a terminal, and else ``file``."""
    is_terminal = hasattr(file, "isatty") and file.isatty()
    return cast(BinaryIO, TerminalWriter(file)) if is_terminal else file
