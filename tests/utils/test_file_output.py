"""The output guard, atomic writing, and the standard streams of commands."""

import os
import stat
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from nltk_mbsp.cli import main, windows
from nltk_mbsp.text.formats import FORMATS
from nltk_mbsp.utils.file_output import replacing

COMMAND = [sys.executable, "-m", "nltk_mbsp"]
TEXT_COMMANDS = [["parse"], ["search", "[NP]"], ["triples"]]
COLUMNS = "Owls NNS B-NP B-NP\nhunt VBP B-VP B-VP\n\n"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes and permission bits")


def write_new_content(path):
    with replacing(path) as file:
        file.write(b"new")


@posix_only
def test_replacing_keeps_permissions(tmp_path):
    path = tmp_path / "model"
    path.touch(0o600)
    write_new_content(path)
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


@posix_only
def test_replacing_writes_into_a_fifo(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_new_content(path)
        assert reader.read() == b"new"
    assert path.is_fifo()


@posix_only
def test_replacing_accepts_a_long_filename(tmp_path):
    write_new_content(tmp_path / ("a" * 250))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_replacing_refuses_a_directory(tmp_path):
    with pytest.raises(OSError, match=tmp_path.name) as caught:
        write_new_content(tmp_path)
    assert "partial" not in str(caught.value)


@posix_only
def test_replacing_appends_to_redirected_standard_output(tmp_path):
    code = "from nltk_mbsp.utils.file_output import replacing\nwith replacing('/dev/stdout') as f: "
    log = tmp_path / "log"
    log.write_text("a")
    with log.open("ab") as file:
        command = [sys.executable, "-c", f"{code}f.write(b'b')\nprint('c')"]
        subprocess.run(command, stdout=file, cwd=Path(__file__).parents[2], check=True)
    assert log.read_text() == "abc\n"


def run_in_process(arguments, monkeypatch, **streams):
    """Return the exit status of a command whose standard streams are ``streams``."""
    with monkeypatch.context() as context, pytest.raises(SystemExit) as exit_info:
        for name, stream in streams.items():
            context.setattr(sys, name, stream)
        main([str(argument) for argument in arguments])
    return exit_info.value.code


@pytest.fixture
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", TEXT_COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize("stream_name", ["stdout", "stderr"])
def test_output_stream_in_an_input_directory_is_not_read(
    working_directory, monkeypatch, capsys, command, stream_name
):
    Path("a.txt").write_text("Ann sold it.")
    Path("z.txt").write_text("Zebras eat grass.\n")
    with Path("z.txt").open("a") as file:
        assert run_in_process([*command, "."], monkeypatch, **{stream_name: file}) == 0
    output = Path("z.txt").read_text() + capsys.readouterr().out
    assert "Ann" in output and output.count("Zebras") == 1


@pytest.mark.parametrize(
    "command", [*TEXT_COMMANDS, ["parse", "--format", "xml"], ["score"], ["evaluate", "tagger"]]
)
@pytest.mark.parametrize("input_name", ["a.txt", "-"])
def test_appending_to_an_input_is_refused(
    working_directory, monkeypatch, capsys, command, input_name
):
    Path("a.txt").write_text(COLUMNS)
    with Path("a.txt").open() as stdin, Path("a.txt").open("a") as stdout:
        assert run_in_process([*command, input_name], monkeypatch, stdin=stdin, stdout=stdout) == 1
    assert "is an input and also the output" in capsys.readouterr().err
    assert Path("a.txt").read_text() == COLUMNS


@pytest.mark.parametrize(
    "arguments",
    [
        "train tagger - -o corpus",
        "score --html corpus",
        "evaluate chunker - --html corpus",
        "mbt -s train.settings -o corpus",
    ],
)
def test_standard_input_is_not_overwritten(working_directory, monkeypatch, capsys, arguments):
    Path("corpus").write_text(COLUMNS)
    if arguments.startswith("mbt"):
        Path("train").write_text("Owls NNS\nhunt VBP\n<utt>\n")
        assert run_in_process(["mbtg", "-T", "train"], monkeypatch) == 0
    with Path("corpus").open() as stdin:
        assert run_in_process(arguments.split(), monkeypatch, stdin=stdin) == 1
    assert "corpus is an input" in capsys.readouterr().err
    assert Path("corpus").read_text() == COLUMNS


@posix_only
def test_save_refuses_a_read_only_file():
    code = """
import os, sys
from nltk_mbsp import MemoryBasedTagger
tagger = MemoryBasedTagger([[("a", "X")]])
tagger.save(os.devnull)  # completes the lazy imports while they are readable
if os.getuid() == 0:
    os.setuid(65534)
tagger.save(sys.argv[1] + ".writable")
tagger.save(sys.argv[1])
"""
    with tempfile.TemporaryDirectory() as directory:  # tmp_path is closed to other users
        path = Path(directory, "tagger.npz")
        path.write_text("old")
        path.chmod(0o444)
        path.parent.chmod(0o777)
        result = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
        assert f"read-only: '{path}'" in result.stderr
        assert path.read_text() == "old"


def read_terminal_output(arguments, monkeypatch):
    controller, terminal = os.openpty()
    with os.fdopen(terminal, "w") as stdout:
        run_in_process(arguments, monkeypatch, stdout=stdout)
    output = b""
    with suppress(OSError):  # Linux signals the end with EIO
        while data := os.read(controller, 4096):
            output += data
    os.close(controller)
    return output.decode()


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        *(["parse", "--format", name] for name in FORMATS if name != "xml"),
        *(["search", "<.*>+", "--no-color", "--format", x] for x in ("text", "json", "csv")),
        ["triples", "--format", "csv"],
    ],
    ids=" ".join,
)
def test_terminal_output_escapes_control_characters(monkeypatch, command):
    output = read_terminal_output([*command, "-s", "Ann sold a\x1bb c\x9bd."], monkeypatch)
    assert "Ann" in output and not {"\x1b", "\x9b"} & set(output)


