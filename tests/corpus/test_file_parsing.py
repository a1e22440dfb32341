"""``nltk-mbsp parse`` on files as people have them."""

import gzip
import io
import json
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import nltk
import pytest
from click.testing import CliRunner
from defusedxml import ElementTree

from nltk_mbsp import MemoryBasedTagger, ParsedCorpusReader, ShallowParser, parse_files
from nltk_mbsp.cli import main
from nltk_mbsp.text.formats import FORMATS
from nltk_mbsp.utils.text_input import LONGEST_LINE

TEXT = "The café charged £5 for “tea”.\nIt was cold in May.\n"
COMMAND = [sys.executable, "-m", "nltk_mbsp", "parse"]


def parse(*arguments, stdin=None):
    return CliRunner().invoke(main, ["parse", *map(str, arguments)], input=stdin)


def slashes(text):
    return ShallowParser().analyze(text).to_string()


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    data = TEXT.replace("\n", newline).encode(encoding)
    flags, expected = ["-e", encoding] if encoding == "cp1252" else [], slashes(TEXT)
    assert parse(*flags, write(tmp_path / "a.txt", data)).stdout == expected
    assert parse(*flags, "-f", write(tmp_path / "a.gz", gzip.compress(data))).stdout == expected
    assert parse(*flags, stdin=data).stdout == expected


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", b"%PDF-1.7\n", "is a PDF"),
        ("a.docx", b"PK\x03\x04...", "is a Word"),
        ("a.txt", "no mark".encode("utf-16-le"), "-e"),
        ("a.txt", (b" " * 999 + b"\n") * 1100 + b"caf\xe9 au lait", "line 1101: .* -e"),
        ("a.gz", gzip.compress(b"cut short")[:-6], "not a whole gzip"),
        ("a.jsonl", b'{"body": "b"}', "no record has a field 'text'.* has: 'body'"),
        ("a.jsonl", b'{"text": 3}', "line 1: .* string"),
        ("a.jsonl", b'{"text": "a", "parse": 1}', "--into"),
        ("a.jsonl", b"[" * 100_000, "line 1: .* nested"),
        ("a.jsonl", b" " * (LONGEST_LINE + 1), "line 1 is over the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_and_the_others_are_done(tmp_path, name, data, message):
    write(tmp_path / "in" / name, data)
    write(tmp_path / "in" / "z.txt", TEXT)
    result = parse(tmp_path / "in", "-o", tmp_path / "out")
    assert result.exit_code == 1 and name in result.stderr
    with pytest.raises(ValueError, match=message):
        parse_files([tmp_path / "in" / name], io.BytesIO())
    assert [path.name for path in (tmp_path / "out").glob("[!.]*")] == ["z.txt.slash"]
    assert not list((tmp_path / "out").glob("*.partial"))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-O", "Cats slept ."),
        ("-OT", "Cats/NNS slept/VBD ./."),
        ("-OTL", "Cats/NNS/cat slept/VBD/sleep ././."),
        ("-OTC", "Cats/NNS/I-NP/O slept/VBD/I-VP/O ././O/O"),
    ],
)
def test_steps(flags, expected):
    assert parse(flags, "-s", "Cats slept.").stdout == expected + "\n"


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "svg"])
def test_a_stream_equals_the_whole_text_in_each_format(tmp_path, format):
    result = parse(write(tmp_path / "a.txt", TEXT * 300), "--format", format, "--threads", 2)
    assert result.stdout == ShallowParser().analyze(TEXT * 300).to_string(format)


def test_several_inputs_make_one_document():
    root = ElementTree.fromstring(parse("-s", "One.", "-s", "Two.", "--format", "xml").stdout_bytes)
    assert [sentence.get("id") for sentence in root] == ["1", "2"]


@pytest.mark.filterwarnings("default:.*not parsed")
def test_json_lines_keep_their_other_fields_as_written(tmp_path):
    lines = ['{"id": 1.10, "body": "Owls hunt.", "big": 1e999}', "", '{"body": null}']
    path = write(tmp_path / "a.txt", "\n".join(lines))
    first, second = parse(path, "--field", "body").stdout.splitlines()
    assert first.startswith(lines[0][:-1])
    assert json.loads(first)["parse"] == slashes("Owls hunt.").strip()
    assert json.loads(second) == {"body": None}
    nested = parse(path, "--field", "body", "--format", "json").stdout.splitlines()[0]
    assert json.loads(nested)["parse"] == [
        json.loads(parse("-s", "Owls hunt.", "--format", "json").stdout)
    ]


