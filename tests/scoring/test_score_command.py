import json
import os
import subprocess
import sys

import conlleval
import pytest
import seqeval.scheme
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities

from nltk_mbsp import schemes
from nltk_mbsp._native.formats.column_reader import Splitter
from nltk_mbsp.cli import main
from nltk_mbsp.eval import read_conll, score_labels, write_conll
from nltk_mbsp.text.column_files.reader import read_rows

CLEAN = """\
Owls NNS B-NP B-NP
cost VBP B-VP B-NP
# # B-NP I-NP
5 CD I-NP I-NP

# # B-NP B-NP
#owls NNS I-NP I-NP
fly VBP B-VP I-VP
"""
VARIANTS = {
    "tabs": CLEAN.replace(" ", "\t"),
    "aligned": CLEAN.replace(" ", " \t  "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "header": "Token POS Gold Predicted\n" + CLEAN,
    "commas": CLEAN.replace(" ", ",").replace("\n\n", "\n,,,\n"),
    "documents": "-DOCSTART- -X-\n\n" + CLEAN.replace("\n\n", "\n\n-DOCSTART-\n"),
    "comments": "# sent_id = 1\n# three more words\n#\n" + CLEAN.replace("5 CD", "#note\n5 CD"),
    "blank lines": "\n \n" + CLEAN.replace("\n\n", "\n\t\n\n") + "\n\n",
    "column before": CLEAN.replace(" NNS", " x NNS")
    .replace(" VBP", " x VBP")
    .replace(" CD", " x CD")
    .replace("# #", "# x #"),
    "no final newline": CLEAN.rstrip(),
    "space in a word": CLEAN.replace(" ", "\t").replace("Owls", "Barn owls"),
    "no-break space": CLEAN.replace("5", "5\u00a0000"),
}


def score(text, *flags):
    return CliRunner().invoke(main, ["score", *flags], input=text.encode())


def labels_of(scheme):
    marks = scheme.rstrip("12").replace("O", "")
    return st.sampled_from(["O", *(f"{mark}-{kind}" for mark in marks for kind in "XY")])


def test_the_report_has_conllevals_layout():
    assert score(CLEAN).output == (
        "processed 7 tokens with 5 phrases; found: 4 phrases; correct: 3.\n"
        "accuracy:  57.14%; precision:  75.00%; recall:  60.00%; FB1:  66.67\n"
        "               NP: precision:  66.67%; recall:  66.67%; FB1:  66.67  3\n"
        "               VP: precision: 100.00%; recall:  50.00%; FB1:  66.67  1\n"
    )


@pytest.mark.parametrize("name", VARIANTS)
def test_untidy_files_score_as_clean_ones(name):
    assert score(VARIANTS[name]).output == score(CLEAN).output


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        (CLEAN.replace("5 CD", "5"), [], "line 4: expected 4 columns"),
        (CLEAN.replace("Owls NNS", "Owls"), [], "line 1: expected 4 columns"),
        (CLEAN.replace("# # B-NP B-NP", "# # B-NP"), [], "line 6: expected 4 columns"),
        (CLEAN.replace("I-VP", "VP"), [], "line 8: 'VP' is not a chunk label"),
        (CLEAN.replace("I-VP", "S-VP"), ["--strict=IOB2"], "line 8: 'S-VP' is not a label of IOB2"),
        ("\n", [], "has no tokens"),
        (CLEAN.replace("P\n", "P 0.9\n"), [], "line 1: '0.9' is not a chunk label"),
        ("a B-X B-X NP\nb I-X I-X NP\nc O O O\n", [], "--columns"),
        (CLEAN, ["--columns", "gold,guess"], "--columns has 2 names"),
        (CLEAN, ["--columns", "word,tag,gold,_"], "names no 'guess' column"),
        (CLEAN, ["-d", "(a"], "not a valid regular expression"),
        ("The/DT cat/NN\nA/DT dog/NN\n", ["-r"], "expected a gold and a guessed label"),
        ("I a a\n#nlp b\nis c c\n", ["-r"], "line 2: expected 3 columns"),
    ],
)
def test_bad_files_name_the_line(text, flags, message):
    result = score(text, *flags)
    assert result.exit_code == 1 and message in result.output


def test_flags():
    assert score(CLEAN.replace(" ", "|"), "-d", "|").output == score(CLEAN).output
    assert r"Overall &   75.00\% &  60.00\% &  66.67 \\\hline" in score(CLEAN, "-l").output
    raw = json.loads(score("a N N\nb N N\nc - V\n", "-r", "-o", "-", "--json").output)
    assert (raw["gold"], raw["guessed"], raw["correct"]) == (2, 3, 2)
    strict = score(CLEAN, "--strict", "IOB2").output
    assert "found: 3 phrases; correct: 2" in strict and "strict: " in strict


def test_named_columns_choose_the_scored_labels():
    with_confidence = CLEAN.replace("P\n", "P 0.9\n")
    expected = score(CLEAN).output
    assert score(with_confidence, "--columns", "word,tag,gold,guess,_").output == expected
    assert score("word tag gold guess confidence\n" + with_confidence).output == expected


@pytest.mark.parametrize("row", ["#nlp hashtag noun", "# symbol noun"])
def test_hash_row_of_full_width_is_a_token(row):
    assert "accuracy:  66.67%" in score(f"I pron pron\n{row}\nis verb verb\n", "-r").output


