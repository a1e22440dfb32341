"""Stages that were trained on different tag sets cannot be combined."""

import nltk
import pytest
from click.testing import CliRunner

from nltk_mbsp import (
    MemoryBasedChunker,
    MemoryBasedLemmatizer,
    MemoryBasedTagger,
    RelationFinder,
    ShallowParser,
    read_conllu,
)
from nltk_mbsp.cli import main
from tests.samples import CHUNKED, TAGGED

DUTCH = """1 Uilen uil NOUN N|soort _ 2 nsubj _ _
2 eten eten VERB WW|pv _ 0 root _ _
3 muizen muis NOUN N|soort _ 2 obj _ _
""".replace(" ", "\t")


@pytest.fixture(scope="module")
def dutch_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("dutch")
    (directory / "nl.conllu").write_text(DUTCH)
    gold = read_conllu(directory / "nl.conllu")
    MemoryBasedTagger([gold[0].tagged]).save(directory / "tagger.npz")
    MemoryBasedChunker([gold[0].chunk_tree()]).save(directory / "chunker.npz")
    RelationFinder(gold).save(directory / "relations.npz")
    return directory


@pytest.mark.parametrize(
    ("command", "stage"),
    [
        ("evaluate relations nl.conllu --model relations.npz", "relations"),
        ("parse -s eten --model chunker.npz", "chunker"),
        ("parse -s eten --model tagger.npz", "chunker"),
        ("parse -s eten -L --model tagger.npz", "lemmatizer"),
    ],
)
def test_commands_reject_mismatched_stages(dutch_directory, monkeypatch, command, stage):
    monkeypatch.chdir(dutch_directory)
    result = CliRunner().invoke(main, command.split())
    assert result.exit_code == 1 and f"but the {stage} stage was trained on" in result.stderr


def test_model_directory_evaluates(dutch_directory, monkeypatch):
    monkeypatch.chdir(dutch_directory)
    result = CliRunner().invoke(main, ["evaluate", "relations", "nl.conllu", "--model", "."])
    assert "F1 100.00" in result.stdout


def test_entity_stage_is_checked_on_first_use(dutch_directory):
    tagger = MemoryBasedTagger.load(dutch_directory / "tagger.npz")
    sentence = ShallowParser(tagger=tagger, chunker=None, lemmatizer=None).analyze("eten")[0]
    with pytest.raises(ValueError, match="the entities stage was trained on"):
        assert sentence.entities


@pytest.mark.parametrize(
    "make_stages",
    [
        lambda: {"tagger": nltk.UnigramTagger(TAGGED)},
        lambda: {"tagger": MemoryBasedTagger(TAGGED)},
        lambda: {"tagger": MemoryBasedTagger([[("cat", "NN"), ("p53", "GENE"), ("x", "DRUG")]])},
        lambda: {"chunker": MemoryBasedChunker(CHUNKED)},
        lambda: {"lemmatizer": MemoryBasedLemmatizer([("cats", "n", "cat")])},
        lambda: {"lemmatizer": MemoryBasedLemmatizer([("cats", None, "cat")])},
    ],
)
def test_compatible_stages_combine(make_stages):
    sentence = ShallowParser(**make_stages()).analyze("The cat slept.")[0]
    assert sentence.chunks and sentence.entities == []
