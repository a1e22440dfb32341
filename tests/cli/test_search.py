"""The search and triples commands."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from nltk_mbsp.cli import main

SOURCE = "Good morning.\n\nAcme bought a café.\nThe mill was\nbought by Ann.\n"
DEAL = "[VP lemma=buy object->what:[NP]]"


@pytest.fixture
def news(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news.txt").write_text(SOURCE, encoding="utf-8")
    return "news.txt"


def run(*arguments, status=0, **settings):
    result = CliRunner().invoke(main, arguments, **settings)
    assert result.exit_code == status, result.output
    return result


def records(*arguments):
    return [json.loads(line) for line in run(*arguments, "--format", "json").stdout.splitlines()]


def rows(*arguments):
    return list(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv").stdout)))


@pytest.mark.filterwarnings("default")
def test_a_warning_is_one_plain_line(news):
    [line] = run("search", "[np]", news).stderr.splitlines()
    assert line.startswith("Warning: ") and line.endswith("write it in capitals")


def test_text(news):
    assert run("search", DEAL, news).stdout.splitlines() == [
        "news.txt:3: Acme [[bought]] a café.\twhat=a café",
        "news.txt:4: The mill [[was bought]] by Ann.\twhat=The mill",
    ]
    assert run("triples", input="Ann sold it in May.").stdout == "-:1: Ann | sell | it | in May\n"
    assert "\x1b[31m\x1b[1m[[bought]]\x1b[0m" in run("search", DEAL, news, "--color").stdout


def test_a_text_cannot_steer_the_terminal(news, tmp_path):
    (tmp_path / "a\x1b[2J.txt").write_text("Ann sold \x1b[2Jit\x07.")
    output = run("search", "<.*>+", "a\x1b[2J.txt", "--color").stdout
    assert "sold" in output
    assert "\x1b[2J" not in output
    assert "\x07" not in output


def test_offsets_slice_the_file(news):
    what = [record["captures"]["what"][0] for record in records("search", DEAL, news)]
    assert [SOURCE[x["start"] : x["end"]] for x in what] == ["a café", "The mill"]
    for row in rows("search", DEAL, news):
        assert SOURCE[int(row["what_start"]) : int(row["what_end"])] == row["what"]
    found = rows("triples", news)
    assert [SOURCE[int(x["subject_start"]) : int(x["subject_end"])] for x in found] == [
        "Acme",
        "Ann",
    ]
    assert [x["form"] for x in records("triples", news)] == ["active", "passive"]


@pytest.mark.parametrize("threads", ["1", "3"])
def test_lines_and_offsets_across_batches(news, tmp_path, threads):
    (tmp_path / "long.txt").write_text(SOURCE * 800, encoding="utf-8")
    found = records("search", "acme", "long.txt", news, "--threads", threads)
    assert [(x["file"], x["line"], x["start"]) for x in found] == [
        *(("long.txt", 3 + 5 * i, 15 + len(SOURCE) * i) for i in range(800)),
        (news, 3, 15),
    ]


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_numbers_and_offsets_with_other_line_ends(news, tmp_path, newline):
    text = SOURCE.replace("\n", newline)
    (tmp_path / news).write_bytes(text.encode())
    matches = records("search", DEAL, news)
    assert [x["line"] for x in matches] == [3, 4]
    assert text[matches[0]["start"] : matches[0]["end"]] == "bought"


def test_json_lines_input(news, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "Hi."}\n\n{"text": "Hi.\\n\\nAnn sold it."}\n')
    [triple] = records("triples", "in.jsonl", "--complete")
    assert (triple["line"], triple["subject"]["start"]) == (3, 5)


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1 point", "-5 degrees", "@home now"])
def test_a_formula_stays_text(text):
    [row] = rows("search", "all:<.*>+", "-s", text)
    assert row["text"] == row["all"] == row["sentence"] == f"'{text}"


def test_a_capture_does_not_take_another_columns_name():
    [row] = rows("search", "file:b", "-s", "a b")
    assert (row["file_"], row["text"]) == ("b", "b")


def test_multiwords_file(news, tmp_path):
    (tmp_path / "terms").write_text("bank of leeds\n\n")
    found = records("search", "^[NP]", "-s", "The Bank of Leeds grew.", "--multiwords", "terms")
    assert found[0]["text"] == "The Bank of Leeds"


def test_errors(news):
    assert "\n  [NP] <VB\n       ^" in run("search", "[NP] <VB", news, status=2).stderr
    result = run("triples", "absent.txt", news, status=1)
    assert "absent.txt" in result.stderr
    assert len(result.stdout.splitlines()) == 2
