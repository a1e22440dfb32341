"""An output directory never loses a file, and its corpus has each current text once."""

import json
import os
import shutil
from pathlib import Path

import nltk
import pytest
from click.testing import CliRunner

from nltk_mbsp import ParsedCorpusReader, ShallowParser, parse_files
from nltk_mbsp.cli import main
from nltk_mbsp.corpus.manifest import MANIFEST_FILENAME, Manifest

EDITED_OUTPUT = "Edited/VBN/I-VP/O/O/O/edit\n"


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    for directory, text in ("2019", "Owls"), ("2020", "Cats"):
        Path(directory).mkdir()
        Path(directory, "r.txt").write_text(text)


def run_parse(arguments, exit_code=0, stdin=None):
    result = CliRunner().invoke(main, ["parse", *arguments.split()], input=stdin)
    assert result.exit_code == exit_code, result.output
    return result


def read_words(directory="out"):
    return sorted(ParsedCorpusReader(Path(directory).absolute()).words())


def list_outputs(directory="out"):
    return sorted(x.relative_to(directory).as_posix() for x in Path(directory).rglob("[!.]*.*"))


@pytest.mark.parametrize("flags", ["", "-OT"])
def test_edited_output_is_kept_without_overwrite(flags):
    run_parse("2019 -o out")
    Path("out/r.txt.slash").write_text(EDITED_OUTPUT)
    assert "r.txt.slash, which was edited" in run_parse(f"2019 -o out {flags}", 1).stderr
    assert read_words() == ["Edited"]
    run_parse("2019 -o out --overwrite")
    assert read_words() == ["Owls"]


def test_foreign_file_is_kept_and_other_inputs_are_parsed():
    Path("out").mkdir()
    Path("out/r.txt.slash").write_text(EDITED_OUTPUT)
    Path("out/.r.txt.slash.personal.partial").touch()
    Path("2019/s.txt").write_text("Dogs")
    with pytest.raises(ValueError, match="did not write; --overwrite"):
        parse_files(["2019"], "out")
    assert read_words() == ["Dogs", "Edited"]
    parse_files(["2019"], "out", overwrite=True)
    assert read_words() == ["Dogs", "Owls"]
    assert Path("out/.r.txt.slash.personal.partial").exists()


def test_output_edited_during_the_run_is_kept():
    class EditingParser(ShallowParser):
        def parse_together(self, batches):
            Path("out/r.txt.slash").write_text(EDITED_OUTPUT)
            return super().parse_together(batches)

    with pytest.raises(ValueError, match="changed during this run"):
        parse_files(["2019"], "out", parser=EditingParser())
    assert read_words() == ["Edited"]


@pytest.mark.parametrize("deletes_first_input", [False, True])
def test_name_collision_keeps_the_first_output(deletes_first_input):
    run_parse("2019 -o out")
    if deletes_first_input:
        shutil.rmtree("2019")
    assert f"output of {Path('2019/r.txt')}" in run_parse("2020 -o out", 1).stderr
    assert read_words() == ["Owls"]
    run_parse("2020 -o out --overwrite")
    assert read_words() == ["Cats"]


def test_other_string_or_stream_is_a_collision():
    run_parse("-s One - -o out", stdin="Two")
    run_parse("-s One -o out")
    assert run_parse("-s Three - -o out", 1, stdin="Four").stderr.count("kept") == 2
    assert read_words() == ["One", "Two"]


def test_changed_input_list_creates_no_duplicate():
    for inputs in "2019", "2019 2020", "2020", ".", "2019/r.txt 2019":
        run_parse(f"{inputs} -o out")
    assert list_outputs() == ["2020/r.txt.slash", "r.txt.slash"]
    assert read_words() == ["Cats", "Owls"]


def test_reader_gives_a_text_once_after_another_format_or_a_rename():
    run_parse("2019 -o out")
    run_parse("2019 -o out --format conll")
    Path("2019/r.txt").rename("2019/s.txt")
    run_parse("2019 -o out")
    assert read_words() == ["Owls"]
    Path("out/r.txt.slash").write_text(EDITED_OUTPUT)
    assert read_words() == ["Edited"]


