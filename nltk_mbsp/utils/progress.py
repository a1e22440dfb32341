"""Progress bars, which show only on a terminal and only once work has lasted a second."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")


def progress(
    items: Iterable[Item], what: str, total: int | None = None, unit: str = "it"
) -> Iterable[Item]:
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, what, total, unit=unit, delay=1, leave=False)


@contextmanager
def counter(what: str, unit: str) -> Iterator[Callable[[int], object]]:
    """Gives a function that adds to a running count."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda count: None
        return
    from tqdm import tqdm

    with tqdm(desc=what, unit=unit, unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update
