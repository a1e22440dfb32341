"""``nltk-mbsp serve`` against timblserver and mbtserver, and against parsing in this process.

Debian's servers listen on every interface, so they run in a network namespace. Where none can be
made, their rows say so. The bases are of CoNLL-2000's training file, and the requests of its test.
"""

import shutil
import socket
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from nltk.corpus import conll2000

from benchmarks.data import novel_sentences
from benchmarks.harness import Row, in_turns
from benchmarks.suites.mbt import write_tagged
from benchmarks.suites.timbl import write_windows
from nltk_mbsp import ShallowParser, mbsp
from nltk_mbsp.timbl.serving import ServerProcess
from tests.namespace import Namespace

_PEER_PORT = 7000
_ROUNDS = 3
# TiMBL's flags, and how many instances to send.
_BASES = {"IGTree": ("-a1", 20_000), "IB1": ("-a0", 500)}


def one_at_a_time(connection, replies, lines):
    answers = []
    for line in lines:
        connection.sendall(line)
        answers.append(replies.readline())
    return answers


def streamed(connection, replies, lines):
    """The requests go out without waiting for the answers."""
    sender = threading.Thread(target=connection.sendall, args=[b"".join(lines)])
    sender.start()
    answers = [replies.readline() for _ in lines]
    sender.join()
    return answers


def greeted(stack, connection):
    stack.enter_context(connection).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    replies = stack.enter_context(connection.makefile("rb"))
    replies.readline()
    return connection, replies


def connect_ours(stack, arguments):
    server = stack.enter_context(ServerProcess(arguments))
    return greeted(stack, socket.create_connection((server.host, server.port), 60))


def connect_peer(stack, program, arguments):
    if not shutil.which(program):
        raise OSError("it is not installed")
    network = stack.enter_context(Namespace())
    network.serve([program, *arguments, "-S", _PEER_PORT, "--daemonize=no"], _PEER_PORT)
    return greeted(stack, network.connect(_PEER_PORT, 60))


def against(program, job, arguments, lines, items) -> Iterator[Row]:
    with ExitStack() as stack:
        clients = [connect_ours(stack, arguments)]
        try:
            clients.append(connect_peer(stack, program, arguments))
        except OSError as error:
            program += f" is skipped: {' '.join(str(error).split())}"
        if len({tuple(streamed(*client, lines)) for client in clients}) > 1:
            raise AssertionError(f"{job} does not give {program}'s answers")
        for way, ask in ("a request at a time", one_at_a_time), ("a stream", streamed):
            jobs = [partial(ask, *client, lines) for client in clients]
            yield Row(f"{job}, {way}", program, items, *in_turns(jobs, _ROUNDS))


def classifiers(folder) -> Iterator[Row]:
    for part in "train", "test":
        write_windows(folder / part, f"{part}.txt")
    lines = [b"c " + line for line in (folder / "test").read_bytes().splitlines(keepends=True)]
    for name, (flag, count) in _BASES.items():
        arguments = ["-f", folder / "train", flag]
        yield from against("timblserver", f"{name} instances", arguments, lines[:count], count)


def taggers(folder) -> Iterator[Row]:
    if not shutil.which("mbtg"):
        yield Row("MBT tagger", "mbtserver is skipped: mbtg is not installed")
        return
    write_tagged(folder / "tagged", "train.txt", "{1}")
    train = ["mbtg", "-T", folder / "tagged", "-s", folder / "settings"]
    subprocess.run(train, capture_output=True, check=True)
    sentences = list(conll2000.sents("test.txt"))[:1000]
    arguments, tokens = ["-s", folder / "settings"], sum(map(len, sentences))
    yield from against("mbtserver", "MBT tagger", arguments, _lines(sentences), tokens)


def stages() -> Iterator[Row]:
    """MBSP's chunk server: the bundled tagger and chunker."""
    sentences = novel_sentences(50_000)
    lines, tokens = _lines(sentences), sum(map(len, sentences))
    parser = ShallowParser(threads=1, lemmatizer=None, relations=None, attacher=None)

    def singly():
        return [parser.analyze_sents([sentence]).to_string() for sentence in sentences]

    with ExitStack() as stack:
        client = connect_ours(stack, [])
        manuals = stack.enter_context(mbsp.Mbt(*client[0].getpeername()))
        rivals = {
            "a request at a time": (partial(one_at_a_time, *client, lines), singly),
            "through MBSP.Mbt": (lambda: [manuals.send(line) for line in lines], singly),
            "a stream": (
                partial(streamed, *client, lines),
                lambda: parser.analyze_sents(sentences).to_string(),
            ),
        }
        for way, jobs in rivals.items():
            job = f"Bundled tagger and chunker, {way}"
            yield Row(job, "the same in this process", tokens, *in_turns(jobs, _ROUNDS))


def _lines(sentences):
    return [f"{' '.join(sentence)}\n".encode() for sentence in sentences]


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        yield from classifiers(Path(name))
        yield from taggers(Path(name))
    yield from stages()
