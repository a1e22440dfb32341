"""The classic learners as ``learner=``."""

import pickle
import random

import numpy as np
import pytest
from nltk.corpus import conll2000

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger
from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp.learn import IB1, IB2, TRIBL, TRIBL2, IGTree
from nltk_mbsp.learn.base import Examples
from nltk_mbsp.learn.classic.feature_statistics import Statistics
from nltk_mbsp.learn.classic.instances import Instances
from nltk_mbsp.learn.classifier import restore_model
from nltk_mbsp.learn.provenance import numbered
from nltk_mbsp.learn.serialization import Saved

LEARNERS = [
    IB1(),
    IB1(metric="M", k=5, decay="IL", metrics={0: "L", 1: "I"}),
    IB2(metric="S"),
    IGTree(),
    TRIBL(depth=2, k=3),
    TRIBL2(weighting="ig"),
]
FEATURES = ["word[0]", "word[1]", "tag[0]", "tag[-1]", "tag[0]+tag[1]", "label[-1]"]


@pytest.fixture(scope="module")
def trees(nltk_data):
    nltk_data("corpora/conll2000")
    return list(conll2000.chunked_sents("train.txt")[:230])


def keys_and_values(rows):
    keys = np.stack([hash_strings(row) for row in rows])
    return keys, lambda f: {int(key[f]): row[f] for key, row in zip(keys, rows)}


def fitted(learner, lines):
    rows = [line.split() for line in lines]
    keys, values = keys_and_values([row[:-1] for row in rows])
    names, labels = numbered([row[-1] for row in rows])
    return learner.fit(Examples(keys, labels, names, np.zeros_like(labels), values))[0]


@pytest.mark.parametrize("learner", LEARNERS, ids=lambda learner: learner.NAME)
def test_a_chunker_learns_travels_explains_and_is_taught(learner, trees, tmp_path):
    chunker = MemoryBasedChunker(trees[:200], features=FEATURES, learner=learner)
    sentences = [tree.leaves() for tree in trees[200:]]
    parsed = list(chunker.parse_sents(sentences))
    assert chunker.accuracy(trees[200:]).f_measure() > 0.7
    chunker.save(tmp_path / "model")
    for copy in MemoryBasedChunker.load(tmp_path / "model"), pickle.loads(pickle.dumps(chunker)):
        assert list(copy.parse_sents(sentences)) == parsed

    for index in range(len(sentences[0])):
        why = chunker.explain(sentences[0], index)
        assert sum(neighbour.vote for neighbour in why.neighbours) == pytest.approx(1)
        assert sum(feature.weight for feature in why.features) == pytest.approx(1)
        for near in why.neighbours:
            assert trees[near.sentence].leaves()[near.index] == (near.word, near.tag)

    wrong = next(gold for gold, guess in zip(trees[200:], parsed) if gold != guess)
    chunker.learn([wrong])
    assert chunker.parse(wrong.leaves()) == wrong


@pytest.mark.parametrize("learner", [IB1(), IB2(), IGTree(), TRIBL(), TRIBL2()], ids=str)
def test_a_tagger_learns(learner, trees):
    tagged = [tree.leaves() for tree in trees]
    assert MemoryBasedTagger(tagged[:100], learner=learner).accuracy(tagged[200:]) > 0.6


def test_unknown_values_keep_their_spelling_and_number():
    for metric, lines, case, distance in [
        ("L", ["walking V", "table N"], "talking", 1),
        ("DC", ["abcd V", "xyz N"], "abc", 0.2),
        ("N", ["10 V", "0 N"], "12.5", 0.25),
    ]:
        model = fitted(IB1(metric=metric, weighting="nw"), lines)
        keys, values = keys_and_values([[case]])
        assert model.memory_for(values).classify(keys)[0].tolist() == [0]
        assert model.neighbours(keys[0], values)[0][0].distance == pytest.approx(distance)


def test_inverse_linear_decay_follows_its_formula():
    model = fitted(IB1(metric="N", weighting="nw", k=3, decay="IL"), ["0 P", "1 Q", "4 R", "8 S"])
    keys, values = keys_and_values([["0"]])
    assert model.trace(keys[0], values).votes.tolist() == [1, 0.75, 0, 0]


@pytest.mark.parametrize("metric", ["O", "M", "J", "N"])
def test_leave_one_out_equals_training_without_the_example(metric):
    rng = random.Random(0)
    rows = [[str(rng.randint(0, 9)) for _ in range(4)] for _ in range(80)]
    names, labels = numbered([rng.choice("PQR") for _ in rows])
    keys, values = keys_and_values(rows)
    learner = IB1(metric=metric, k=2)
    examples = Instances.of(Examples(keys, labels, names, labels, values))
    for i, trace in enumerate(learner.leave_one_out(Statistics(examples, learner))[1]):
        rest = Examples(np.delete(keys, i, 0), np.delete(labels, i), names, labels, values)
        expected = learner.fit(rest)[0].trace(keys[i], values)
        assert trace.verdict["distance"] == pytest.approx(expected.verdict["distance"])


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        (IB1, {"k": 0}, "k must be"),
        (IB1, {"metric": "E"}, "use N"),
        (IB1, {"metrics": {-1: "N"}}, "a feature in metrics"),
        (IB1, {"metric": "C", "metrics": {0: "O"}}, "do not mix"),
        (IB1, {"weighting": [1, float("nan")]}, "a weight must be"),
        (IB1, {"decay": "fast"}, "'fast'"),
        (IB2, {"bootstrap": 0}, "bootstrap"),
        (IGTree, {"metric": "M"}, "use TRIBL"),
        (TRIBL2, {"metric": "D"}, "use IB1"),
    ],
)
def test_bad_settings(kind, settings, message):
    with pytest.raises(ValueError, match=message):
        kind(**settings)


@pytest.mark.parametrize("learner", LEARNERS, ids=lambda learner: learner.NAME)
def test_a_damaged_model_is_refused_or_harmless(learner):
    rng = random.Random(0)
    rows = [[rng.choice("abcdef") for _ in range(4)] for _ in range(300)]
    saved = fitted(learner, map(" ".join, rows)).saved()
    keys, values = keys_and_values([[rng.choice("abcdefg") for _ in range(3)] for _ in range(20)])
    refused = 0
    for name, array in saved.arrays.items():
        for number in [None, -1, 0, 1, 200, 2**31 - 1] if array.size else []:
            changed = array.copy()
            if number is None:
                changed = changed[:-1]
            else:
                changed.flat[rng.randrange(array.size)] = np.array(number).astype(array.dtype)
            try:
                model = restore_model(Saved(saved.header, saved.arrays | {name: changed}))
            except ValueError:
                refused += 1
                continue
            best, shares = model.memory_for(values).classify(keys)
            assert (shares[np.arange(len(keys)), best] > 0).all()
            assert all(m.example < model.n_stored for m in model.neighbours(keys[0], values)[0])
    assert refused > len(saved.arrays)
