"""Clients for ``nltk-mbsp serve``, timblserver and mbtserver."""

import re
import unicodedata
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from nltk_mbsp.mbsp import config
from nltk_mbsp.mbsp.batch_requests import batch as batch
from nltk_mbsp.mbsp.batch_requests import define as define
from nltk_mbsp.mbsp.config import LOCALHOST
from nltk_mbsp.mbsp.connection import Connection
from nltk_mbsp.mbsp.errors import BROKEN_PIPE as BROKEN_PIPE
from nltk_mbsp.mbsp.errors import CONNECTION_REFUSED as CONNECTION_REFUSED
from nltk_mbsp.mbsp.errors import CONNECTION_RESET_BY_PEER as CONNECTION_RESET_BY_PEER
from nltk_mbsp.mbsp.errors import ClientDisconnectedError as ClientDisconnectedError
from nltk_mbsp.mbsp.errors import ClientError as ClientError
from nltk_mbsp.mbsp.errors import ClientTimeoutError as ClientTimeoutError
from nltk_mbsp.mbsp.errors import ServerConnectionError as ServerConnectionError
from nltk_mbsp.mbsp.tokenizer import decoded
from nltk_mbsp.utils.locks import ForkSafeLock

LOG_LENGTH = 1000

log: defaultdict[str, OrderedDict[str, str]] = defaultdict(OrderedDict)
_logging = ForkSafeLock()


def record(name: str, request: str, response: str) -> None:
    with _logging.hold():
        entries = log[name]
        entries[request] = response
        entries.move_to_end(request)
        if len(entries) > LOG_LENGTH:
            entries.popitem(last=False)


class Client:
    """Connects at once. ``request`` and ``response`` format what is sent and what comes back."""

    def __init__(
        self,
        host: str = LOCALHOST,
        port: int = 6060,
        name: str | None = None,
        log: bool = False,
        request: Callable[[str], str] = lambda v: v.strip() + "\n",
        response: Callable[[str], Any] = lambda v: v,
    ) -> None:
        self.host, self.port, self.name, self.log = host, port, name, log
        self.request, self.response = request, response
        self._connection: Connection | None = None
        self._turn = ForkSafeLock()
        self.connect()

    @property
    def connected(self) -> bool:
        return self._connection is not None

    def connect(self) -> None:
        self._connection = self._connection or Connection(self.host, self.port)

    def disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def send(self, request: str | bytes, timeout: float | None = None) -> Any:
        """The server's answer. A request of several lines gets the answer to each."""
        return self.response(self._exchange(decoded(request), timeout))

    def _exchange(self, request: str, timeout: float | None) -> str:
        lines = self.request(request).encode(config.encoding).removesuffix(b"\n").split(b"\n")
        if not all(map(bytes.strip, lines)):
            # It would crash timblserver, and make mbtserver hang up.
            raise ValueError(f"a request cannot be or hold an empty line, got {request!r:.60}")
        with self._turn.hold():
            if self._connection is None:
                raise ClientDisconnectedError(
                    f"not connected to {self.host}:{self.port}; call connect() first"
                )
            try:
                answer = self._connection.ask(lines, timeout)
            except BaseException:
                self.disconnect()  # A late answer must not pass for the next request's.
                raise
        if self.log or config.log:
            record(self.name or f"{self.host}:{self.port}", str(request), answer)
        return answer

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *error: object) -> None:
        self.disconnect()


def _distribution(text: str) -> dict[str, float]:
    parts = text.split()  # not on commas, since a comma can be a class
    return {label: float(votes.rstrip(",")) for label, votes in zip(parts[::2], parts[1::2])}


_DETAILS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "db": (r" DISTRIBUTION \{ ((?:\S+ \S+, )*\S+ \S+ |)\}", _distribution),
    "di": (r" DISTANCE \{(\S+)\}", float),
    "md": (r" MATCH_DEPTH \{(\d+)\S*\}", int),
    "cf": (r" CONFIDENCE \{(\S+)\}", float),
    "n": (r"(?s) NEIGHBORS\n(.*)ENDNEIGHBORS", str.splitlines),
}


class Timbl(Client):
    """``send`` gives an instance's class, or with ``verbosity`` a list of it and those details."""

    def __init__(
        self,
        host: str = LOCALHOST,
        port: int = 6060,
        name: str | None = None,
        log: bool = False,
        verbosity: Iterable[str] = (),
    ) -> None:
        self.verbosity = list(verbosity)
        if isinstance(verbosity, str) or not set(self.verbosity) <= set(_DETAILS):
            raise ValueError(f"verbosity is a list from {list(_DETAILS)}, not {verbosity!r}")
        super().__init__(host, port, name, log, self._classify, self._verdict)

    @staticmethod
    def _classify(instance: str) -> str:
        instance = instance.strip()
        if not instance or "\n" in instance:
            raise ValueError(f"an instance is one line, not {instance!r:.60}; batch() sends many")
        if not instance.endswith((" ?", ",?", "\t?")):
            return f"c {instance} ?\n"
        return f"{instance}\n" if instance.startswith("c ") else f"c {instance}\n"

    def _verdict(self, answer: str) -> Any:
        if not (category := re.match(r"CATEGORY \{(.*?)\}(?= [A-Z_]+[ \n]|\s*$)", answer)):
            raise ClientError(f"{self.host}:{self.port} gave no class but {answer.strip()!r:.300}")
        found = [category[1]]
        for option in self.verbosity:
            pattern, convert = _DETAILS[option]
            if not (detail := re.search(pattern, answer)):
                raise ClientError(
                    f"the answer {answer.strip()!r:.200} lacks the verbosity {option!r};"
                    f" start the server with +v{option}"
                )
            found.append(convert(detail[1]))
        return found if self.verbosity else found[0]


class Mbt(Client):
    """``send`` tags a sentence a line, and gives ``word/tag`` tokens."""

    def __init__(
        self, host: str = LOCALHOST, port: int = 6060, name: str | None = None, log: bool = False
    ) -> None:
        super().__init__(host, port, name, log)

    def send(self, request: str | bytes, timeout: float | None = None) -> Any:
        lines = [re.findall(r"[^ \t\r]+", line) for line in str.split(decoded(request), "\n")]
        sentences = [words[:-1] if words[-1:] == ["<utt>"] else words for words in lines]
        if any("<utt>" in words for words in sentences):
            raise ValueError("mbtserver drops the words after <utt>; send a sentence a line")
        text = "\n".join(" ".join(words) for words in sentences if words)
        answers = iter(self._exchange(text, timeout).split("\n") if text else ())
        tagged = [self._tagged(words, next(answers)) if words else "" for words in sentences]
        return self.response("\n".join(tagged).strip("\n"))

    def _tagged(self, words: list[str], answer: str) -> str:
        *tokens, end = answer.strip(" \r").split(" ")
        if end != "<utt>" or len(tokens) != len(words):
            raise ClientError(f"{self.host}:{self.port} did not tag each word: {answer!r:.300}")
        return " ".join(map(_remove_unknown_marker, words, tokens))


def _remove_unknown_marker(word: str, token: str) -> str:
    """Return ``word/tag`` for the server's ``word//tag``, where the word may be in NFC."""
    for echoed_word in word, unicodedata.normalize("NFC", word):
        for separator in "//", "/":
            if token.startswith(echoed_word + separator):
                return f"{word}/{token.removeprefix(echoed_word + separator)}"
    return token
