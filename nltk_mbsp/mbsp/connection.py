"""One conversation with a TiMBL or MBT server: a line out, an answer back."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager

from nltk_mbsp.mbsp import config
from nltk_mbsp.mbsp.errors import (
    CONNECTION_REFUSED,
    CONNECTION_RESET_BY_PEER,
    ClientError,
    ClientTimeoutError,
    ServerBusyError,
    ServerConnectionError,
)

CONNECT_SECONDS = 10
LONGEST_LINE = 1 << 26

_BASE_SELECTED = ("selected base: ", "base set to ")
_SET_COMMANDS = (b"s", b"se", b"set")


def check_port(port: int) -> int:
    if not isinstance(port, int) or not 0 < port < 65536:
        raise ValueError(f"a port is a number from 1 to 65535, not {port!r}")
    return port


class Connection:
    """Reconnects after the server's idle timeout, and restores the selected base and options."""

    def __init__(self, host: str, port: int) -> None:
        self._address, self._endpoint = f"{host}:{port}", (host, check_port(port))
        self._deadline: float | None = None
        self._state_requests: list[bytes] = []  # the successful `base` and `set` requests
        self._open_socket()

    def _open_socket(self) -> None:
        self._received, self._greeted, self._owner_pid = bytearray(), False, os.getpid()
        try:
            self._socket = socket.create_connection(self._endpoint, CONNECT_SECONDS)
        except OSError as error:
            raise ServerConnectionError(
                f"cannot connect to {self._address}: {error.strerror or error}; start a server"
                " there with Server(...).start(), `nltk-mbsp start` or `nltk-mbsp serve`",
                error.errno,
            ) from None

    def close(self) -> None:
        self._socket.close()

    def ask(self, lines: list[bytes], timeout: float | None) -> str:
        """The answers to these lines. ``timeout`` is for all of them together."""
        self._deadline = None if timeout is None else time.monotonic() + timeout
        if self._owner_pid != os.getpid():  # a forked child must not read its parent's replies
            self._reconnect()
        return "".join(map(self._send_with_retry, lines))

    def _send_with_retry(self, request: bytes) -> str:
        """Send ``request``, on a new connection if the server has closed this one."""
        try:
            reply = self._answer(request)
        except ServerBusyError:
            raise
        except ServerConnectionError as lost_error:
            try:
                self._reconnect()
            except ServerConnectionError as error:
                # If the server has ended, its clients expect the code of the lost connection.
                raise (lost_error if error.code == CONNECTION_REFUSED else error) from None
            reply = self._answer(request)
        if reply.startswith(_BASE_SELECTED):
            self._state_requests = [request]
        elif reply == "OK\n" and _is_set_request(request):
            self._state_requests.append(request)
        return reply

    def _reconnect(self) -> None:
        self.close()
        self._open_socket()
        for request in self._state_requests:
            if not (reply := self._answer(request)).startswith(("OK\n", *_BASE_SELECTED)):
                raise ClientError(
                    f"after reconnecting, {self._address} rejected {request!r:.80}: {reply!r:.200}"
                )

    def _answer(self, request: bytes) -> str:
        is_first, self._greeted = not self._greeted, True
        if is_first and self._line().startswith(("Maximum connections", "try again later")):
            raise ServerBusyError(f"{self._address} has too many connections; try again later")
        with self._waiting():
            self._socket.sendall(request + b"\n")
        lines = [self._line()]
        if is_first and lines[0].startswith("available bases:"):
            lines = [self._line()]
        while not _is_whole(request, lines[0], lines[-1]):
            lines.append(self._line())
        return "".join(lines)

    def _line(self) -> str:
        searched = 0
        while not (end := self._received.find(b"\n", searched) + 1):
            searched = len(self._received)
            if searched > LONGEST_LINE:
                raise ClientError(f"{self._address} sent a line of over {LONGEST_LINE:,} bytes")
            with self._waiting():
                if not (more := self._socket.recv(1 << 16)):
                    raise ConnectionResetError(CONNECTION_RESET_BY_PEER, "the server closed it")
            self._received += more
        line = self._received[:end]
        del self._received[:end]
        try:
            return line.decode(config.encoding)
        except UnicodeError as error:
            raise ClientError(f"{self._address}: {error}; set config.encoding") from None

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        try:
            left = None if self._deadline is None else self._deadline - time.monotonic()
            if left is not None and left <= 0:
                raise TimeoutError
            self._socket.settimeout(left)
            yield
        except TimeoutError:
            raise ClientTimeoutError(f"{self._address} did not answer in time") from None
        except OSError as error:
            message = f"lost the connection to {self._address}: {error.strerror}"
            raise ServerConnectionError(message, error.errno) from None


def _is_set_request(request: bytes) -> bool:
    return request.split()[0].lower() in _SET_COMMANDS


def _is_whole(request: bytes, first: str, last: str) -> bool:
    """Some of TiMBL's answers take several lines."""
    if first.startswith("CATEGORY {") and first.endswith(" NEIGHBORS\n"):
        return last == "ENDNEIGHBORS\n"
    if first == "STATUS\n":
        return last == "ENDSTATUS\n"
    if not first.startswith("ERROR {"):
        return True
    if _is_set_request(request):
        return last.startswith("ERROR { set options failed")
    return last.rstrip().endswith("}")
