import json

import matplotlib
import nltk
import pytest
from scipy.stats import binomtest

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger, ShallowParser, eval, from_treebank
from nltk_mbsp.core.columns import Columns

matplotlib.use("Agg")


@pytest.fixture(scope="module")
def trees(nltk_data):
    nltk_data("corpora/conll2000")
    return eval.load_conll2000("test")[:300]


def coin_tosses(right):
    return [[("a", "T", "B-NP"), ("b", "T", "O" if hit else "I-NP")] for hit in right]


def test_p_is_the_sign_tests_where_each_sentence_is_one_trial():
    one, other = coin_tosses([1] * 20 + [0] * 10 + [1] * 30), coin_tosses([0] * 20 + [1] * 40)
    result = eval.compare({"b": other, "a": one, "c": one}, coin_tosses([1] * 60), rounds=40_000)
    assert result.p_value("a", "b") == pytest.approx(binomtest(20, 30).pvalue, abs=0.005)
    assert result.p_value("a", "c") == 1
    assert list(result.reports) == ["a", "c", "b"]
    lead = result.differences[1]
    assert lead.low < lead.lead == pytest.approx(10 / 60) and lead.lead < lead.high
    assert json.loads(json.dumps(result.to_dict()))["differences"][1]["worse"] == "b"


def test_reports_on_other_sentences_are_not_compared(trees):
    one, other = (eval.score_trees(some, some) for some in (trees[:5], trees[5:10]))
    with pytest.raises(ValueError, match="not scored against the same gold"):
        eval.compare({"a": one, "b": other})


def test_each_sentence_is_held_out_once_and_never_trained_on():
    corpus = [[(f"w{n}", "T")] for n in range(23)]
    result = eval.cross_validate(nltk.UnigramTagger, corpus, folds=4)
    assert sorted(n for fold in result.held_out for n in fold) == list(range(23))
    assert result.scores == [0] * 4
    assert all(list(fold.by_group) == ["unknown"] for fold in result.folds)
    assert result.held_out != eval.cross_validate(nltk.UnigramTagger, corpus, 4, 1).held_out
    with pytest.raises(ValueError, match="folds must be from 2 to the 23"):
        eval.cross_validate(nltk.UnigramTagger, corpus, folds=24)


def test_a_learning_curve_rises_and_is_plotted(trees):
    curve = eval.learning_curve(MemoryBasedChunker, trees[:200], trees[200:], [10, 200])
    small, large = (100 * report.f_measure() for report in curve.reports.values())
    assert small + 5 < large
    line = eval.plot_learning_curve({"ours": curve}).lines[0]
    assert list(line.get_ydata()) == pytest.approx([small, large])
    axes = eval.plot_confusion(curve.reports[200])
    assert str(curve.reports[200].by_type["NP"].correct) in [t.get_text() for t in axes.texts]


def test_tagger_scores_equal_nltks(trees):
    train, test = ([tree.leaves() for tree in part] for part in (trees[:200], trees[200:]))
    tagger = nltk.UnigramTagger(train, backoff=nltk.DefaultTagger("NN"))
    report = eval.score_tagger(tagger, iter(test), train=train)
    assert report.accuracy() == report.figure == pytest.approx(tagger.accuracy(test))
    assert report.by_type["NN"].precision == pytest.approx(tagger.precision(test)["NN"])
    known = {word for sentence in train for word, _ in sentence}
    unknown = [tag for sentence in test for word, tag in sentence if word not in known]
    assert report.by_group["unknown"][1:] == (len(unknown), unknown.count("NN"))


def test_calibration_by_hand():
    report = eval.Calibration("tag", [(1.0, True), (0.9, False), (0.25, True)], 2)
    assert report.error == pytest.approx((2 * 0.45 + 0.75) / 3)
    assert report.brier == pytest.approx((0.81 + 0.5625) / 3)


def test_surer_answers_are_more_often_right(trees):
    tagged = [tree.leaves() for tree in trees]
    for stage, gold in ((MemoryBasedChunker(), trees), (MemoryBasedTagger(), tagged)):
        *_, unsure, sure = eval.calibration(stage, gold, bins=4).bins
        assert unsure.accuracy + 0.1 < sure.accuracy


