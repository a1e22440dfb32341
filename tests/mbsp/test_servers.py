"""Servers in the background, their groups, and the manual's command line."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from nltk_mbsp import mbsp
from nltk_mbsp.cli import main
from nltk_mbsp.mbsp.client import batch, define
from tests.namespace import Namespace

HOST = "127.0.0.1"


@pytest.fixture(autouse=True)
def private_records(tmp_path, monkeypatch):
    """So that force_quit sees only this test's servers."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setattr(mbsp.events, "server", mbsp.events.ServerEvents())
    monkeypatch.setattr(mbsp.events, "parser", mbsp.events.ParserEvents())
    yield
    mbsp.server.force_quit()
    mbsp.active_servers.clear()


@pytest.fixture
def port():
    """port() reserves one for the whole test. A server can still listen on it."""

    def reserve():
        held = stack.enter_context(socket.socket())
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind((HOST, 0))
        return held.getsockname()[1]

    with ExitStack() as stack:
        yield reserve


@pytest.fixture
def features(tmp_path):
    (tmp_path / "train").write_text("a x P\na x P\na y Q\nb x P\nb z Q\n")
    return {"-f": tmp_path / "train", "-m": "O", "-w": 1, "-k": 1, "+v": "di+db"}


def tagger(tmp_path, sentence):
    (tmp_path / "tags").write_text((sentence.replace(", ", "\n") + "\n<utt>\n") * 3)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        done = CliRunner().invoke(main, ["mbtg", "-T", "tags"])
    assert done.exit_code == 0, done.output
    return {"-s": tmp_path / "tags.settings"}


def python(code):
    code = f"from nltk_mbsp import mbsp as MBSP\n{code}"
    return subprocess.run([sys.executable, "-c", code], check=True, stdout=-1, text=True).stdout


def test_a_servers_life(port, features, capsys):
    heard = []
    for event in ("on_register", "on_start", "on_stop"):
        setattr(mbsp.events.server, event, lambda s, event=event: heard.append((event, s.name)))
    ping = ("c b z ?", "CATEGORY {Q} DISTRIBUTION { Q 1.00000 } DISTANCE {0}\n")
    server = mbsp.Server("toy", HOST, port(), mbsp.TIMBL, ping, features)
    assert (server.host, server.process) == (HOST, mbsp.TIMBL)
    assert (server.ping, server.features) == (ping, features)
    assert f"serve --host={HOST} --port={server.port} -f " in server.program
    servers = mbsp.Servers()
    servers.append(server)
    assert server.group is servers and servers.toy is servers["toy"] is server
    assert not servers.started and server.pid is None
    servers.start(timeout=120)
    pid = server.pid
    server.start()
    assert servers.started and server.pid == pid
    assert capsys.readouterr().err == f"Started toy at {HOST}:{server.port}\n"
    with mbsp.Timbl(HOST, server.port, verbosity=["di", "db"]) as timbl:
        assert timbl.send("c y") == ["Q", 0.0205707, {"Q": 1.0}]
    assert batch(["a x", "b z"] * 99, define(mbsp.Timbl, HOST, server.port)) == ["P", "Q"] * 99
    assert not mbsp.Server("other", HOST, server.port, ping=("c b z ?", "CATEGORY {P}")).started
    with pytest.raises(mbsp.ServerError, match="already has"):
        mbsp.Server("other", HOST, server.port, mbsp.MBT).start()
    servers.stop()
    assert not server.started and server.pid is None
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    assert heard == [("on_register", "toy"), ("on_start", "toy"), ("on_stop", "toy")]


