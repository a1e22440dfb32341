"""The reader of column files uses the right columns, or names the ambiguity."""

import json
from pathlib import Path

import nltk
import pytest
from click.testing import CliRunner

from nltk_mbsp import EntityChunker, MemoryBasedTagger, pos_tag, read_conllu
from nltk_mbsp.cli import main
from nltk_mbsp.cli.corpus_arguments import examples
from nltk_mbsp.eval import read_conll, score_lemmas, score_lemmatizer

TAGGED = [[("Hello", "UH"), ("!", ".")], [("Owls", "NNS"), ("hunt", "VBP")]]
PLAIN = "Hello\tUH\n!\t.\n\nOwls\tNNS\nhunt\tVBP\n"
ENTITIES = "Melbourne B-LOC\nwon O\n\nAda B-PER\nLovelace I-PER\nwrote O\n"


@pytest.fixture(autouse=True)
def use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_corpus(text):
    Path("corpus").write_bytes(text.encode())
    return "corpus"


def read_examples(stage, text, columns=None):
    return examples(stage, write_corpus(text), "train", None, columns=columns)


def run_command(command):
    return CliRunner().invoke(main, command.split())


TAGGED_FILES = {
    "token numbers": "1 Hello UH\n2 ! .\n\n1 Owls NNS\n2 hunt VBP\n",
    "token numbers, no blank lines": "0 Hello UH\n1 ! .\n0 Owls NNS\n1 hunt VBP\n",
    "row numbers": "7 Hello UH\n8 ! .\n\n9 Owls NNS\n10 hunt VBP\n",
    "sentence numbers": "1 Hello UH\n1 ! .\n\n5 Owls NNS\n5 hunt VBP\n",
    "sentence numbers, no blank lines": "1 Hello UH\n1 ! .\n2 Owls NNS\n2 hunt VBP\n",
    "both numbers": "1 1 Hello UH\n1 2 ! .\n2 1 Owls NNS\n2 2 hunt VBP\n",
    "comment among numbers": "# Hello Owls\n1 Hello UH\n2 ! .\n\n1 Owls NNS\n2 hunt VBP\n",
    "lemma before tag": "Hello hello UH\n! ! .\n\nOwls owl NNS\nhunt hunt VBP\n",
    "offset before tag": "Hello 0 UH\n! 5 .\n\nOwls 7 NNS\nhunt 12 VBP\n",
    "empty column": "Hello _ UH\n! _ .\n\nOwls _ NNS\nhunt _ VBP\n",
    "tagged text of equal lengths": "Hello/UH !/.\nOwls/NNS hunt/VBP\n",
    "vertical tagged text": "Hello/UH\n!/.\n\nOwls/NNS\nhunt/VBP\n",
    "MBSP text": "Hello/UH/O/O !/./O/O\nOwls/NNS/B-NP/O hunt/VBP/B-VP/O\n",
    "header": "Token\tPart of speech\n" + PLAIN,
    "header with spaces": "Token Part of speech\n" + PLAIN,
    "header after a comment": "# exported on Monday\n\nWord\tPOS tag\n" + PLAIN,
    "header as a comment": "# word tag\n" + PLAIN,
    "repeated header": "word\ttag\n" + PLAIN.replace("\n\n", "\nword\ttag\n"),
    "header gives the order": "POS Word\nUH Hello\n. !\n\nNNS Owls\nVBP hunt\n",
    "empty cells": "word\ttag\tnote\nHello\tUH\t\n!\t.\tsic\n\t\t\nOwls\tNNS\t\nhunt\tVBP\t\n",
    "pandas": ",word,tag\n0,Hello,UH\n1,!,.\n,,\n2,Owls,NNS\n3,hunt,VBP\n",
    "semicolons": "sep=;\n" + PLAIN.replace("\t", ";"),
    "comma and space": PLAIN.replace("\t", ", "),
}


@pytest.mark.parametrize("name", TAGGED_FILES)
def test_words_and_tags_are_found(name):
    assert read_examples("tagger", TAGGED_FILES[name]) == TAGGED


