"""A TCP server in this process, with a thread for each connection."""

import contextlib
import io
import logging
import os
import socket
import socketserver
import threading
from collections.abc import Iterator
from typing import Any

from nltk_mbsp.timbl.serving.protocol import MAX_LINE_BYTES, Service, Session, error_line

LOOPBACK = "127.0.0.1"
MAX_CONNECTIONS = 500
IDLE_TIMEOUT_SECONDS = 60.0

_BUSY = b"Maximum connections exceeded.\ntry again later...\n"
_POLL_SECONDS = 0.05

log = logging.getLogger("nltk_mbsp.serve")


class Server:
    """Serves from ``start`` to ``stop``, or for a ``with`` block. Port 0 takes a free port.

    ``timeout`` closes a connection that is silent, or reads nothing, for that many seconds;
    None disables it. ``client_encoding`` is the encoding of requests and replies.
    """

    def __init__(
        self,
        service: Service,
        port: int = 0,
        host: str = LOOPBACK,
        *,
        max_connections: int = MAX_CONNECTIONS,
        timeout: float | None = IDLE_TIMEOUT_SECONDS,
        client_encoding: str = "utf-8",
    ) -> None:
        if not isinstance(service, Service):
            raise TypeError(f"expected a service, such as open_service() gives: {service!r:.80}")
        if not 0 <= port <= 65535:
            raise ValueError(f"the port must be from 0 to 65535, got {port}")
        if not host:  # to a socket, the empty host is every interface
            raise ValueError(f"the host is empty; name an address, such as {LOOPBACK}")
        if max_connections < 1:
            raise ValueError(f"allow 1 connection or more, not {max_connections}")
        if timeout is not None and not 0 < timeout < 1e9:
            raise ValueError(f"the timeout must be above 0 and below 1e9 seconds, got {timeout}")
        _check_client_encoding(client_encoding)
        self.service, self.host, self.port = service, host, port
        self.client_encoding = client_encoding
        self.max_connections, self.timeout = max_connections, timeout
        self._listener: _Listener | None = None

    @property
    def running(self) -> bool:
        return self._listener is not None

    def start(self) -> "Server":
        """Returns once clients can connect. ``port`` is then the port in use."""
        if self._listener is None:
            try:
                self._listener = listener = _Listener(self)
            except OSError as error:
                where = f"{self.host} port {self.port}"
                raise OSError(error.errno, f"cannot listen on {where}: {error.strerror}") from None
            self.port = listener.socket.getsockname()[1]
            threading.Thread(
                target=listener.serve_forever, args=[_POLL_SECONDS], daemon=True
            ).start()
        return self

    def stop(self) -> None:
        """Close the port and every connection, and wait for their threads."""
        listener, self._listener = self._listener, None
        if listener is not None:
            listener.close()

    def __enter__(self) -> "Server":
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


def _check_client_encoding(encoding: str) -> None:
    with contextlib.suppress(LookupError, UnicodeError):
        if "ERROR\n".encode(encoding) == b"ERROR\n":
            return
    raise ValueError(
        f"the client encoding must be ASCII-compatible, such as utf-8 or cp1252; got {encoding!r}"
    )


class _Listener(socketserver.ThreadingTCPServer):
    daemon_threads = True  # a server that nobody stops must not keep Python from exiting
    allow_reuse_address = os.name == "posix"  # on Windows it would allow two servers on a port
    request_queue_size = socket.SOMAXCONN

    def __init__(self, settings: Server) -> None:
        self.settings = settings
        self.connections: set[socket.socket] = set()
        self.changed = threading.Condition()
        self.address_family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        super().__init__((settings.host, settings.port), _Connection)

    def verify_request(self, request: Any, client_address: Any) -> bool:
        with self.changed:
            if len(self.connections) < self.settings.max_connections:
                self.connections.add(request)
                return True
        log.info("refused %s: too many connections", client_address[0])
        with contextlib.suppress(OSError):
            request.sendall(_BUSY)
        return False

    def shutdown_request(self, request: Any) -> None:
        with self.changed:
            self.connections.discard(request)
            super().shutdown_request(request)
            self.changed.notify_all()

    def close(self) -> None:
        self.shutdown()
        self.server_close()
        with self.changed:
            for connection in self.connections:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
            self.changed.wait_for(lambda: not self.connections)


class _Connection(socketserver.StreamRequestHandler):
    server: _Listener
    rfile: io.BufferedReader
    disable_nagle_algorithm = True

    def handle(self) -> None:
        settings, client = self.server.settings, self.client_address[:2]
        log.info("%s port %s connected", *client)
        with contextlib.suppress(OSError):  # the client left, or timed out
            self.connection.settimeout(settings.timeout)
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            session = settings.service.session()
            self._send_reply(settings.service.greeting())
            while not session.finished and (waiting := self.rfile.peek()):
                try:
                    replies = self._process_lines(session, self._lines(waiting))
                except ValueError as error:
                    replies = iter([error_line(error)])
                for reply in replies:
                    self._send_reply(reply)
        log.info("%s port %s left", *client)

    def _send_reply(self, reply: str) -> None:
        self.wfile.write(reply.encode(self.server.settings.client_encoding, "backslashreplace"))

    def _process_lines(self, session: Session, lines: list[bytes]) -> Iterator[str]:
        """Return the replies in order, with an error line for each undecodable request."""
        encoding = self.server.settings.client_encoding
        try:
            requests = [line.decode(encoding) for line in lines]
        except UnicodeDecodeError as error:
            if len(lines) == 1:
                message = (
                    f"the request is not {encoding} ({error.reason}); name its encoding with "
                    "the server's --client-encoding, such as cp1252"
                )
                return iter([error_line(message)])
            return (
                reply
                for line in lines
                if not session.finished
                for reply in self._process_lines(session, [line])
            )
        return session.replies(requests)

    def _lines(self, waiting: bytes) -> list[bytes]:
        """The whole lines that have come, or else the next one."""
        if whole := self.rfile.read(waiting.rfind(b"\n") + 1):
            return [line.strip() for line in whole[:-1].split(b"\n")]
        line = self.rfile.readline(MAX_LINE_BYTES + 1)
        if len(line) <= MAX_LINE_BYTES or line.endswith(b"\n"):
            return [line.strip()]
        while line and not line.endswith(b"\n"):
            line = self.rfile.readline(MAX_LINE_BYTES)
        raise ValueError(f"the line has more than {MAX_LINE_BYTES} bytes; send shorter lines")
