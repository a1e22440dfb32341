"""A forked child never waits for a lock or a thread of its parent."""

import ast
import multiprocessing
import os
import signal
import threading
from pathlib import Path

import nltk
import pytest

import nltk_mbsp
from nltk_mbsp import ShallowParser
from nltk_mbsp.utils.parallel import ordered_map

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="the platform cannot fork"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning"),
]


def run_in_child(check):
    def run():
        signal.alarm(60)
        assert check()

    child = multiprocessing.get_context("fork").Process(target=run)
    child.start()
    child.join()
    return child.exitcode


class BlockingChunker(nltk.RegexpParser):
    """Blocks in the parent process until it is released."""

    def __init__(self):
        super().__init__("NP: {<NN.*>+}")
        self.entered, self.released, self.parent = threading.Event(), threading.Event(), os.getpid()

    def parse(self, tokens):
        if os.getpid() == self.parent:
            self.entered.set()
            self.released.wait()
        return super().parse(tokens)


@pytest.mark.parametrize(("stage", "attribute"), [("chunker", "chunks"), ("entities", "entities")])
def test_child_parses_while_parent_thread_is_inside_a_stage(stage, attribute):
    chunker = BlockingChunker()
    parser = ShallowParser(**{stage: chunker})

    def parse():
        return [x.string for x in getattr(parser.analyze("The cat slept.")[0], attribute)]

    thread = threading.Thread(target=parse)
    thread.start()
    try:
        assert chunker.entered.wait(60)
        assert run_in_child(lambda: parse() == ["cat"]) == 0
    finally:
        chunker.released.set()
        thread.join()


def test_child_resumes_a_threaded_iteration():
    results = ordered_map(abs, range(100), threads=2)
    assert next(results) == 0
    assert run_in_child(lambda: list(results) == list(range(1, 100))) == 0
    assert list(results) == list(range(1, 100))


def test_only_the_locks_module_creates_locks():
    unsafe = {"threading.Lock", "threading.RLock", "functools.cached_property"}
    modules = set()
    for path in Path(nltk_mbsp.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names = {f"{node.module}.{alias.name}" for alias in node.names}
            else:
                names = {ast.unparse(node)} if isinstance(node, ast.Attribute) else set()
            if names & unsafe:
                modules.add(path.name)
    assert modules == {"locks.py"}