@posix_only
def test_terminal_output_of_other_commands_is_escaped(working_directory, monkeypatch):
    Path("a.txt").write_text("a B-N\x1bP B-N\x1bP\n")
    assert "N\\u001bP" in read_terminal_output(["score", "a.txt"], monkeypatch)


@posix_only
def test_search_keeps_its_own_colors_on_a_terminal(monkeypatch):
    output = read_terminal_output(["search", "sold", "--color", "-s", "Ann sold it."], monkeypatch)
    assert "\x1b[31m" in output


def test_error_message_escapes_control_characters(working_directory, monkeypatch, capsys):
    Path("a\x1b.txt").write_bytes(b"%PDF-")
    assert run_in_process(["parse", "."], monkeypatch) == 1
    assert "a\\u001b.txt" in capsys.readouterr().err


def test_commands_write_utf8_in_any_locale(tmp_path):
    (tmp_path / "é.txt").write_text("a B-É B-É\n", encoding="utf-8")
    options = {"capture_output": True, "env": os.environ | {"PYTHONIOENCODING": "cp1252"}}
    assert "É".encode() in subprocess.run([*COMMAND, "score", tmp_path / "é.txt"], **options).stdout
    assert "ü".encode() in subprocess.run([*COMMAND, "score", tmp_path / "ü"], **options).stderr


def test_windows_expands_only_file_arguments(working_directory, monkeypatch):
    Path("NNa.txt").write_text("Owls hunt.")
    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    monkeypatch.setattr(sys, "argv", ["nltk-mbsp", "search", "NN*", "*.txt", "-s", "NN*"])
    passed_arguments = []
    monkeypatch.setattr("click.Group.main", lambda _, args: passed_arguments.append(args))
    main()
    # Click expands the arguments only if it receives None.
    assert passed_arguments == [sys.argv[1:]]
    assert windows.expand_wildcards(["*.txt", "-", "no*"]) == ["NNa.txt", "-", "no*"]
