import enum
import pickle
import random

import nltk
import numpy as np
import pytest
from nltk.classify import accuracy, apply_features
from nltk.tag.sequential import ClassifierBasedPOSTagger

from nltk_mbsp import learn
from nltk_mbsp.classify import MemoryBasedClassifier

LEARNERS = [getattr(learn, name) for name in learn.__all__ if name != "Learner"]


class Colour(enum.Enum):
    RED, BLUE = 1, 2


def mixed(n, seed):
    """The label depends on a float and on a flag that is often missing."""
    rng = random.Random(seed)
    for _ in range(n):
        features = {"size": rng.random(), ("noise", 1): rng.choice(["a", None, 3, (1, 2)])}
        if flag := rng.random() < 0.3:
            features["flag"] = True
        yield features, None if flag else int(features["size"] > 0.5)


@pytest.fixture(scope="module", params=LEARNERS)
def classifier(request):
    return MemoryBasedClassifier.train(mixed(600, 0), learner=request.param())


def test_every_learner_takes_every_kind_of_value(classifier):
    assert set(classifier.labels()) == {None, 0, 1}
    assert accuracy(classifier, list(mixed(300, 1))) > 0.9


def test_all_calls_agree(classifier):
    cases = [features for features, _ in mixed(300, 2)] + [{}, {"new": 1}, {"size": "big"}]
    labels = classifier.classify_many(iter(cases))
    assert labels == [classifier.classify(case) for case in cases]
    assert labels == [classifier.explain(case).label for case in cases]
    votes = classifier.prob_classify_many(cases)
    assert labels == [one.max() for one in votes]
    assert [sum(map(one.prob, one.samples())) for one in votes] == pytest.approx([1] * len(cases))


def test_missing_none_and_nan_are_alike(classifier):
    votes = classifier.prob_classify_many([{}, {"size": None}, {"size": float("nan")}])
    assert len({tuple(map(one.prob, classifier.labels())) for one in votes}) == 1


def test_saving_and_pickling(classifier, tmp_path):
    cases = [features for features, _ in mixed(100, 3)]
    classifier.save(tmp_path / "c.npz")
    loaded = MemoryBasedClassifier.load(tmp_path / "c.npz")
    for copy in (loaded, pickle.loads(pickle.dumps(classifier))):
        assert copy.classify_many(cases) == classifier.classify_many(cases)
        assert copy.most_informative_features() == classifier.most_informative_features()


def test_informative_features(classifier, capsys):
    assert classifier.most_informative_features(1) == [("flag", "<true>")]
    classifier.show_most_informative_features(1)
    flagged = sum("flag" in features for features, _ in mixed(600, 0))
    assert f"None in {flagged} of {flagged}" in capsys.readouterr().out


def test_neighbours_point_into_the_training_set(classifier):
    train = list(mixed(600, 0))
    why = classifier.explain({"size": 0.9})
    assert {feature.name for feature in why.features} == {"size", "flag", ("noise", 1)}
    assert why.neighbours
    assert all(train[one.sentence][1] == one.label for one in why.neighbours)


def test_a_lesson_holds_for_equal_dicts_only(classifier):
    taught = pickle.loads(pickle.dumps(classifier))
    taught.learn([({"size": 0.9}, "huge")])
    assert taught.classify_many([{"size": 0.9}, {"size": 0.9, "flag": True}]) == ["huge", None]
    assert "huge" not in classifier.labels()


def test_values_and_labels_keep_apart():
    train = [({"x": x}, y) for x, y in [(True, 1), ("True", "1"), (None, ()), ("None", 1.5)]]
    classifier = MemoryBasedClassifier(train, learner=learn.IB1())
    assert classifier.classify_many(x for x, _ in train) == [1, "1", (), 1.5]
    assert classifier.classify({np.str_("x"): np.True_}) == 1


def test_a_numeric_metric_sees_the_numbers():
    train = [({"x": x}, x) for x in range(0, 300, 10)]
    classifier = MemoryBasedClassifier(train, learner=learn.IB1(metric="N"))
    assert classifier.classify_many([{"x": 21.5}, {"x": 38}, {"x": 900}]) == [20, 40, 290]


def test_word_counts_by_cosine():
    train = [
        ({"goal": 3, "team": 1}, "sport"),
        ({"vote": 2, "team": True, "goal": None}, "politics"),
    ]
    classifier = MemoryBasedClassifier(train, learner=learn.IB1(metric="C", weighting="nw"))
    assert classifier.classify_many([{"goal": 30}, {"vote": True}]) == ["sport", "politics"]


def test_edit_distance_sees_unknown_strings():
    train = [({"word": word}, word) for word in ("kitten", "mountain", "table")]
    classifier = MemoryBasedClassifier(train, learner=learn.IB1(metric="L"))
    assert classifier.classify_many([{"word": "fountain"}, {"word": "cable"}]) == [
        "mountain",
        "table",
    ]


def test_any_label_pickles_but_only_literals_are_saved(tmp_path):
    classifier = MemoryBasedClassifier([({"x": "r"}, Colour.RED), ({"x": "b"}, Colour.BLUE)])
    assert pickle.loads(pickle.dumps(classifier)).classify({"x": "b"}) is Colour.BLUE
    with pytest.raises(ValueError, match="pickle"):
        classifier.save(tmp_path / "c.npz")


def test_max_features_keeps_the_most_frequent():
    train = [({f"rare{i}": True, "odd": i % 2}, i % 2) for i in range(50)]
    classifier = MemoryBasedClassifier(train, max_features=1)
    assert [feature.name for feature in classifier.explain({}).features] == ["odd"]


def test_beats_naive_bayes_on_pp_attachment(nltk_data):
    nltk_data("corpora/ppattach")

    def features(item):
        return {"verb": item.verb, "noun1": item.noun1, "prep": item.prep, "noun2": item.noun2}

    train, dev = (
        apply_features(
            features, [(x, x.attachment) for x in nltk.corpus.ppattach.attachments(part)]
        )
        for part in ("training", "devset")
    )
    peer = nltk.NaiveBayesClassifier.train(train)
    assert accuracy(MemoryBasedClassifier.train(train), dev) > accuracy(peer, dev)


def test_inside_a_classifier_based_tagger(nltk_data):
    nltk_data("corpora/conll2000")
    sents = nltk.corpus.conll2000.tagged_sents("train.txt")
    train, dev = sents[:400], sents[400:440]
    backoff = nltk.DefaultTagger("NN")
    tagger = ClassifierBasedPOSTagger(
        train=train,
        classifier_builder=MemoryBasedClassifier.train,
        cutoff_prob=0.2,
        backoff=backoff,
    )
    assert tagger.accuracy(dev) > nltk.UnigramTagger(train, backoff=backoff).accuracy(dev) + 0.05


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, ValueError, "no classifier is bundled"),
        ({"train": []}, ValueError, "no features"),
        ({"train": [{"x": 1}]}, ValueError, "item 0"),
        ({"train": [("text", "label")]}, TypeError, "dict of features"),
        ({"train": [({"x": 1}, 1)], "bins": 1}, ValueError, "bins"),
        ({"train": [({"x": 1}, 1)], "max_features": 0}, ValueError, "max_features"),
        ({"train": [({"x": 1}, 1)], "learner": "IB1"}, TypeError, "learner"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        MemoryBasedClassifier(**arguments)