@pytest.mark.parametrize(
    ("text", "message", "columns"),
    [
        ("9 Hello UH\n4 ! .\n\n7 Owls NNS\n3 hunt VBP\n", "column 1 has numbers", "word,tag"),
        ("s1 Hello UH\ns1 ! .\n\ns2 Owls NNS\ns2 hunt VBP\n", "column 1 has", "_,word,tag"),
        ("a Hello UH\na ! .\n\nb Owls NNS\nb hunt VBP\n", "column 1 has", "_,word,tag"),
        ("UH Hello\n. !\n\nNNS Owls\nVBP hunt\n", "column 2 looks like words", "tag,word"),
    ],
)
def test_ambiguous_file_needs_columns(text, message, columns):
    with pytest.raises(ValueError, match=f"{message}.*--columns"):
        read_examples("tagger", text)
    assert read_examples("tagger", text, columns) == TAGGED


def test_columns_option_reaches_train_and_evaluate():
    write_corpus("9 Hello UH\n4 ! .\n")
    assert "--columns" in run_command("train tagger corpus -o model").stderr
    assert run_command("train tagger corpus -o model --columns word,tag").exit_code == 0
    assert sorted(MemoryBasedTagger.load("model").labels()) == [".", "UH"]
    result = run_command("evaluate tagger corpus --model model --columns word,tag --json")
    assert json.loads(result.stdout)["accuracy"] == 1


def test_read_conll_takes_columns():
    path = write_corpus("B-NP NNS Owls\nB-VP VBP hunt\n")
    for columns in "chunk,tag,word", ["label", "pos", "token"]:
        assert str(read_conll(path, columns=columns)[0]) == "(S (NP Owls/NNS) (VP hunt/VBP))"


@pytest.mark.parametrize(
    ("stage", "text", "columns", "message"),
    [
        ("tagger", PLAIN, "word,colour", "unknown name 'colour'"),
        ("tagger", PLAIN, "word,word", "names 'word' twice"),
        ("tagger", PLAIN, "word,tag,lemma", "--columns has 3 names"),
        ("tagger", PLAIN, "word,_", "no column has tags"),
        ("tagger", "Woord\tWoordsoort\n" + PLAIN, None, "line 1: .* may be a header"),
        ("tagger", "My corpus\n\nword\ttag\n" + PLAIN, None, "line 1 precedes the header"),
        ("tagger", "a/DT b/NN\nc/DT d\n", None, "line 2: expected word/TAG"),
        ("tagger", "a\tDT\tO\nb\t\tO\n", None, "line 2: column 2 is empty"),
        ("tagger", "word\ttag\tchunk\n\tDT\tO\n", None, "line 2: column 1 is empty"),
        ("tagger", "word\ttag\tchunk\nDT\tO\n", None, "the header has 3 columns"),
        ("tagger", "a,DT\n,,,\nb,NN\n", None, "line 2: expected 2 columns"),
        ("tagger", "1 a X\n2-3 bc _\n2 b X\n3 c X\n", "_,word,tag", "line 2: .* multiword"),
        ("lemmatizer", "Owls NOUN NNS\nhunt VERB VBP\n", None, "has no lemmas"),
        ("lemmatizer", "Owls NNS _\nhunt VBP _\n", None, "no column has lemmas"),
        ("entities", "Ada NNP B-NP name\nran VBD B-VP none\n", None, r"\(column 4\).*--columns"),
    ],
)
def test_error_names_the_cause(stage, text, columns, message):
    with pytest.raises(ValueError, match=message):
        read_examples(stage, text, columns)


@pytest.mark.parametrize(
    "rows",
    [
        [("I", "pron"), ("#nlp", "hashtag"), ("#", "symbol"), ("is", "verb")],
        [("#nlp", "hashtag"), ("#ml", "hashtag")],
        [("I", "PRP"), ("# one", "NNP")],
        [("5", "CD"), ("6", "CD")],
        [("to", "TO"), ("in", "IN")],
        [("and/or", "CC"), ("a", "NP/N"), ("b", "N")],
    ],
)
def test_unusual_tokens_are_kept(rows):
    assert read_examples("tagger", "".join(f"{word}\t{tag}\n" for word, tag in rows)) == [rows]


def test_tagged_text_allows_slashes_in_words_and_unequal_lengths():
    expected = [[("1/2", "CD"), ("cup", "NN")], [("Go", "VB")]]
    assert read_examples("tagger", "1/2/CD cup/NN\nGo/VB\n") == expected


