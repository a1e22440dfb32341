"""The clients, against misbehaving servers of our own and against Debian's."""

import itertools
import json
import os
import socket
import socketserver
import sys
import threading
import time
from contextlib import ExitStack, suppress

import pytest

from nltk_mbsp import mbsp
from nltk_mbsp.mbsp.client import Client, Mbt, Timbl, batch, define
from nltk_mbsp.timbl.serving import Server, open_service
from tests.namespace import Namespace

HOST = "127.0.0.1"


@pytest.fixture
def mock():
    """mock(reply) gives a server's port. A reply of None drops the connection."""

    def serve(reply, greeting=lambda: "Welcome\n"):
        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                with suppress(OSError):
                    self.wfile.write(greeting().encode())
                    for line in self.rfile:
                        if (answer := reply(line.decode())) is None:
                            return
                        self.wfile.write(answer.encode())

        server = stack.enter_context(socketserver.ThreadingTCPServer((HOST, 0), Handler))
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(server.shutdown)
        return server.server_address[1]

    with ExitStack() as stack:
        yield serve


def test_a_client_formats_and_disconnects(mock):
    port = mock(str.upper)
    client = Client(HOST, port, "loud", request=lambda v: f"{v}!\n", response=str.split)
    assert (client.name, client.host, client.port, client.connected) == ("loud", HOST, port, True)
    assert client.send("é b") == ["É", "B!"]
    client.disconnect()
    assert not client.connected
    with pytest.raises(mbsp.ClientDisconnectedError):
        client.send("a")
    client.connect()
    with client:
        assert client.send("a\nb") == ["A", "B!"]
        assert client.send(b"c") == ["C!"]


def test_a_closed_port():
    with socket.socket() as held:
        held.bind((HOST, 0))
        port = held.getsockname()[1]
        with pytest.raises(mbsp.ServerConnectionError, match=str(port)) as caught:
            Client(HOST, port)
        assert caught.value.code == mbsp.CONNECTION_REFUSED
        with pytest.raises(mbsp.ServerConnectionError):
            batch(["a"], define(Client, HOST, port))


def test_a_late_answer_is_never_taken_for_the_next(mock):
    release = threading.Event()
    with Client(HOST, mock(lambda x: x if x != "slow\n" or release.wait() else None)) as client:
        with pytest.raises(mbsp.ClientTimeoutError):
            client.send("slow", timeout=0.05)
        release.set()
        with pytest.raises(mbsp.ClientDisconnectedError):
            client.send("next")
        client.connect()
        assert client.send("next") == "next\n"


def test_a_server_that_never_greets(mock):
    with pytest.raises(mbsp.ClientTimeoutError):
        Client(HOST, mock(str, lambda: "")).send("a", timeout=0.05)


def test_a_dropped_connection(mock):
    client = Client(HOST, mock(lambda line: None))
    with pytest.raises(mbsp.ServerConnectionError) as caught:
        client.send("a")
    assert caught.value.code in (mbsp.CONNECTION_RESET_BY_PEER, mbsp.BROKEN_PIPE)
    assert not client.connected


@pytest.mark.parametrize(
    ("kind", "text"),
    [(Client, " "), (Client, "a\n\nb"), (Timbl, ""), (Timbl, "a\nb"), (Mbt, "a <utt> b")],
)
def test_a_harmful_request_is_not_sent(mock, kind, text):
    seen = []
    with kind(HOST, mock(seen.append)) as client, pytest.raises(ValueError):
        client.send(text)
    assert seen == []


@pytest.mark.parametrize("instance", ["cat x", "cat x ?", "c cat x ?"])
def test_timbl_completes_an_instance(mock, instance):
    with Timbl(HOST, mock(lambda line: f"CATEGORY {{{line.strip()}}}\n")) as timbl:
        assert timbl.send(instance) == "c cat x ?"


def test_timbl_reads_awkward_classes(mock):
    port = mock(lambda _: "CATEGORY {}} DISTRIBUTION { } 3.5, , 1.0 } DISTANCE {1e-05}\n")
    with Timbl(HOST, port, verbosity=["di", "db"]) as timbl:
        assert timbl.send("a") == ["}", 1e-05, {"}": 3.5, ",": 1.0}]
    with Timbl(HOST, port, verbosity=["md"]) as timbl, pytest.raises(mbsp.ClientError, match="vmd"):
        timbl.send("a")


def test_mbt_keeps_a_words_own_slashes(mock):
    port = mock(lambda line: "".join(f"{word}//X " for word in line.split()) + "<utt>\n")
    with Mbt(HOST, port) as mbt:
        assert mbt.send("a//b /\n\nc <utt>") == "a//b/X //X\n\nc/X"
        assert mbt.send("") == ""


@pytest.mark.parametrize("threading_on", [True, False])
def test_a_batch_survives_drops_and_delays(mock, monkeypatch, threading_on):
    monkeypatch.setattr(mbsp.config, "threading", threading_on)
    drops = {f"{number}\n" for number in range(0, 300, 61)}

    def reply(line):
        if line in drops:
            return drops.remove(line)
        time.sleep(int(line) % 7 / 5000)
        return line

    definition = define(Client, HOST, mock(reply), response=int)
    assert batch(map(str, range(300)), definition) == list(range(300))
    assert not drops
    broken = define(Client, HOST, mock(lambda line: None if line == "7\n" else line))
    with pytest.raises(mbsp.ServerConnectionError):
        batch(map(str, range(300)), broken, retries=0)
    assert batch([], definition) == []


