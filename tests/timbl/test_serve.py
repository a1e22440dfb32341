import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest
from click.testing import CliRunner

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger
from nltk_mbsp.classify import MemoryBasedClassifier
from nltk_mbsp.cli import main
from nltk_mbsp.entities import EntityChunker
from nltk_mbsp.learn import IB1
from nltk_mbsp.lemma import MemoryBasedLemmatizer
from nltk_mbsp.pp_attach import PPAttacher
from nltk_mbsp.timbl.mbt.tagger import MBTTagger
from nltk_mbsp.timbl.serving import Server, ServerProcess, open_service
from nltk_mbsp.timbl.serving.config import Config
from nltk_mbsp.timbl.serving.protocol import MAX_LINE_BYTES
from nltk_mbsp.timbl.serving.server import IDLE_TIMEOUT_SECONDS, MAX_CONNECTIONS
from tests.namespace import Namespace

PORTS = count(7000)
OWLS = b"The owl hunts ."
OWLS_PARSED = b"The/DT/I-NP owl/NN/I-NP hunts/VBZ/I-VP ././O <utt>\n"


class Client:
    def __init__(self, connection):
        self.connection, self.file = connection, connection.makefile("rb")
        self.greeting = self.file.readline()

    def ask(self, line):
        self.connection.sendall(line + b"\n")
        return self.file.readline()

    def close(self):
        self.file.close()
        self.connection.close()


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def make(server):
            client = Client(socket.create_connection((server.host, server.port), 30))
            stack.callback(client.close)
            return client

        yield make


@pytest.fixture(scope="module")
def english():
    with Server(open_service()) as server:
        yield server


def test_bundled_tagger_and_chunker(english, connect):
    client = connect(english)
    assert (english.host, client.greeting) == ("127.0.0.1", b"Welcome to the Mbt server.\n")
    assert client.ask(OWLS) == client.ask(OWLS + b" <utt>\r") == OWLS_PARSED
    assert client.ask(OWLS + b" <utt> " + OWLS) == OWLS_PARSED[:-1] + b" " + OWLS_PARSED
    assert b"him/PRP/I-NP the/DT/B-NP" in client.ask(b"She gave him the book .")


def test_bad_lines_harm_no_connection(english, connect):
    bystander, client = connect(english), connect(english)
    assert b"--client-encoding" in client.ask(b"caf\xe9 \x00 \xff\xfe\n" + OWLS)
    assert client.file.readline() == OWLS_PARSED
    assert b"more than" in client.ask(b"owl " * MAX_LINE_BYTES)
    assert client.ask(b"x" * MAX_LINE_BYTES).endswith(b" <utt>\n")
    assert client.ask(OWLS) == OWLS_PARSED
    assert client.ask(b"") == b""
    assert bystander.ask(OWLS) == OWLS_PARSED


def test_slow_clients_delay_no_other(english, connect):
    slow, deaf, gone = connect(english), connect(english), connect(english)
    slow.connection.sendall(OWLS[:5])
    deaf.connection.settimeout(0.2)
    with pytest.raises(TimeoutError):  # it reads nothing, so the server stops reading from it
        while True:
            deaf.connection.sendall(b"x" * 50_000 + b"\n")
    gone.connection.sendall((OWLS + b"\n") * 100)
    gone.close()
    assert connect(english).ask(OWLS) == slow.ask(OWLS[5:]) == OWLS_PARSED


def test_200_clients_each_get_their_own_answers(english, connect):
    clients = [connect(english) for _ in range(200)]

    def talk(number):
        return [clients[number].ask(b"%d owls" % (number + n)).split(b"/")[0] for n in range(3)]

    with ThreadPoolExecutor(200) as pool:
        answers = list(pool.map(talk, range(200)))
    assert answers == [[b"%d" % (number + n) for n in range(3)] for number in range(200)]


def test_limits(connect):
    with Server(open_service(), max_connections=1) as server:
        first, second = connect(server), connect(server)
        busy = b"Maximum connections exceeded.\ntry again later...\n"
        assert second.greeting + second.file.read() == busy
        assert first.ask(OWLS) == OWLS_PARSED
        assert first.ask(b"") == b""
        assert connect(server).ask(OWLS) == OWLS_PARSED
    with Server(open_service(), timeout=0.05) as server:
        assert connect(server).file.read() == b""


def test_stop_closes_connections_and_frees_the_port(connect):
    server = Server(open_service()).start()
    client = connect(server)
    with pytest.raises(OSError, match=f"cannot listen on 127.0.0.1 port {server.port}"):
        Server(server.service, server.port).start()
    server.stop()
    assert not server.running and client.file.read() == b""
    with server:
        assert connect(server).ask(OWLS) == OWLS_PARSED