def test_a_second_run_does_only_what_is_missing_or_out_of_date(tmp_path):
    inputs = [write(tmp_path / "in" / name, TEXT) for name in ("a.txt", "b.txt", "deep/a.txt")]
    outputs = [tmp_path / "out" / f"{name}.slash" for name in ("a.txt", "b.txt", "deep/a.txt")]

    def redone(*flags):
        before = [path.exists() and path.stat().st_mtime_ns for path in outputs]
        time.sleep(0.02)
        assert parse(tmp_path / "in", "-o", tmp_path / "out", *flags).exit_code == 0
        return [path.stat().st_mtime_ns != old for path, old in zip(outputs, before)]

    assert redone() == [True, True, True]
    assert redone() == [False, False, False]
    outputs[0].unlink()
    inputs[1].write_text("Owls hunt.")
    assert redone() == [True, True, False]
    assert outputs[1].read_text() == slashes("Owls hunt.")
    assert redone("-OT") == [True, True, True]


def test_inputs_are_never_overwritten(tmp_path):
    write(tmp_path / "a", TEXT)
    for _ in range(2):
        assert parse(tmp_path, "-o", tmp_path).exit_code == 0
    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == ["a", "a.slash"]
    mine = write(tmp_path / "a.conll", "my own file")
    assert "would overwrite" in parse(tmp_path, "-o", tmp_path, "--format", "conll").stderr
    assert mine.read_text() == "my own file"


@pytest.mark.parametrize(
    ("name", "obstacle"), [("a", "a.slash/file"), ("deep/a", "deep"), ("a" * 253, "other")]
)
def test_an_output_that_cannot_have_its_name_fails_alone(tmp_path, name, obstacle):
    write(tmp_path / "in" / name, "Owls hunt.")
    write(tmp_path / "in/z", TEXT)
    kept = write(tmp_path / "out" / obstacle, "mine")
    result = parse(tmp_path / "in", "-o", tmp_path / "out")
    assert result.exit_code == 1 and f"cannot write {tmp_path}/out/{name}.slash" in result.stderr
    assert ((tmp_path / "out/z.slash").read_text(), kept.read_text()) == (slashes(TEXT), "mine")


def test_inputs_of_one_name_get_outputs_of_their_own(tmp_path):
    parse_files([write(tmp_path / x / "a.txt", x) for x in ("one", "two")], tmp_path / "out")
    assert (tmp_path / "out/two/a.txt.slash").read_text() == slashes("two")


def test_a_killed_run_leaves_only_whole_files_and_goes_on(tmp_path):
    write(tmp_path / "in/a.txt", TEXT)
    write(tmp_path / "in/b.txt", TEXT * 30_000)
    out = tmp_path / "out"
    with subprocess.Popen([*COMMAND, tmp_path / "in", "-o", out]) as process:
        while not list(out.glob(".b.*.partial")) and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert [path.name for path in out.glob("[!.]*")] == ["a.txt.slash"]
    done = (out / "a.txt.slash").stat().st_mtime_ns
    assert parse(tmp_path / "in", "-o", out).exit_code == 0
    assert (out / "a.txt.slash").stat().st_mtime_ns == done
    assert (out / "b.txt.slash").read_text() == slashes(TEXT) * 30_000
    assert not list(out.glob(".*.partial"))


@pytest.mark.parametrize("ending", ["closed pipe", "Ctrl-C"])
def test_it_ends_quietly(tmp_path, ending):
    path = write(tmp_path / "a.txt", TEXT * 30_000)
    process = subprocess.Popen(
        [*COMMAND, path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdout.readline()
    if ending == "Ctrl-C":
        process.send_signal(signal.SIGINT)
        process.stdout.read()
    process.stdout.close()
    with process:
        assert process.stderr.read() == b""
    assert process.returncode != 0


@pytest.mark.parametrize("format", ["slash", "conll", "json"])
def test_the_corpus_reader(tmp_path, monkeypatch, format):
    source, out = TEXT + "Use a/b <x>.", tmp_path / "out"
    parse_files([write(tmp_path / "a.txt", source)], out, format=format)
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(out)])
    reader, text = ParsedCorpusReader(out), ShallowParser().analyze(source)
    assert list(reader.words()) == text.string.split()
    assert list(reader.tagged_sents()) == [sentence.tagged for sentence in text]
    assert list(reader.chunked_sents()) == [sentence.chunk_tree() for sentence in text]