def test_a_server_that_cannot_start_leaves_nothing(port, features, tmp_path):
    servers = mbsp.Servers(start=True)
    with pytest.raises(mbsp.ServerError, match="absent"):
        servers.append(mbsp.Server("toy", HOST, port(), features={"-f": tmp_path / "absent"}))
    assert servers == []
    with pytest.raises(mbsp.ServerTimeoutError):
        mbsp.Server("toy", HOST, port(), features=features).start(timeout=0)
    with pytest.raises(mbsp.ServerError, match="ping"):
        mbsp.Server("toy", HOST, port(), ping=("c a x ?", "no"), features=features).start()
    with socket.create_server((HOST, 0)) as taken, pytest.raises(mbsp.ServerError, match="in use"):
        mbsp.Server("toy", HOST, taken.getsockname()[1], features=features).start()
    assert list(tmp_path.glob("nltk-mbsp-*/*")) == []


def test_a_group_refuses_what_cannot_work(port):
    servers, taken = mbsp.Servers(), port()
    servers.append(mbsp.Server("one", HOST, taken))
    for twin in (mbsp.Server("one", HOST, port()), mbsp.Server("two", HOST, taken)):
        with pytest.raises(mbsp.ServerError, match="another name and port"):
            servers += [twin]
    with pytest.raises(ValueError, match="-f"):
        servers.start()
    with pytest.raises(ValueError, match="only CHUNK"):
        mbsp.active_servers.append(mbsp.Server(mbsp.RELATION, HOST, port()))


def test_servers_outlive_their_session_unless_told(port, features):
    kept, stopped, grouped = (mbsp.Server(f"s{n}", HOST, port()) for n in range(3))
    make = f"MBSP.Server('toy', {HOST!r}, %d, features={{'-f': {str(features['-f'])!r}}})"
    python(
        f"{make % kept.port}.start()\n"
        f"MBSP.Servers(start=True, stop=True).append({make % grouped.port})\n"
        f"MBSP.config.autostop = True\nMBSP.active_servers.append({make % stopped.port})\n"
        "assert MBSP.started('toy')"
    )
    assert [server.started for server in (kept, stopped, grouped)] == [True, False, False]
    mbsp.server.force_quit([mbsp.MBT])
    assert kept.pid
    mbsp.server.force_quit()
    assert not kept.started


def test_force_quit_spares_other_processes(port, features, tmp_path):
    server = mbsp.Server("toy", HOST, port(), features=features)
    server.start()
    (record,) = tmp_path.glob("nltk-mbsp-*/*.json")
    text, pid = record.read_text(), server.pid
    server.stop()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        # As if the server had crashed, and the system had reused its number.
        record.write_text(text.replace(f'"pid": {pid}', f'"pid": {bystander.pid}'))
        mbsp.server.force_quit()
        server.stop()
    assert bystander.returncode == 0 and not record.exists()


def test_a_custom_tagger_through_an_event(port, tmp_path):
    features, number = tagger(tmp_path, "cells NNP, bind VBZ, and/or CC, split VBZ, . ."), port()
    mbsp.active_servers.append(
        mbsp.Server("biomedical_pos", HOST, number, mbsp.MBT, None, features)
    )

    def update_pos(tokenstring):
        client = mbsp.Mbt(HOST, number)
        s1 = tokenstring.split()
        s2 = s1.reduce([mbsp.WORD])
        s2 = mbsp.TokenString(client.send(s2.join()), tags=[mbsp.WORD, mbsp.POS])
        s2 = s2.split()
        s2.tags.append(mbsp.CHUNK, values=s1.tags.pop(s1.tags.index(mbsp.CHUNK)))
        client.disconnect()
        return s2.join()

    mbsp.events.parser.on_parse_tags_and_chunks = update_pos
    first, second = mbsp.split(mbsp.parse("cells bind .\ncells bind and/or split .", False))
    assert first.tagged == [("cells", "NNP"), ("bind", "VBZ"), (".", ".")]
    assert first.subjects[0].string == "cells" and second.words[2].string == "and/or"
    assert mbsp.started() and mbsp.started("biomedical_pos")
    mbsp.stop()
    assert not mbsp.started("biomedical_pos")