@pytest.mark.parametrize(
    "options",
    [
        {"port": 65536},
        {"host": ""},
        {"max_connections": 0},
        {"timeout": 0},
        {"timeout": 1e99},
        {"client_encoding": "utf-16"},
    ],
)
def test_bad_limits(options):
    with pytest.raises(ValueError):
        Server(open_service(), **options)


def test_saved_stages(tmp_path, connect):
    tagger, chunker = tmp_path / "tagger.npz", tmp_path / "chunker.npz"
    MemoryBasedTagger([[("uil", "N"), ("jaagt", "V")]] * 3).save(tagger)
    MemoryBasedChunker([[("uil", "N", "B-X"), ("jaagt", "V", "O")]] * 3).save(chunker)
    bases = {"one": ["--model", tagger], "two": [f"--model={tagger}", "--model", chunker]}
    with Server(open_service(bases)) as server:
        for name, tagged in (b"one", b"uil/N jaagt/V"), (b"two", b"uil/N/I-X jaagt/V/O"):
            client = connect(server)
            assert client.file.readline() == b"available bases: one two \n"
            assert client.ask(b"base=" + name) == b"base set to '%s'\n" % name
            assert client.ask(b"uil jaagt") == tagged + b" <utt>\n"
    with pytest.raises(ValueError, match="one tagger"):
        open_service(["--model", tagger, "--model", "english"])


def test_other_saved_stages(tmp_path, connect):
    def served(*stages):
        for number, stage in enumerate(stages):
            stage.save(tmp_path / str(number))
        return Server(open_service([f"--model={tmp_path / str(n)}" for n in range(len(stages))]))

    tagger = MBTTagger([[("Ann", "NNP"), ("naps", "VBZ")]])
    names = EntityChunker([[("Ann", "NNP", "B-CAT"), ("naps", "VBZ", "O")]] * 3)
    with served(names, tagger, MemoryBasedLemmatizer([("naps", "VBZ", "nap")])) as server:
        assert connect(server).ask(b"Ann naps").endswith(b" naps/VBZ/O/nap <utt>\n")
        assert connect(server).ask(b"Ann naps").startswith(b"Ann/NNP/B-CAT/")
    seen = [({"n": 1}, "number"), ({"n": "one"}, "string")]
    with served(MemoryBasedClassifier(seen, learner=IB1())) as server:
        client = connect(server)
        assert client.ask(b'c {"n": "one"} ?') == b"CATEGORY {string}\n"
        for bad in b"c 1 ?", b'c {"n": []}', b"c " + b"[" * 100_000:
            assert client.ask(bad).startswith(b"ERROR { expected features")
        assert client.ask(b"set +vdb") == b"OK\n"
        assert client.ask(b'c {"n": 1}') == b"CATEGORY {number} DISTRIBUTION { number 1.00000 }\n"
    quadruples = [
        ({"verb": "eat", "noun1": "rice", "prep": "with", "noun2": noun}, label)
        for noun, label in [("sticks", "V"), ("beans", "N")] * 3
    ]
    with served(PPAttacher(quadruples)) as server:
        client = connect(server)
        assert client.ask(b"c eat rice with sticks ?") == b"CATEGORY {V}\n"
        assert client.ask(b"c eat rice with beans ?") == b"CATEGORY {N}\n"
        assert client.ask(b"c eat ?").startswith(b"ERROR { expected 'verb")


def test_child_process(connect):
    with ServerProcess() as server:
        client = connect(server)
        assert server.running and client.ask(OWLS) == OWLS_PARSED
    assert not server.running and client.file.read() == b""
    with pytest.raises(OSError, match="'nowhere' is neither a file"):
        ServerProcess(["--model", "nowhere"]).start()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, "eof"])