def test_a_batch_times_out(mock):
    with pytest.raises(mbsp.ClientTimeoutError):
        batch(["a", "b"], define(Client, HOST, mock(lambda line: "")), timeout=0.05)


def test_a_batch_waits_its_turn_at_a_busy_server(mock):
    busy = "Maximum connections exceeded.\ntry again later...\n"
    greetings = itertools.chain([busy] * 3, itertools.repeat("Welcome\n"))
    definition = define(Client, HOST, mock(str, greetings.__next__), response=int)
    assert batch(map(str, range(20)), definition, retries=0) == list(range(20))
    with pytest.raises(mbsp.ServerBusyError):
        batch(["1"], define(Client, HOST, mock(str, lambda: busy)), retries=0)


def test_the_log_keeps_the_last_thousand(mock):
    port = mock(str)
    batch(["unseen"], define(Client, HOST, port, "echo"))
    assert "echo" not in mbsp.client.log
    with Client(HOST, port, "echo", log=True) as client:
        for number in range(1005):
            client.send(str(number))
    assert list(mbsp.client.log.pop("echo").items()) == [(f"{n}", f"{n}\n") for n in range(5, 1005)]


def test_client_survives_the_idle_timeout_with_its_base_and_options(tmp_path):
    (tmp_path / "train").write_text("a x P\nb y Q\n")
    service = open_service({"one": ["-f", tmp_path / "train"]})
    with Server(service, timeout=0.2) as server, Client(HOST, server.port) as client:
        assert client.send("base one\nset +vdi") == "selected base: 'one'\nOK\n"
        for _ in range(2):
            listener = server._listener
            with listener.changed:
                assert listener.changed.wait_for(lambda: not listener.connections, 30)  # noqa: B023
            assert client.send("c a x ?") == "CATEGORY {P} DISTANCE {0}\n"


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_child_has_its_own_connection(mock):
    port = mock(lambda _: f"{threading.get_ident()}\n")
    with Client(HOST, port) as client:
        parent_handler = client.send("a")
        if not (pid := os.fork()):
            is_separate = False
            try:
                is_separate = client.send("a", timeout=30) != parent_handler
            finally:
                os._exit(not is_separate)
        assert os.waitpid(pid, 0)[1] == 0
        assert client.send("a") == parent_handler


def test_mbt_accepts_words_echoed_in_nfc(mock):
    with Mbt(HOST, mock(lambda _: "caf\u00e9//N <utt>\n")) as mbt:
        assert mbt.send("cafe\u0301") == "cafe\u0301/N"


SCRIPT = """
import json
from nltk_mbsp.mbsp import Client, ClientError, Mbt, Timbl
from nltk_mbsp.mbsp.client import batch, define

raw, timbl, named = Client(port=7000), Timbl(port=7000), Client(port=7002)
try:
    timbl.send("a")
except ClientError as error:
    refusal = str(error)
print(json.dumps({
    "class": timbl.send("a x"),
    "refusal": refusal,
    "details": Timbl(port=7000, verbosity=["di", "db"]).send("c y"),
    "long": [
        raw.send(x, 9)
        for x in ("query", "set +vn", "c b z ?", "set -k0", "set +vn", "c b z ?", "# hi")
    ],
    "base": named.send("base one", 9),
    "classes": batch(["a x", "b z"] * 150, define(Timbl, port=7000)),
    "tagged": Mbt(port=7001).send("the cat sat .\\nthe blorf sat ."),
    "sentences": batch(["the cat", "the dog sat"] * 150, define(Mbt, port=7001)),
}))
"""


def test_debians_servers(program, tmp_path):
    timbl, mbt, mbtg = map(program, ["timblserver", "mbtserver", "mbtg"])
    (tmp_path / "train").write_text("a x P\na x P\na y Q\nb x P\nb z Q\n")
    (tmp_path / "bases").write_text('port=7002\none="-f train"\n')
    lines = [f"the D\n{noun} N\nsat V\n. P\n<utt>\n" for noun in ("cat", "dog", "cat", "owl")]
    (tmp_path / "tags").write_text("".join(lines))
    with Namespace() as network:
        network.run([mbtg, "-T", "tags"], cwd=tmp_path, capture_output=True)
        for port, command in {
            7000: [timbl, "-f", "train", "+vdi+db", "-S", 7000],
            7001: [mbt, "-s", "tags.settings", "-S", 7001],
            7002: [timbl, "--config=bases"],
        }.items():
            network.serve([*command, "--daemonize=no"], port, cwd=tmp_path)
        done = network.run([sys.executable, "-c", SCRIPT], stdout=-1, timeout=120)
    found = json.loads(done.stdout)
    assert (found["class"], found["details"]) == ("P", ["Q", 0.0205707, {"Q": 1.0}])
    assert "mismatch between number of features" in found["refusal"]
    endings = ["ENDSTATUS", "OK", "ENDNEIGHBORS", "-k0}", "+vn}", "influenced }", "SKIP '# hi'"]
    assert [answer[-len(end) - 1 : -1] for answer, end in zip(found["long"], endings)] == endings
    assert found["base"] == "selected base: 'one'\n"
    assert found["classes"] == ["P", "Q"] * 150
    assert found["tagged"] == "the/D cat/N sat/V ./P\nthe/D blorf/N sat/V ./P"
    assert found["sentences"] == ["the/D cat/N", "the/D dog/N sat/V"] * 150