def analysis(chunks, **more):
    words = ["Hi", "The", "owl", "ate", "mice", "at", "night", "in", "barns"]
    return Columns(words, [1, 9], chunks=f"O {chunks} B-PP B-NP B-PP B-NP".split(), **more)


def test_relations_match_by_head_word():
    gold = analysis("B-NP I-NP B-VP B-NP", relations=[(1, 3, "SBJ"), (4, 3, "OBJ")])
    guess = analysis("O B-NP B-VP B-NP", relations=[(2, 3, "SBJ"), (6, 3, "OBJ"), (8, 3, "LOC")])
    report = eval.score_relations(guess, gold)
    assert {role: c.f_measure for role, c in report.by_type.items()} == {"SBJ": 1, "OBJ": 0}
    assert (report.figure, report.to_dict()["ignored"]) == (0.5, {"LOC": 1})
    assert [(e.kind, e.argument) for e in report.errors] == [
        ("missed", "mice"),
        ("spurious", "night"),
    ]
    assert "F1 50.00" in str(report)


def test_anchors_are_scored_over_the_pnps_that_were_found():
    gold = analysis("B-NP I-NP B-VP B-NP", pnps=[(5, 7, 1), (7, 9, 3)])
    report = eval.score_anchors(analysis("O B-NP B-VP B-NP", pnps=[(5, 7, 2), (7, 8, 4)]), gold)
    assert (report.total, report.to_dict()["pnps"]["recall"]) == ((1, 1, 1), 0.5)
    report = eval.score_anchors(analysis("O B-NP B-VP B-NP", pnps=[(5, 7, -1), (7, 9, 4)]), gold)
    assert [error[:5] for error in report.errors] == [
        (1, 4, "at night", "owl", ""),
        (1, 6, "in barns", "ate", "mice"),
    ]
    assert "Anchors of 2 PNPs" in str(report)


def test_lemmas():
    gold = Columns(["Owls", "ate"], [2], tags=["NNS", "VBD"], lemmas=["owl", "eat"])
    report = eval.score_lemmas(Columns(["Owls", "ate"], [2], lemmas=["Owl", "ate"]), gold)
    assert {name: row.accuracy for name, row in report.by_group.items()} == {"nouns": 1, "verbs": 0}
    triples = zip(gold.words, gold.tags, gold.lemmas)
    assert eval.score_lemmatizer(nltk.PorterStemmer(), triples).by_group == report.by_group
    with pytest.raises(ValueError, match="guessed sentences have no lemmas"):
        eval.score_lemmas(Columns(["Owls", "ate"], [2]), gold)
    with pytest.raises(ValueError, match="token 1: the guess has 'eat'"):
        eval.score_lemmas(Columns(["Owls", "eat"], [2], lemmas=["a", "b"]), gold)


def test_a_parse_is_scored_against_a_treebank_as_both_come():
    tree = "(S (NP-SBJ (PRP I)) (VP (VBD ate) (NP (NN soup)) (PP (IN with) (NP (NNS spoons)))))"
    gold = from_treebank([nltk.Tree.fromstring(tree)])
    guess = ShallowParser().analyze_sents([["I", "ate", "soup", "with", "spoons"]])
    assert eval.score_relations(guess, gold).by_type["SBJ"].correct == 1
    assert eval.score_anchors(guess, list(gold)).found.correct == 1
    assert eval.score_lemmas(guess, guess).total == (1, 5, 5)


def test_wordnet_is_scored_on_penn_tags(nltk_data):
    nltk_data("corpora/wordnet")
    triples = [("Dogs", "NNS", "dog"), ("ran", "v", "run"), ("us", "PRP", "we")]
    errors = eval.score_lemmatizer(nltk.WordNetLemmatizer(), triples).errors
    assert [(error.word, error.guessed) for error in errors] == [("us", "us")]


def test_a_trained_chunker_is_no_trainer_and_labels_come_in_sentences():
    with pytest.raises(TypeError, match="expected a trainer"):
        eval.cross_validate(nltk.RegexpParser(""), coin_tosses([1, 1]), folds=2)
    with pytest.raises(TypeError, match="for each sentence"):
        eval.score_labels(["O", "O"], ["O", "O"])