def test_a_dask_cluster_gives_the_same_output_though_a_worker_is_killed(tmp_path):
    from distributed import Client

    def start(*arguments):
        options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *options, "--scheduler-file", address]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, env=environment))

    class Output(io.BytesIO):
        def write(self, data):
            if data and processes[1].poll() is None:
                assert all(
                    a or b for a, b in zip(client.has_what().values(), client.processing().values())
                )
                processes[1].kill()
                processes[1].wait()
            return super().write(data)

    address, processes = tmp_path / "scheduler.json", []
    path = write(tmp_path / "a.txt", "".join(f"{n} owls ate in May. " for n in range(30_000)))
    local, remote = io.BytesIO(), Output()
    try:
        start("scheduler", "--port", "0")
        start("worker", "--nthreads", "1", "--no-nanny")
        start("worker", "--nthreads", "1", "--no-nanny")
        parse_files([path], local, format="conllu")
        with Client(scheduler_file=str(address), set_as_default=False, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            parse_files([path], remote, format="conllu", scheduler=client)
            by_address = parse("-s", TEXT, "--scheduler", client.scheduler.address)
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert remote.getvalue() == local.getvalue()
    assert by_address.stdout == slashes(TEXT)


def test_scheduler_without_workers_warns_and_keeps_waiting(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr("nltk_mbsp.corpus.dask_execution._WORKER_TIMEOUT_SECONDS", 0.1)
    messages = []

    def start_worker(message, **kwargs):
        messages.append(message)
        cluster.scale(1)

    monkeypatch.setattr(
        "nltk_mbsp.corpus.dask_execution.warnings", SimpleNamespace(warn=start_worker)
    )
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, processes=False, **options) as cluster:
        result = parse("-s", TEXT, "--scheduler", cluster.scheduler_address)
    assert result.stdout == slashes(TEXT)
    assert len(messages) == 1 and "has no workers" in messages[0]


@pytest.mark.parametrize("first_model", ["nosuch", "nosuch.npz", "biomedical"])
def test_second_base_model_is_an_error(first_model):
    result = parse("-s", "a", "--model", first_model, "--model", "english")
    assert (result.exit_code, result.stdout) == (1, "")
    assert repr(first_model) in result.stderr


def test_second_file_for_a_stage_is_an_error(tmp_path):
    for name in "a.npz", "b.npz":
        MemoryBasedTagger([[("a", "X")]]).save(tmp_path / name)
    result = parse("-OT", "-s", "a", "--model", tmp_path / "a.npz", "--model", tmp_path / "b.npz")
    assert result.exit_code == 1 and "more than one tagger" in result.stderr


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("character", ["\x1a", "\x1b"])
def test_xml_omits_only_the_sentence_with_a_control_character(tmp_path, character, newline):
    text = f"Owls hunt.\nCats sleep.\nThe dog\nsaw a{character}b there.\nBirds sing.\n"
    path = write(tmp_path / "a.txt", text.replace("\n", newline))
    result = parse(path, "--format", "xml")
    assert result.exit_code == 1 and "a.txt, line 4: " in result.stderr
    assert [x.get("id") for x in ElementTree.fromstring(result.stdout_bytes)] == ["1", "2", "4"]
    for _ in range(2):
        assert "line 4: " in parse(path, "--format", "xml", "-o", tmp_path / "out").stderr
        assert (tmp_path / "out/a.txt.xml").read_bytes() == result.stdout_bytes


@pytest.mark.parametrize("address", ["nonsense://x", "127.0.0.1"])
def test_a_malformed_scheduler_address_is_refused(address):
    pytest.importorskip("distributed")
    result = parse("-s", TEXT, "--scheduler", address)
    assert result.exit_code == 1
    assert f"tcp://HOST:8786, not {address!r}" in result.stderr


def test_a_step_that_the_model_lacks_is_refused_only_if_asked_for(tmp_path):
    MemoryBasedTagger([[("a", "X")]]).save(tmp_path / "tagger.npz")
    assert parse("-s", "a", "--model", tmp_path).stdout == "a/X\n"
    assert "no relations.npz" in parse("-s", "a", "--model", tmp_path, "-OR").stderr


@pytest.mark.parametrize("format", ["slash", "conll", "json"])
def test_the_corpus_reader_finds_the_parse_in_json_lines(format, tmp_path, monkeypatch):
    records = "".join(json.dumps({"text": text}) + "\n" for text in (TEXT, "", "Owls hunt."))
    parse_files([write(tmp_path / "a.jsonl", records)], tmp_path / "out", format=format, into="p")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    reader = ParsedCorpusReader(tmp_path / "out", into="p")
    assert list(reader.sentences()) == ShallowParser().analyze(TEXT + "Owls hunt.")
    assert reader.tagged_words(tagset="universal")[0] == ("The", "DET")


def test_the_corpus_reader_refuses_a_folder_with_nothing_that_it_reads(tmp_path, monkeypatch):
    parse_files([write(tmp_path / "a.txt", TEXT)], tmp_path, format="conllu")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(ValueError, match="--format slash, conll or json"):
        ParsedCorpusReader(tmp_path)


def test_every_record_before_a_bad_line_is_written():
    result = parse("--field", "t", stdin='{"t": "One."}\n{"t": "Two."}\n{bad\n')
    assert [json.loads(line)["t"] for line in result.stdout.splitlines()] == ["One.", "Two."]
    assert (result.exit_code, "line 3" in result.stderr) == (1, True)


def test_a_string_is_plain_text_whatever_the_field():
    assert parse("-s", TEXT, "--field", "t").stdout == slashes(TEXT)