def test_replacing_the_chunk_server(port, tmp_path, monkeypatch):
    monkeypatch.setattr(mbsp.config, "autostart", False)
    monkeypatch.setattr(mbsp.config, "verbose", False)
    features = tagger(tmp_path, "eat NNP/I-NP, pizza VBZ/I-VP")
    mbsp.active_servers.append(mbsp.Server(mbsp.CHUNK, HOST, port(), mbsp.MBT, None, features))
    assert not mbsp.started(mbsp.CHUNK)
    mbsp.start(timeout=120)
    assert mbsp.chunk("eat pizza") == "eat/NNP/I-NP/O pizza/VBZ/I-VP/O"
    assert mbsp.tag("eat pizza") == "eat/NNP pizza/VBZ"


def test_start_and_stop_commands(port):
    number = port()

    def run(command):
        return (
            CliRunner().invoke(main, [command, f"--port={number}"], catch_exceptions=False).output
        )

    assert "Started chunk" in run("start")
    assert "already" in run("start")
    with mbsp.Client(HOST, number) as chunker:
        assert chunker.send("cat") == "cat/NN/I-NP <utt>\n"
    tagged = batch(["the cat", "a mat"], define(mbsp.Mbt, HOST, number))
    assert tagged == ["the/DT/I-NP cat/NN/I-NP", "a/DT/I-NP mat/NN/I-NP"]
    assert run("stop") == ""
    assert "No server" in run("stop")
    assert not mbsp.Server("chunk", HOST, number).started


def test_the_manuals_default_addresses():
    code = """
from nltk_mbsp import mbsp as MBSP
from nltk_mbsp.mbsp.client import batch, define, Mbt
print(MBSP.Client(port=6061, response=lambda v: v.rstrip(' <utt>\\n')).send('cat'))
print(batch(['cat', 'a mat'], client=define(Mbt, port=6061)))
"""
    with Namespace() as network:
        network.run([sys.executable, "-m", "nltk_mbsp", "start"])
        printed = network.run([sys.executable, "-c", code], stdout=-1, text=True).stdout
        network.run([sys.executable, "-m", "nltk_mbsp", "stop", "--all"])
    assert printed == "cat/NN/I-NP\n['cat/NN/I-NP', 'a/DT/I-NP mat/NN/I-NP']\n"


def test_importing_and_parsing_open_no_port_and_start_nothing():
    code = """
import sys
seen, watched = [], ("socket.bind", "socket.connect", "subprocess.Popen", "os.fork")
import nltk
sys.addaudithook(lambda event, _: seen.append(event) if event in watched else None)
from nltk_mbsp import mbsp as MBSP
print(MBSP.started(), MBSP.start(), MBSP.tag("cats"), MBSP.started(), seen)
"""
    done = subprocess.run([sys.executable, "-c", code], check=True, stdout=-1, text=True)
    assert done.stdout == "False None cats/NNS True []\n"


def test_the_manuals_parse_commands(tmp_path, monkeypatch):
    def parse(*arguments):
        done = CliRunner().invoke(main, ["parse", *map(str, arguments)])
        assert done.exit_code == 0, done.output
        return done.stdout.strip()

    text, path = "It's only a café.", tmp_path / "camelot.txt"
    path.write_text(text, "latin-1")
    assert parse("-s", text) == parse("-f", path, "-e", "latin-1") == mbsp.parse(text)
    assert parse("-OTL", "-f", path, "-e", "latin-1") == mbsp.tag(text, lemmata=True)
    assert parse("-OTCRAL", "-s", text) == mbsp.parse(text)
    assert parse("--tags", "--chunks", "--string", text) == mbsp.chunk(text, tokenize=False)
    assert mbsp.Text.from_xml(parse("xml", "-s", text)) == mbsp.split(mbsp.parse(text))
    monkeypatch.setattr("importlib.metadata.version", {"nltk_mbsp": "1.2.3"}.get)
    assert parse("-v").endswith("version 1.2.3")
