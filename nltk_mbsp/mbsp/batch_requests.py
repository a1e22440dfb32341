"""Many requests over a few connections."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event
from typing import TYPE_CHECKING, Any

from nltk_mbsp.mbsp import config
from nltk_mbsp.mbsp.errors import ClientTimeoutError, ServerBusyError, ServerConnectionError

if TYPE_CHECKING:
    from nltk_mbsp.mbsp.client import Client

Definition = tuple[Callable[..., "Client"], str, int, str | None, bool, dict[str, Any]]

_CONNECTIONS = 4
_RETRY_SECONDS = 0.1


def define(
    client: Callable[..., "Client"],
    host: str = config.LOCALHOST,
    port: int = 6060,
    name: str | None = None,
    log: bool = False,
    **options: Any,
) -> Definition:
    """What ``batch`` needs to make clients. ``options``, such as ``verbosity``, go to each."""
    return client, host, port, name, log, options


def batch(
    instances: Iterable[str], client: Definition, timeout: float | None = None, retries: int = 1
) -> list[Any]:
    """Every answer, in order, or else an error.

    A request that times out or loses its connection is sent again, up to ``retries`` times.
    """
    if isinstance(instances, str) or not isinstance(client, tuple):
        raise TypeError("batch takes a list of requests and a definition, such as define(Mbt)")
    if retries < 0:
        raise ValueError(f"retries must be 0 or more, not {retries}")
    requests = list(instances)
    answers: dict[int, Any] = {}
    failed = Event()

    def work(places: Iterable[int]) -> None:
        with _Sender(client, timeout, retries) as sender:
            for place in places:
                if not failed.is_set():
                    answers[place] = sender.send(requests[place])

    def share(first: int) -> None:
        try:
            work(range(first, len(requests), _CONNECTIONS))
        except ServerBusyError:
            pass  # A server may allow fewer connections, so these requests wait for a single one.
        except BaseException:
            failed.set()
            raise

    if config.threading:
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            try:
                list(pool.map(share, range(_CONNECTIONS)))
            except BaseException:
                failed.set()
                raise
    work(place for place in range(len(requests)) if place not in answers)
    return [answers[place] for place in range(len(requests))]


class _Sender(ExitStack):
    """A client that connects when it is first needed, and again after a failure."""

    def __init__(self, definition: Definition, timeout: float | None, retries: int) -> None:
        super().__init__()
        self._definition, self._timeout, self._retries = definition, timeout, retries
        self._client: Client | None = None

    def send(self, request: str) -> Any:
        for _ in range(self._retries):
            with suppress(ServerConnectionError, ClientTimeoutError):
                return self._attempt(request)
            time.sleep(_RETRY_SECONDS)
        return self._attempt(request)

    def _attempt(self, request: str) -> Any:
        if self._client is None:
            kind, host, port, name, log, options = self._definition
            made = kind(host=host, port=port, name=name, log=log, **options)
            self._client = self.enter_context(made)
        self._client.connect()
        return self._client.send(request, self._timeout)
