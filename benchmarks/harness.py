"""Timing and reporting, shared by the suites."""

import gc
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

SHARED = (Path(__file__).parents[2] / "shared").resolve()


@dataclass
class Timing:
    seconds: float
    result: Any


def timed(
    work: Callable[[Any], Any], fresh_input: Callable[[], Any] = lambda: None, rounds: int = 3
) -> Timing:
    """The best of a few runs. Each gets new input and keeps its output, as a user's run would."""
    best, result = float("inf"), None
    for _ in range(rounds):
        result, data = None, fresh_input()
        gc.collect()
        start = time.perf_counter()
        result = work(data)
        best = min(best, time.perf_counter() - start)
    return Timing(best, result)


def in_turns(jobs: list[Callable[[], Any]], rounds: int) -> list[float]:
    """Each job's best time. They take turns, so that a slow spell falls on all of them."""
    turns = [
        [timed(lambda job: job(), lambda j=j: j, 1).seconds for j in jobs] for _ in range(rounds)
    ]
    return list(map(min, zip(*turns)))


@dataclass
class Row:
    """One job, done by us and by a peer in the same run. ``items`` is usually tokens."""

    job: str
    peer: str = ""
    items: int | None = None
    seconds: float | None = None
    peer_seconds: float | None = None
    score: float | None = None
    peer_score: float | None = None

    HEADER: ClassVar[str] = (
        "| Job | Peer | Our score | Its score | Our speed | Its speed | Times faster |\n"
        + "|---" * 7
        + "|"
    )

    def __str__(self) -> str:
        scores = ["" if s is None else f"{s:.2f}" for s in (self.score, self.peer_score)]
        speeds = [self._speed(s) for s in (self.seconds, self.peer_seconds)]
        ratio = self.seconds and self.peer_seconds and f"{self.peer_seconds / self.seconds:.3g}"
        return "| " + " | ".join([self.job, self.peer, *scores, *speeds, ratio or ""]) + " |"

    def _speed(self, seconds: float | None) -> str:
        if seconds is None:
            return ""
        return f"{self.items / seconds:,.0f}/s" if self.items else f"{seconds:.2f} s"


def fresh(data: Any) -> Callable[[], Any]:
    """Copies of ``data`` made of new strings, which have no cached hashes, as from a file."""
    text = json.dumps(data)
    return lambda: [[x if isinstance(x, str) else tuple(x) for x in s] for s in json.loads(text)]
