import json

import pytest
from click.testing import CliRunner
from nltk import tree2conlltags

from nltk_mbsp.cli import main
from tests.samples import CHUNKED, GOLD, NAMED, PENN, TRIPLES


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def columns(sentences):
    return "\n".join("".join(" ".join(row) + "\n" for row in rows) for rows in sentences)


CONLL = columns(map(tree2conlltags, CHUNKED))
QUADRUPLES = "1 ate soup with spoon V\n2 like mice from Peru N\n"


@pytest.mark.parametrize(
    ("stage", "corpus", "score"),
    [
        ("tagger", CONLL, "accuracy"),
        ("tagger", "( ( O\n) ) O\n\n" + CONLL, "accuracy"),
        ("tagger", PENN, "accuracy"),
        ("tagger", GOLD.to_string("conllu"), "accuracy"),
        ("chunker", CONLL, "f_measure"),
        ("chunker", PENN.replace(" (VP", "\n  (VP"), "f_measure"),
        ("entities", columns(map(tree2conlltags, NAMED)), "f_measure"),
        ("lemmatizer", columns([TRIPLES]), "accuracy"),
        ("relations", PENN, "f_measure"),
        ("attacher", PENN, "accuracy"),
        ("attacher", QUADRUPLES, "accuracy"),
    ],
    ids=lambda value: value[:12],
)
def test_each_stage_from_each_kind_of_file(tmp_path, stage, corpus, score):
    path, model = tmp_path / "corpus", tmp_path / "model.npz"
    path.write_bytes(corpus.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("train", stage, path, "-o", model).exit_code == 0
    assert json.loads(run("evaluate", stage, path, "--model", model, "--json").stdout)[score] == 1


def test_a_trained_stage_goes_into_parse(tmp_path):
    (tmp_path / "corpus").write_text("el DET\ngato N\n")
    run(
        "train",
        "tagger",
        tmp_path / "corpus",
        "-o",
        tmp_path / "es/tagger.npz",
        "--learner",
        "IGTree",
    )
    for model in ("es", "es/tagger.npz"):
        assert (
            run("parse", "-OT", "-s", "el gato", "--model", tmp_path / model).stdout
            == "el/DET gato/N\n"
        )


@pytest.mark.parametrize(
    ("stage", "corpus", "score", "least"),
    [
        ("chunker", "conll2000", "f_measure", 0.938),
        ("chunker", "treebank_chunk", "f_measure", 0.88),
        ("tagger", "treebank", "accuracy", 0.96),
        ("attacher", "ppattach", "accuracy", 0.8),
        ("relations", "treebank", "f_measure", 0.7),
    ],
)
def test_nltk_corpora_by_name(nltk_data, stage, corpus, score, least):
    nltk_data(f"corpora/{corpus.removesuffix('_chunk')}")
    result = run("evaluate", stage, corpus, "--json")
    assert result.stderr == f"Using {corpus}:test\n"
    assert least < json.loads(result.stdout)[score] < 1


def test_the_error_page(tmp_path):
    (tmp_path / "corpus").write_text(CONLL.replace("B-PP", "B-ADVP"))
    assert (
        run("evaluate", "chunker", tmp_path / "corpus", "--html", tmp_path / "page").exit_code == 0
    )
    assert "spoon" in (tmp_path / "page").read_text()


@pytest.mark.parametrize(
    ("stage", "corpus", "more", "message"),
    [
        ("chunker", "", [], "no tokens"),
        ("chunker", CONLL + "ragged NN\n", [], "line 22"),
        ("chunker", PENN + "(S (NP (NN open)", [], "line 5: the tree has no closing"),
        ("chunker", PENN + "(S " * 1000, [], "line 5: the tree is over the limit"),
        ("relations", CONLL, [], "CoNLL-U or Penn trees"),
        ("tagger", CONLL, ["--feature", "hue[0]"], "unknown feature 'hue[0]'"),
        ("tagger", CONLL, ["-o", "corpus"], "is an input"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input(tmp_path, monkeypatch, stage, corpus, more, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus").write_text(corpus)
    result = run("train", stage, "corpus", "-o", "model", *more)
    assert result.exit_code == 1 and message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["corpus"]


def test_an_unknown_corpus():
    assert "neither a file nor an NLTK corpus" in run("evaluate", "tagger", "nowhere.txt").stderr


def test_chunk_labels_are_not_learned_as_lemmas(tmp_path):
    (tmp_path / "a").write_text("Owls NNS B-NP\nhunt VBP B-VP\n. . O\n")
    arguments = ["train", "lemmatizer", str(tmp_path / "a"), "-o", str(tmp_path / "b")]
    assert "where lemmas belong" in CliRunner().invoke(main, arguments).stderr
