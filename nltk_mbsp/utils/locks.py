"""Locking that is safe across ``os.fork``.

A forked child has only the forking thread, so a lock that another thread held would never be
released there. All of the package's locks come from this module.
"""

import os
import threading
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Generic, TypeVar, overload

_Value = TypeVar("_Value")

_locks: "weakref.WeakSet[ForkSafeLock]" = weakref.WeakSet()


class ForkSafeLock:
    """A reentrant lock that is unlocked in a forked child. Use ``with lock.hold():``."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        _locks.add(self)

    def hold(self) -> AbstractContextManager[bool]:
        """Return a context manager that holds the lock."""
        return self._lock


def _reset_locks() -> None:
    for lock in _locks:
        lock._lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reset_locks)


class cached_property(Generic[_Value]):
    """``functools.cached_property`` without the class-wide lock that it has before Python 3.12.

    Two threads may both compute the value. Both get the one that is stored first.
    """

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    @overload
    def __get__(self, instance: None, owner: type) -> "cached_property[_Value]": ...

    @overload
    def __get__(self, instance: object, owner: type | None = None) -> _Value: ...

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if instance is None:
            return self
        return vars(instance).setdefault(self._compute.__name__, self._compute(instance))