def test_label_column_is_chosen_from_all_rows():
    path = write_corpus("a DT O B-NP\n\n" * 600 + "b NN sg B-NP\n\nc NNS pl B-NP\n\n" * 400)
    assert {tree[0].label() for tree in read_conll(path)} == {"NP"}


def test_lemma_column_is_found_in_any_position():
    expected = [("Owls", "NNS", "owl"), ("hunted", "VBD", "hunt")]
    for text in "1 Owls owl NNS\n2 hunted hunt VBD\n", "Owls NNS owl O\nhunted VBD hunt O\n":
        assert read_examples("lemmatizer", text) == expected


@pytest.mark.parametrize("text", [ENTITIES, ENTITIES.replace("B-LOC", "U-LOC").replace("I-", "L-")])
def test_two_column_entities_train_and_score(text):
    write_corpus(text)
    assert run_command("train entities corpus -o model").exit_code == 0
    result = run_command("evaluate entities corpus --model model --json")
    assert json.loads(result.stdout)["f_measure"] == 1
    trees = read_conll("corpus")
    assert trees[0].leaves() == pos_tag(["Melbourne", "won"])
    assert EntityChunker(trees).chunk_types == ["LOC", "PER"]


def test_two_column_entities_use_the_given_tagger(tmp_path):
    write_corpus(ENTITIES)
    trees = read_conll("corpus", tagger=nltk.DefaultTagger("N"))
    assert trees[0].leaves() == [("Melbourne", "N"), ("won", "N")]
    (tmp_path / "nl").mkdir()
    MemoryBasedTagger(tree.leaves() for tree in trees).save("nl/tagger.npz")
    for _ in range(2):  # an earlier output in the model directory is not an input
        assert run_command("train entities corpus --tagger nl -o nl/entities.npz").exit_code == 0
    assert run_command("evaluate entities corpus --model nl").exit_code == 0
    mismatch = run_command("evaluate entities corpus --model nl/entities.npz")
    assert "tag sets do not match" in mismatch.stderr
    for command in (
        "train entities corpus --tagger nl -o nl/tagger.npz",
        "evaluate entities corpus --model nl --html nl/entities.npz",
    ):
        assert "is an input" in run_command(command).stderr


def format_conllu(*rows):
    """Each row has a word, a lemma, a UPOS tag, a head and a relation."""
    return "".join(
        f"{number}\t{word}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for number, (word, lemma, tag, head, relation) in enumerate(map(str.split, rows), 1)
    )


@pytest.mark.parametrize("command", ["train {} corpus -o model", "evaluate {} corpus"])
@pytest.mark.parametrize(
    ("stage", "row", "message"),
    [
        ("lemmatizer", "hunt _ VERB 0 root", "has no lemmas"),
        ("tagger", "hunt hunt _ 0 root", "line 1: UPOS and XPOS are missing"),
        ("chunker", "hunt hunt VERB _ _", "line 1: HEAD is missing"),
        ("chunker", "hunt hunt _ 0 root", "line 1: UPOS is missing"),
        ("relations", "hunt hunt VERB 0 _", "line 1: DEPREL is missing"),
        ("attacher", "hunt hunt VERB _ _", "line 1: HEAD is missing"),
    ],
)
def test_stage_names_the_missing_conllu_column(command, stage, row, message):
    write_corpus(format_conllu(row))
    result = run_command(command.format(stage))
    assert result.exit_code == 1 and message in result.stderr


def test_conllu_underscore_is_a_missing_value():
    text = format_conllu("Owls owl NOUN _ _", "hunted _ _ _ _", "_ _ PUNCT _ _")
    gold = read_conllu(write_corpus(text))
    assert gold[0].lemmata == ["owl", None, "_"]
    assert gold[0].parts_of_speech == ["NOUN", None, "PUNCT"]
    assert gold.columns().chunks is None
    assert score_lemmas(gold, gold).total.total == 2
    triples = [(word.string, word.type, word.lemma) for word in gold[0]]
    assert score_lemmatizer(nltk.PorterStemmer(), triples).total.total == 2
    assert read_examples("lemmatizer", text) == [("Owls", "NOUN", "owl"), ("_", "PUNCT", "_")]


def test_conllu_with_some_heads_missing_warns():
    path = write_corpus(format_conllu("Owls owl NOUN _ _", "hunt hunt VERB 0 root"))
    with pytest.warns(UserWarning, match="line 1: HEAD is missing"):
        assert read_conllu(path).columns().relations is None