def test_stops_cleanly(tmp_path, ending):
    config, pidfile, log = tmp_path / "config", tmp_path / "pid", tmp_path / "log"
    (tmp_path / "train").write_text("a x P\nb y Q\n")
    config.write_text(f'port=0\npidfile={pidfile}\none="-f {tmp_path / "train"}"\n')
    command = [sys.executable, "-m", "nltk_mbsp", "serve", "-c", config, "--logfile", log]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command + ["--until-eof"] * (ending == "eof"), **pipes) as process:
        try:
            *_, host, _, port = process.stdout.readline().decode().split()
            assert (host, int(pidfile.read_text())) == ("127.0.0.1", process.pid)
            client = Client(socket.create_connection((host, int(port)), 30))
            if ending != "eof":
                os.kill(process.pid, ending)
            assert process.communicate(timeout=30) == (b"", b"")
        finally:
            process.kill()
    assert client.file.read() == b"available bases: one \n"
    client.close()
    assert process.returncode == 0 and not pidfile.exists() and "connected" in log.read_text()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--daemonize=yes", "daemonize"),
        ("--protocol=http", "protocol"),
        ("--model english -k3", "no other options"),
        ("-k3", "-f"),
        ("-S x", "port"),
    ],
)
def test_refusals(arguments, complaint):
    result = CliRunner().invoke(main, ["serve", "-S0", "--until-eof", *arguments.split()])
    assert result.exit_code and complaint in result.stderr


@pytest.fixture(scope="module")
def network(program):
    program("unshare"), program("timblserver"), program("mbtserver")
    with Namespace() as made:
        yield made


@pytest.fixture
def compare(network, tmp_path):
    """Both servers get the same lines, and must send the same bytes until they close."""

    def transcript(connection, lines):
        with connection, connection.makefile("rb") as replies:
            connection.sendall(b"".join(line + b"\n" for line in lines))
            connection.shutdown(socket.SHUT_WR)
            # The last of a neighbour's 14 digits can differ.
            rounded = re.sub(rb"\t(\d\.\d{13,})", lambda x: b"%.9f" % float(x[1]), replies.read())
            return rounded.split(b"\n")

    def run(name, bases, *conversations):
        port = next(PORTS)
        arguments = [*bases, "-S", port]
        if isinstance(bases, dict):
            named = "".join(f'{key}="{" ".join(map(str, bases[key]))}"\n' for key in bases)
            (tmp_path / "config").write_text(f"port={port}\n{named}")
            arguments = [f"--config={tmp_path / 'config'}"]
            bases = Config.read(tmp_path / "config").bases
        network.serve([name, *arguments, "--daemonize=no"], port)
        with Server(open_service(bases)) as server:
            for lines in conversations:
                ours = transcript(socket.create_connection((server.host, server.port), 30), lines)
                assert ours == transcript(network.connect(port), lines)

    return run


@pytest.fixture(scope="module")
def dimin(shared):
    lines = shared("corpora/timbl/dimin.test").read_bytes().splitlines()
    return shared("corpora/timbl/dimin.train"), [b"c " + line for line in lines[:60]]


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        ("", ["+vdb+di", "-k3 -dID", "-G0", "-vdb +x"]),
        ("+vn+db", []),
        ("-mM -k5 -G0 +vcf+db", ["-L3 +vdi", "-dED:2", "-G1:0.5"]),
        ("-a1 +D +vmd", ["+vdb+di"]),
        ("-a4 -mS", ["+vdb+di -k3"]),
    ],
)
def test_same_answers_as_timblserver(flags, changes, compare, dimin):
    train, requests = dimin
    changed = [line for change in changes for line in (b"set " + change.encode(), *requests)]
    compare("timblserver", ["-f", train, *flags.split()], requests + changed, requests)


def test_same_commands_as_timblserver(compare, dimin, tmp_path):
    train, [request, *_] = dimin
    subprocess.run(["timbl", "-f", train, "-a1", "-I", tmp_path / "tree"], capture_output=True)
    lines = [request, b"q", b"set -k3", b"base z", b"BASE one", request, b"  CLASS " + request[1:]]
    lines += [b"c a,b,?", b"# note", b"foo bar", b"set", b"b two", request + b"\r", b"exit"]
    compare("timblserver", {"one": ["-f", train], "two": ["-a1", "-i", tmp_path / "tree"]}, lines)


def test_requests_that_come_together_get_the_answers_they_would_alone(dimin, connect):
    train, requests = dimin
    with Server(open_service(["-f", train])) as server:
        for lines in requests, [requests[0], b"c a,b,?", b"c", requests[1]]:
            alone, together = connect(server), connect(server)
            together.connection.sendall(b"\n".join(lines) + b"\n")
            assert [together.file.readline() for _ in lines] == list(map(alone.ask, lines))


