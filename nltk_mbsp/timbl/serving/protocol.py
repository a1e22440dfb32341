"""What a server needs of a line protocol."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator

DEFAULT_BASE = "default"
MAX_LINE_BYTES = 1 << 20


class Session(ABC):
    """One connection's state. ``finished`` closes the connection after the current reply."""

    finished = False

    @abstractmethod
    def reply(self, line: str) -> str:
        """The lines to send, with their line ends. A ValueError is sent as an error line."""

    def replies(self, lines: list[str]) -> Iterator[str]:
        """For lines that came together. Those after the end of the session get none."""
        return (or_error(self.reply, line) for line in lines if not self.finished)


class Service(ABC):
    """Loaded models behind a protocol. Every connection's thread shares them."""

    @abstractmethod
    def greeting(self) -> str: ...

    @abstractmethod
    def session(self) -> Session: ...


def listing(names: Iterable[str]) -> str:
    return f"available bases: {''.join(f'{name} ' for name in sorted(names))}\n"


def or_error(reply: Callable[[str], str], line: str) -> str:
    try:
        return reply(line)
    except ValueError as error:
        return error_line(error)


def error_line(problem: object) -> str:
    return f"ERROR {{ {' '.join(str(problem).splitlines())} }}\n"
