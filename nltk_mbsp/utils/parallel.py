"""Batches, and the threads that work on them."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# A lazy ``map`` that keeps its order, on threads or on a cluster.
Run = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

_MOST_PASSED = 1000


def check_threads(threads: int | None) -> int | None:
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise ValueError(f"threads must be 1 or more, or None for every core; got {threads!r}")
    return threads


def thread_count(threads: int | None) -> int:
    """``None`` means every core, but one in a worker process, whose siblings use the others."""
    if threads is not None:
        return threads
    # A worker has imported it already, and other programs need not wait for it.
    if "multiprocessing" in sys.modules and sys.modules["multiprocessing"].parent_process():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def spans_of(ends: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The start and stop of each sentence of a flat batch."""
    return zip([0, *ends], ends)


def weighed_batches(
    items: Iterable[Item], weight: Callable[[Item], int], enough: int, most: int = 0
) -> Iterator[list[Item]]:
    """``enough`` grows towards ``most``, but only to a quarter of the weight that came before."""
    batch, total, before = [], 0, 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= enough:
            yield batch
            batch, total, before = [], 0, before + total
            enough = max(enough, min(before // 4, most))
    if batch:
        yield batch


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int | None
) -> Iterator[Result]:
    """A lazy ``map`` on threads, which reads only a few items ahead.

    The threads last for one call. A forked child that resumes the iteration has none of them, so
    it does the remaining work itself.
    """
    remaining = iter(items)
    count = thread_count(threads)
    first = list(islice(remaining, 2)) if count > 1 else []
    if len(first) < 2:
        yield from map(work, chain(first, remaining))
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pending: deque[tuple[Item, Future[Result]]] = deque()
    pool, process_id = ThreadPoolExecutor(count, "nltk_mbsp"), os.getpid()
    remaining = chain(first, remaining)
    try:
        while os.getpid() == process_id:
            for item in islice(remaining, 2 * count + 1 - len(pending)):
                pending.append((item, pool.submit(work, item)))
            if not pending:
                return
            yield pending.popleft()[1].result()
        yield from map(work, chain((item for item, _ in pending), remaining))
    finally:
        if os.getpid() == process_id:
            pool.shutdown(wait=False, cancel_futures=True)


def map_among(
    work: Callable[[list[Item]], list[Any]],
    stream: Iterable[Any],
    kind: type[Item],
    run: Run,
    weight: Callable[[Item], int],
    enough: int,
    most: int = 0,
) -> Iterator[Any]:
    """The stream, with each item of one ``kind`` replaced by its result.

    ``work`` gets those items in lists that weigh ``enough``. The others stay here, in their places.
    """
    waiting: deque[list[Any]] = deque()

    def share(item: Any) -> int:
        return weight(item) if isinstance(item, kind) else enough // _MOST_PASSED + 1

    def tasks() -> Iterator[list[Item]]:
        for group in weighed_batches(stream, share, enough, most):
            waiting.append([_WORKED if isinstance(item, kind) else item for item in group])
            yield [item for item in group if isinstance(item, kind)]

    for results in map(iter, run(work, tasks())):
        yield from (next(results) if item is _WORKED else item for item in waiting.popleft())


_WORKED = object()