def test_timblservers_bugs_are_not_ours(dimin, connect, program, tmp_path):
    train, requests = dimin
    (tmp_path / "test").write_bytes(b"\n".join(line[2:] for line in requests))
    flags = ["-f", train, "-w0"]
    command = [program("timbl"), *flags, "-t", tmp_path / "test", "-o", tmp_path / "out"]
    subprocess.run(command, capture_output=True, check=True)
    answers = [line.split(b",")[-1] for line in (tmp_path / "out").read_bytes().splitlines()]
    with Server(open_service(flags)) as server:
        client = connect(server)
        assert client.ask(b"") == b"SKIP ''\n"
        for bad in b"c", b"c \xff\x00", b"c " + b"a," * MAX_LINE_BYTES:
            assert client.ask(bad).startswith(b"ERROR { ")
        for bad in b"-k0", b"-mM", b"-f other":
            assert client.ask(b"set " + bad).startswith(b"ERROR { ")
            assert client.file.readline() == b"ERROR { set options failed: %s}\n" % bad
        assert list(map(client.ask, requests)) == [b"CATEGORY {%s}\n" % x for x in answers]
        assert client.ask(b"query") == b"STATUS\n"
        assert b"WEIGHTING            : nw\n" in iter(client.file.readline, b"ENDSTATUS\n")


def test_same_as_mbtserver(compare, shared, tmp_path):
    lines = shared("corpora/timbl/eindh.data").read_text().splitlines(keepends=True)[:5000]
    (tmp_path / "T").write_text("".join(lines))
    (tmp_path / "E").write_text("".join(x.replace("\t", f" {len(x) % 3} ") for x in lines))
    for kind in "TE":
        subprocess.run(["mbtg", f"-{kind}", kind], cwd=tmp_path, capture_output=True, check=True)
    tagged = shared("corpora/timbl/eindh.test").read_bytes().split(b"<utt>")[:40]
    sentences = [b" ".join(sentence.split()[::2]) for sentence in tagged]
    settings = ["-s", tmp_path / "T.settings"]
    odd = [b"", b"De uil <utt>", b"caf\xc3\xa9\r", b"base=one", b""]
    compare("mbtserver", settings, sentences, odd, [b"base=one"], [b"base=default", b"De"])
    bases = {"one": [*settings, "-B3"], "two": ["-s", tmp_path / "E.settings"]}
    enriched = [b"base=two", b"De 1 ?", b"uil 0 ?", b"<utt>"]
    compare("mbtserver", bases, [b"base=one", *sentences], [b"De"], enriched)


@pytest.mark.parametrize("flag", ["--pidfile", "--logfile"])
@pytest.mark.parametrize("base", ["-f train", "-ftrain", "-c config"])
def test_the_servers_own_files_never_replace_an_input(flag, base, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "train").write_text("a x P\n")
    (tmp_path / "config").write_text('one="-f train"\n')
    result = CliRunner().invoke(main, ["serve", "-S0", "--until-eof", flag, "train", *base.split()])
    assert "train is an input" in result.stderr


@pytest.mark.parametrize("name", ["c.lex.ambi.05", "c.known.ddfa.wgt"])
def test_pidfile_never_replaces_a_file_named_in_the_settings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "c").write_text("owl N\n<utt>\n")
    CliRunner().invoke(main, ["mbtg", "-Tc"])
    arguments = ["serve", "-S0", "--until-eof", "--pidfile", name, "-s", "c.settings"]
    assert f"{name} is an input" in CliRunner().invoke(main, arguments).stderr


def test_500_idle_clients_do_not_lock_others_out(tmp_path, connect):
    (tmp_path / "train").write_text("a x P\n")
    assert Server(open_service(["-f", tmp_path / "train"])).timeout == IDLE_TIMEOUT_SECONDS
    assert f"[default: {IDLE_TIMEOUT_SECONDS}]" in " ".join(
        CliRunner().invoke(main, ["serve", "--help"]).output.split()
    )
    with ServerProcess(["--timeout=2", "-f", tmp_path / "train"]) as server:
        idle_clients = [connect(server) for _ in range(MAX_CONNECTIONS)]
        assert {client.file.read() for client in idle_clients} == {b""}
        assert connect(server).ask(b"c a x ?") == b"CATEGORY {P}\n"


def test_connections_have_tcp_keepalive(english, connect):
    with Server(english.service) as server:
        connect(server)
        [accepted] = server._listener.connections
        assert accepted.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


def test_encodings_of_data_and_clients(tmp_path, connect):
    (tmp_path / "train").write_text("thé x P\ncafé x €\n", "cp1252")
    with pytest.raises(ValueError, match="--encoding cp1252"):
        open_service(["-f", tmp_path / "train"])
    service = open_service(["-f", tmp_path / "train", "--encoding", "cp1252"])
    for encoding in "utf-8", "cp1252":
        with Server(service, client_encoding=encoding) as server:
            reply = connect(server).ask("c café x ?".encode(encoding))
        assert reply.decode(encoding) == "CATEGORY {€}\n"
