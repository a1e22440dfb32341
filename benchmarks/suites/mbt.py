"""``nltk-mbsp mbtg`` and ``mbt`` against MBT: whole commands, on CoNLL-2000. MBT needs minutes."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from nltk.corpus import conll2000

from benchmarks.harness import Row

# The tag of each token, and the generator's flags. MBSP's tag joins part of speech and chunk.
JOBS = {
    "defaults": ("{1}", []),
    "MBSP's settings": (
        "{1}/{2}",
        ["-pddwfWawa", "-PchnppddwFawasss", "-O+vS -mS -L1 -dIL K: -k7 U: -k9"],
    ),
}


class Run(NamedTuple):
    seconds: float
    megabytes: int
    report: str

    @property
    def accuracy(self) -> float:
        return float(re.findall(r"correct from \d+ \(([\d.]+)", self.report)[0])


def write_tagged(path: Path, name: str, tag: str) -> None:
    with path.open("w") as file:
        for sentence in conll2000.iob_sents(name):
            lines = (f"{token[0]} {tag.format(*token)}" for token in sentence)
            print(*lines, "<utt>", sep="\n", file=file)


def measure(*command: object) -> Run:
    """The best of three runs, unless one takes long."""
    first = measure_once(*command)
    return min([first, *(measure_once(*command) for _ in range(2 * (first.seconds < 20)))])


def measure_once(*command: object) -> Run:
    start = time.perf_counter()
    report = subprocess.check_output(
        ["/usr/bin/time", "-f", "peak %M", *map(str, command)], stderr=subprocess.STDOUT, text=True
    )
    seconds = time.perf_counter() - start
    return Run(seconds, round(int(report.split()[-1]) / 1024), report)


def compare(folder: Path, job: str, flags: list[str]) -> Iterator[Row]:
    ours = [sys.executable, "-m", "nltk_mbsp"]
    train = ["mbtg", "-T", folder / "train", "-s", folder / "settings", *flags]
    test = ["mbt", "-T", folder / "test", "-s", folder / "settings", "-o"]
    peer = measure(*train), measure(*test, folder / "theirs")
    made = measure(*ours, *train, "--overwrite")
    one, two = (measure(*ours, *test, folder / "ours", f"--clones={n}") for n in (1, 2))
    # With -dIL, MBT's answers depend on where its first tie falls.
    if not flags and (folder / "ours").read_bytes() != (folder / "theirs").read_bytes():
        raise AssertionError(f"{job} does not give MBT's tags")
    for name, mine, theirs in ("mbtg", made, peer[0]), ("mbt", one, peer[1]):
        titles = f"{name}, {job}, {mine.megabytes} MB", f"{name}, {theirs.megabytes} MB"
        yield Row(*titles, None, mine.seconds, theirs.seconds)
    seconds = made.seconds + one.seconds, peer[0].seconds + peer[1].seconds
    yield Row(f"mbtg and mbt, {job}", "MBT", None, *seconds, one.accuracy, peer[1].accuracy)
    yield Row(f"mbt, {job}, two threads", "one thread", None, two.seconds, one.seconds)


def run() -> Iterator[Row]:
    for job, (tag, flags) in JOBS.items():
        with tempfile.TemporaryDirectory() as name:
            for part in "train", "test":
                write_tagged(Path(name, part), f"{part}.txt", tag)
            yield from compare(Path(name), job, flags)
