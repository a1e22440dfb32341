"""What clients and servers raise. All are kinds of ``OSError``."""

import errno

CONNECTION_RESET_BY_PEER = errno.ECONNRESET
CONNECTION_REFUSED = errno.ECONNREFUSED
BROKEN_PIPE = errno.EPIPE


class ClientError(OSError):
    """A request got no usable answer."""


class ClientDisconnectedError(ClientError):
    """``send`` was called with no connection."""


class ClientTimeoutError(ClientError, TimeoutError):
    """The answer did not come in time."""


class ServerError(OSError):
    """A server could not start, stop or be reached."""


class ServerTimeoutError(ServerError, TimeoutError):
    """A server did not start in time."""


class ServerConnectionError(ServerError, ConnectionError):
    """The connection was refused or lost. ``code`` is the system's error number, if it gave one."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class ServerBusyError(ServerConnectionError):
    """The server has all the connections that it allows."""
