"""Time and peak memory of whole commands on large and hostile inputs. Linux only."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nltk.corpus import conll2000

from benchmarks.data import novel_text
from benchmarks.harness import Row
from nltk_mbsp import Tokenizer

_MB = 1_000_000


def run():
    prose, rng = novel_text(_MB), random.Random(0)
    texts = {
        "10 MB of novels": lambda: prose * 10,
        "100 MB of novels": lambda: prose * 100,
        "10 MB of words that never repeat": lambda: rng.randbytes(45 * _MB // 10).hex(" ", 4),
        "10 MB with no sentence end": lambda: "the owl ate mice in May and " * (10 * _MB // 28),
        "10 MB with no space": lambda: "a" * 10 * _MB,
        **{f"10 MB of only {mark}": lambda mark=mark: mark * 10 * _MB for mark in '".<'},
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, text in texts.items():
            path.write_text(text(), "utf-8")
            yield _measured(f"parse {name}", "parse", path)
        sentences = list(conll2000.iob_sents("train.txt"))
        for times in (1, 10):
            path.write_text("".join(_copy(sentences, number, rng) for number in range(times)))
            name = f"train a chunker on {times} × CoNLL-2000"
            yield _measured(name, "train", "chunker", path, "-o", Path(folder, "model"))
    start = time.perf_counter()
    tokens = sum(len(batch.words) for batch in Tokenizer().segment_stream([prose] * 10))
    yield Row("tokenise alone, as a cluster's client does", "", tokens, time.perf_counter() - start)


def _copy(sentences, number, rng):
    """A copy with new spellings for a tenth of its words, so that the vocabulary grows too."""
    return "".join(
        "".join(f"{w}{number * 'x' * (rng.random() < 0.1)} {t} {c}\n" for w, t, c in s) + "\n"
        for s in sentences
    )


def _measured(name, *arguments):
    """The peak is read while the child lives: ``ru_maxrss`` would count this process's too."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "nltk_mbsp", *map(os.fspath, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak, *(int(x.split()[1]) for x in status.splitlines() if "VmHWM" in x)])
            time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"{name} failed")
    return Row(f"{name}: peak {peak // 1000} MB", seconds=time.perf_counter() - start)