@pytest.mark.parametrize(
    ("separator", "delimiter"),
    [(" \t ", r"\s+"), ("\t", r"\t"), (";;", "(;|,)+"), ("||", "||"), (".", ".")],
)
def test_delimiter_is_a_regular_expression(separator, delimiter):
    assert score(CLEAN.replace(" ", separator), "-d", delimiter).output == score(CLEAN).output


def test_docstart_rows_count_as_tokens():
    text = "-DOCSTART- -X- O O\n\n" + CLEAN
    expected = conlleval.evaluate(text.splitlines())["overall"]["tags"]["stats"]
    report = json.loads(score(text, "--json").output)
    assert (report["tokens"], report["accuracy"]) == (8, 5 / 8)
    assert (expected["gold"], expected["correct"]) == (8, 5)


def test_percentages_round_as_in_conlleval():
    text = "a B-X B-X\n" * 23 + "a B-X B-Y\n" * 137
    assert "accuracy:  14.38%; precision:  14.38%; recall:  14.38%" in score(text).output
    assert r"Overall &   14.38\% &  14.38\%" in score(text, "-l").output


@pytest.mark.parametrize(
    ("scheme", "labels"), [("BILOU", "B-X I-X L-X U-X O"), ("BMES", "B-X M-X E-X S-X O")]
)
def test_bilou_and_bmes_are_converted_and_scored(scheme, labels):
    iob2 = ["B-X", "I-X", "I-X", "B-X", "O"]
    assert schemes.convert(iob2, scheme) == labels.split()
    assert schemes.convert(labels.split(), "IOB2") == iob2
    text = "".join(f"a {label} {label}\n" for label in labels.split())
    for flags in [], ["--strict", scheme]:
        assert "with 2 phrases; found: 2 phrases; correct: 2" in score(text, *flags).output


def test_output_is_utf8_in_any_locale():
    result = subprocess.run(
        [sys.executable, "-m", "nltk_mbsp", "score"],
        input="a B-é地 B-é地\n".encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        check=True,
    )
    assert "é地: precision" in result.stdout.decode()


def test_the_page_shows_the_files_errors(tmp_path):
    assert score(CLEAN, "--html", str(tmp_path / "page.html")).output == score(CLEAN).output
    assert "Errors: 1 merged" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize("scheme", schemes.SCHEMES)
@settings(max_examples=300)
@given(st.data())
def test_chunks_are_seqevals_in_both_modes(scheme, data):
    labels = data.draw(st.lists(labels_of(scheme), min_size=1, max_size=8))
    # seqeval's default mode reads only the prefixes of IOBES.
    iobes = [label.translate(str.maketrans("LUM", "ESI")) for label in labels]
    assert schemes.spans(labels) == [(a, b + 1, kind) for kind, a, b in get_entities(iobes)]
    legal = schemes.convert(labels, scheme)
    assert schemes.strict_spans(legal, scheme) == schemes.spans(labels)
    # seqeval's strict IOE1 drops a chunk from the legal E-X I-X, and its strict IOB1 keeps the
    # tail of the illegal B-X I-X.
    if scheme == "BMES":
        assert schemes.strict_spans(labels, scheme) == schemes.strict_spans(iobes, "IOBES")
    elif scheme != "IOE1":
        labels = legal if scheme == "IOB1" else labels
        strict = seqeval.scheme.Tokens(labels, getattr(seqeval.scheme, scheme)).entities
        assert schemes.strict_spans(labels, scheme) == [(e.start, e.end, e.tag) for e in strict]


def test_strict_scoring_drops_needless_marks():
    assert schemes.strict_spans(["B-X", "I-X", "O", "I-X"], "IOB1") == [(3, 4, "X")]
    assert schemes.strict_spans(["I-X", "E-X", "O", "I-X"], "IOE1") == [(3, 4, "X")]


@given(st.lists(st.lists(st.tuples(*[labels_of("IOB2")] * 2), min_size=1), min_size=1))
def test_totals_are_those_of_the_python_conlleval(sentences):
    lines = [x for s in sentences for x in [*(f"w {gold} {guess}" for gold, guess in s), ""]]
    expected = conlleval.evaluate(lines)["overall"]["chunks"]["stats"]
    total = score_labels(*([[pair[at] for pair in s] for s in sentences] for at in (1, 0))).total
    assert {"gold": total.gold, "pred": total.guessed, "correct": total.correct} == expected


@pytest.mark.parametrize("scheme", schemes.SCHEMES)
def test_files_round_trip_in_every_scheme(scheme, tmp_path):
    path = tmp_path / "chunks.txt"
    path.write_text(CLEAN)
    trees = read_conll(path)
    write_conll(trees, path, scheme)
    assert read_conll(path) == trees
    labels = [row[2] for row in read_rows(path)[0]]
    assert labels == schemes.convert(["B-NP", "B-VP", "B-NP", "I-NP"], scheme)


@given(st.lists(st.text("AaBb \t\u00a0é\U0001f989") | st.text()))
def test_the_splitter_is_str_split(lines):
    lines = [*lines, "Aa BB Aa"]  # these two words share a slot
    assert list(map(Splitter(), lines)) == [line.split() for line in lines]


def test_the_page_never_replaces_the_input(tmp_path):
    path = tmp_path / "guesses"
    path.write_text(CLEAN)
    assert "is an input" in score("", str(path), "--html", str(path)).stderr
    assert path.read_text() == CLEAN


def test_a_conll_file_named_gz_can_be_read_back(tmp_path):
    write_conll([[("Owls", "NNS", "B-NP")]], tmp_path / "gold.gz")
    assert read_rows(tmp_path / "gold.gz") == [[("Owls", "NNS", "B-NP")]]
