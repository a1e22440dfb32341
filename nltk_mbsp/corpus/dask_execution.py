"""An ordered map on a Dask cluster. Workers need the package, but no shared files."""

import importlib
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import Any

_TASKS_PER_THREAD = 3
_LARGEST_SENT = 100_000  # bytes
_WORKER_TIMEOUT_SECONDS = 10


def cluster_map(work: Callable[[Any], Any], items: Iterable[Any], scheduler: Any) -> Iterator[Any]:
    """``scheduler`` is an address or a ``distributed.Client``."""
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise ValueError("a scheduler needs Dask; install nltk_mbsp with its dask extra") from None
    with ExitStack() as stack:
        client: Any = scheduler
        if isinstance(scheduler, str):
            try:  # a client takes minutes to give up on an address that cannot be right
                distributed.comm.get_address_host_port(scheduler)
            except ValueError as error:
                raise ValueError(
                    f"the scheduler's address should be as in tcp://HOST:8786, not {scheduler!r}"
                    f" ({error})"
                ) from None
            client = stack.enter_context(distributed.Client(scheduler, set_as_default=False))
        # A task that needs another's result tends to stay on that worker, so only large work is
        # shared that way. Unlike scattered data, a result can be made again if its worker dies.
        shared = _Sealed(work)
        if len(pickle.dumps(work)) > _LARGEST_SENT:
            shared = client.submit(_Sealed, work, pure=False)
        pending: deque[Any] = deque()
        window = 0
        for number, item in enumerate(items):
            if number % 16 == 0:
                window = _TASKS_PER_THREAD * max(1, sum(client.nthreads().values()))
            pending.append(client.submit(_apply, shared, _Sealed(item), pure=False))
            while len(pending) > window:
                yield _wait_for_result(pending.popleft(), client, distributed.TimeoutError)
        while pending:
            yield _wait_for_result(pending.popleft(), client, distributed.TimeoutError)


def _wait_for_result(future: Any, client: Any, timeout_error: type[Exception]) -> Any:
    """Return the result of ``future``, with a warning if the cluster has no worker for it."""
    while True:
        with suppress(timeout_error):
            future.exception(timeout=_WORKER_TIMEOUT_SECONDS)
            break
        if not client.nthreads():
            address = client.scheduler.address
            warnings.warn(
                f"the scheduler at {address} has no workers; waiting for one "
                f"(start it with: dask worker {address})",
                stacklevel=2,
            )
            break
    return future.result()


class _Sealed:
    """Keeps Dask from searching an argument for its own keys, word by word."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _apply(work: _Sealed, item: _Sealed) -> Any:
    return work.content(item.content)
