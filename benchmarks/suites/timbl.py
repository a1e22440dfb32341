"""``nltk-mbsp timbl`` against TiMBL: whole commands, on CoNLL-2000 windows. TiMBL needs minutes."""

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

JOBS = {"IGTree": "-a1", "IB1": "-a0", "IB1 -mM -k5": "-mM -k5"}


class Run(NamedTuple):
    seconds: float
    testing: float
    accuracy: float
    megabytes: int
    output: bytes


def write_windows(path: Path, name: str) -> None:
    """Five words and five tags, and the chunk label of the middle token."""
    with path.open("w") as file:
        for sentence in conll2000.iob_sents(name):
            padded = [("_", "_")] * 2 + sentence + [("_", "_")] * 2
            for i, (_, _, label) in enumerate(sentence):
                window = (token[column] for column in (0, 1) for token in padded[i : i + 5])
                print(*window, label, file=file)


def measure(program: list[str], folder: Path, options: str) -> Run:
    files = ["-f", folder / "train", "-t", folder / "test", "-o", folder / "out"]
    # A child's own peak would include this process's memory, which it has until it starts.
    command = ["/usr/bin/time", "-f", "peak %M", *program, *files, *options.split()]
    start = time.perf_counter()
    report = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    seconds = time.perf_counter() - start
    testing, accuracy, peak = (
        float(re.findall(rf"{title}\s+([\d.]+)", report)[-1])
        for title in ("Seconds taken:", "overall accuracy:", "peak")
    )
    return Run(seconds, testing, 100 * accuracy, round(peak / 1024), (folder / "out").read_bytes())


def run() -> Iterator[Row]:
    ours = [sys.executable, "-m", "nltk_mbsp", "timbl"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in "train", "test":
            write_windows(folder / part, f"{part}.txt")
        for job, options in JOBS.items():
            one, two = (measure(ours, folder, f"{options} --clones={n}") for n in (1, 2))
            peer = measure(["timbl"], folder, options)
            if not one.output == two.output == peer.output:
                raise AssertionError(f"{job} does not give TiMBL's answers")
            yield Row(
                f"{job}, one thread, {one.megabytes} MB",
                f"timbl, {peer.megabytes} MB",
                seconds=one.seconds,
                peer_seconds=peer.seconds,
                score=one.accuracy,
                peer_score=peer.accuracy,
            )
            yield Row(f"{job}, two threads", "one thread", None, two.seconds, one.seconds)
            yield Row(f"{job}, two threads, testing", "one thread", None, two.testing, one.testing)