def test_output_of_a_failed_input_is_stale():
    run_parse("2019 2020 -o out --format conll")
    run_parse("2019 2020 -o out")
    Path("2019/r.txt").write_bytes(b"%PDF-")
    assert "r.txt.slash is stale" in run_parse("2019 2020 -o out", 1).stderr
    for directory, expected in ("out", ["Cats"]), (".", ["Cats"]), ("out/2019", []):
        with pytest.warns(UserWarning, match="skipped 2 stale"):
            assert read_words(directory) == expected
    with pytest.warns(UserWarning, match="reading 1 stale"):
        reader = ParsedCorpusReader(Path("out").absolute(), ["2019/r.txt.slash"])
    assert list(reader.words()) == ["Owls"]
    Path("2019/r.txt").write_text("Owls")
    run_parse("2019 -o out --format conll")
    run_parse("2019 -o out")
    assert read_words() == ["Cats", "Owls"]


def test_copied_project_is_up_to_date_and_can_be_updated():
    run_parse("2019 -o out")
    for name in "2019", "out":
        shutil.copytree(name, f"copy/{name}", copy_function=shutil.copy)
    inode = Path("copy/out/r.txt.slash").stat().st_ino
    run_parse("copy/2019 -o copy/out")
    assert Path("copy/out/r.txt.slash").stat().st_ino == inode
    Path("copy/2019/r.txt").write_text("Dogs")
    run_parse("copy/2019 -o copy/out")
    assert read_words("copy/out") == ["Dogs"]


def test_interrupt_after_the_rename_does_not_disown_the_output(monkeypatch):
    append_entry = Manifest.append_entry

    def interrupt_final_entry(self, name, entry):
        if not entry.pending_sha256:
            raise KeyboardInterrupt
        append_entry(self, name, entry)

    with monkeypatch.context() as context:
        context.setattr(Manifest, "append_entry", interrupt_final_entry)
        run_parse("2019 -o out", 130)
    run_parse("2019 -o out")
    assert read_words() == ["Owls"]


@pytest.mark.parametrize("first_output", ["2019/slash", "2019"])
def test_outputs_are_not_inputs(first_output):
    run_parse(f"2019 -o {first_output}")
    run_parse("2019 -o 2019/conll --format conll")
    assert list_outputs("2019/conll") == ["r.txt.conll"]
    assert run_parse("-O .").stdout.split() == ["Owls", "Cats"]
    assert "only outputs" in run_parse("2019/conll", 1).stderr
    assert "Owls" in run_parse("2019/conll/r.txt.conll").stdout


@pytest.mark.filterwarnings("default:skipped")
def test_other_files_in_an_output_directory_are_reported():
    run_parse("2019 -o 2019/slash")
    Path("2019/slash/notes.txt").write_text("Notes")
    result = run_parse("-O 2019")
    assert result.stdout == "Owls\n" and "notes.txt" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a FIFO")
@pytest.mark.filterwarnings("default:skipped")
def test_fifo_in_an_input_directory_is_skipped():
    os.mkfifo("2019/fifo")
    result = run_parse("-O 2019")
    assert result.stdout == "Owls\n" and "fifo, which is not a regular file" in result.stderr


def write_version_020_output(source, name):
    """Write an output and its manifest line as version 0.2.0 did."""
    path = Path("out", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(ShallowParser().analyze(Path(source).read_text()).to_string())
    signatures = [[x.st_size, x.st_mtime_ns, x.st_ino] for x in map(os.stat, (source, path))]
    with Path("out", MANIFEST_FILENAME).open("a") as file:
        file.write("\n" + json.dumps({name: ["0123456789abcdef", *signatures]}))


def test_version_020_directory_is_read_and_updated():
    write_version_020_output("2019/r.txt", "r.txt.slash")
    write_version_020_output("2019/r.txt", "2019/r.txt.slash")
    write_version_020_output("2020/r.txt", "2020/r.txt.slash")
    assert read_words() == ["Cats", "Owls"]
    run_parse("2019 2020 -o out")
    assert read_words() == ["Cats", "Owls"]
    Path("2020/r.txt").write_text("Dogs")
    run_parse("2019 2020 -o out")
    assert read_words() == ["Dogs", "Owls"]


def test_version_020_outputs_are_not_overwritten_unsafely():
    write_version_020_output("2019/r.txt", "r.txt.slash")
    assert "another input" in run_parse("2020 -o out", 1).stderr
    Path("out/r.txt.slash").write_text(EDITED_OUTPUT)
    assert "edited" in run_parse("2019 -o out", 1).stderr
    assert read_words() == ["Edited"]
