import json
import pickle

import nltk
import numpy as np
import pytest
from nltk import Tree
from nltk.chunk.util import ChunkScore

from nltk_mbsp import MemoryBasedChunker, RelationFinder, ShallowParser
from nltk_mbsp.eval import (
    ChunkReport,
    load_conll2000,
    load_treebank_chunk,
    score_chunker,
    score_lemmatizer,
    score_relations,
    score_trees,
)

GRAMMAR = nltk.RegexpParser("NP: {<DT>?<JJ>*<NN.*>+}\nVP: {<MD|VB.*>+}\nPP: {<IN>}")


def labelled(labels):
    return [(f"w{at}", "T", label) for at, label in enumerate(labels.split())]


def figures(score):
    return score.precision(), score.recall(), score.f_measure(0.3), score.accuracy(), len(score)


def nltk_score(parser, gold):
    score = ChunkScore()
    for tree in gold:
        score.score(tree, parser.parse(tree.leaves()))
    return score


@pytest.fixture(scope="module")
def gold(nltk_data):
    nltk_data("corpora/conll2000")
    return load_conll2000("test")


def test_totals_and_chunks_equal_nltks(gold):
    ours, theirs = score_chunker(GRAMMAR, gold[:400]), nltk_score(GRAMMAR, gold[:400])
    assert isinstance(ours, ChunkScore)
    assert figures(ours) == pytest.approx(figures(theirs))
    for name in ("missed", "incorrect", "correct", "guessed"):
        assert sorted(map(repr, getattr(ours, name)())) == sorted(
            map(repr, getattr(theirs, name)())
        )
    assert sum(len(error.gold) for error in ours.errors) == len(ours.missed())
    assert sum(len(error.guessed) for error in ours.errors) == len(ours.incorrect())
    assert ours.errors == sorted(ours.errors, key=lambda error: (error.sentence, error.start))
    for kind, counts in ours.by_type.items():
        assert sum(n for (_, guess), n in ours.confusion.items() if guess == kind) == counts.guessed
        assert sum(n for (truth, _), n in ours.confusion.items() if truth == kind) == counts.gold


def test_only_gold_types_are_scored_and_the_report_says_so(gold):
    noun_phrases = load_conll2000("test", ["NP"])[:200]
    report = MemoryBasedChunker().accuracy(noun_phrases)
    expected = nltk_score(MemoryBasedChunker(chunk_types=["NP"]), noun_phrases)
    assert figures(report) == pytest.approx(figures(expected))
    assert "Scored only the types in the gold data: NP\nGuessed but not scored: " in str(report)
    asked = score_chunker(MemoryBasedChunker(), gold[:200], chunk_types=["NP"])
    assert asked.to_dict(errors=True) == report.to_dict(errors=True)


def test_reading_between_sentences_changes_nothing(gold):
    report = ChunkReport()
    for tree in gold[:60]:
        report.score(tree, GRAMMAR.parse(tree.leaves()))
        report.f_measure(), report.errors
    whole = score_chunker(GRAMMAR, iter(gold[:60])).to_dict(errors=True)
    assert report.to_dict(errors=True) == whole == json.loads(json.dumps(whole))
    assert pickle.loads(pickle.dumps(report)).to_dict(errors=True) == whole


@pytest.mark.parametrize(
    ("truth", "guess", "kind", "start", "stop"),
    [
        ("O B-NP I-NP", "O O O", "missed", 1, 3),
        ("B-NP O O", "B-NP O B-NP", "spurious", 2, 3),
        ("B-NP I-NP", "B-VP I-VP", "wrong label", 0, 2),
        ("O B-NP I-NP", "B-NP I-NP I-NP", "boundary", 0, 3),
        ("B-NP I-NP B-NP", "B-NP B-NP I-NP", "boundary", 0, 3),
        ("B-NP I-NP I-NP", "B-NP O B-NP", "split", 0, 3),
        ("B-NP O B-NP", "B-NP I-NP I-NP", "merged", 0, 3),
    ],
)
def test_kinds_of_error(truth, guess, kind, start, stop):
    (error,) = score_trees([labelled(guess)], [labelled(truth)], chunk_types=["NP", "VP"]).errors
    assert (error.kind, error.start, error.stop) == (kind, start, stop)


@pytest.mark.parametrize(
    ("guessed", "message"),
    [
        ([labelled("B-NP")], "sentence 0: the guess has 1 tokens but the gold has 2"),
        ([[("w0", "T", "O"), ("x", "T", "O")]], "sentence 0, token 1: the guess has 'x'"),
        ([], "guessed sentences end after 0"),
        ([labelled("O O")] * 2, "gold sentences end after 1"),
        ([labelled("O NP")], "guessed sentence 0: 'NP' is not a chunk label"),
        ([None], "guessed sentence 0: expected a flat Tree"),
    ],
)
def test_mismatches_are_refused(guessed, message):
    with pytest.raises(ValueError, match=message):
        score_trees(guessed, [labelled("B-NP O")])


def test_nested_trees_need_a_choice_of_level():
    nested = [Tree("S", [Tree("PP", [("w0", "T"), Tree("NP", [("w1", "T")])])])]
    with pytest.raises(ValueError, match=r"guessed sentence 0: the chunk 'PP' holds.*nested="):
        score_trees(nested, [labelled("O B-NP")])
    assert score_trees(nested, [labelled("O B-NP")], nested="inner").f_measure() == 1
    assert score_trees(nested, [labelled("B-PP I-PP")], nested="outer").f_measure() == 1


def test_retagging_loses_no_chunk():
    assert score_trees([[("w0", "X", "B-NP")]], [labelled("B-NP")]).f_measure() == 1


def test_no_sentences_can_be_printed():
    assert "0 sentences" in str(score_trees([], []))


def test_the_interval_is_the_binomial_one_for_coin_tosses():
    guessed = [labelled("B-NP I-NP" if n % 2 else "B-NP O") for n in range(1600)]
    report = score_trees(guessed, [labelled("B-NP O")] * 1600)
    assert report.interval(4000) == pytest.approx(0.5 + np.array([-1.96, 1.96]) / 80, abs=0.002)
    assert report.interval(seed=1) == report.interval(seed=1) != report.interval(seed=2)


def test_loaders(gold, nltk_data):
    nltk_data("corpora/treebank")
    assert len(score_trees(gold, gold)) == 23_852
    expected = nltk.corpus.conll2000.chunked_sents("test.txt")
    assert load_conll2000("test", ["NP", "VP", "PP"]) == list(expected)
    train, test = map(load_treebank_chunk, ("train", "test"))
    assert (len(train), len(test)) == (4009 - 530, 530)


def test_a_missing_corpus_gives_the_download_line(monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(LookupError, match=r"nltk.download\('treebank'\)"):
        load_treebank_chunk("test")


OWLS = [nltk.chunk.tagstr2tree("[ The/X owl/X ] eats/X [ mice/X ] ./X"), Tree("S", [])]


def test_a_shallow_parser_is_scored_from_the_words():
    report = score_chunker(ShallowParser(), OWLS)
    assert (report.f_measure(), report.ignored) == (1, {"VP": 1}) and report.to_html()
    with pytest.raises(ValueError, match="has no chunker"):
        score_chunker(ShallowParser(chunker=None), OWLS)


def test_what_cannot_be_scored_is_told_what_to_pass():
    for parser in RelationFinder(), nltk.ChartParser(nltk.CFG.fromstring("S -> 'owl'")):
        with pytest.raises(TypeError, match="is no chunker"):
            score_chunker(parser, OWLS)
    with pytest.raises(TypeError, match="lemmatize or stem"):
        score_lemmatizer(ShallowParser(), [("mice", "NNS", "mouse")])
    with pytest.raises(TypeError, match="analyze_sents"):
        score_relations(ShallowParser(), [])
