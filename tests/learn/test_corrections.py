"""The index of corrections, against a linear scan."""

import numpy as np
import pytest

from nltk_mbsp import MemoryBasedClassifier, MemoryBasedLemmatizer, MemoryBasedTagger
from nltk_mbsp._native.learn.corrections import CorrectionIndex


def scan_corrections(keys, predictions, min_overlaps, query, prediction):
    overlaps = (keys == query).sum(1)
    applies = (keys[:, 0] == query[0]) & np.isin(predictions, [prediction, -1])
    rows = np.flatnonzero(applies & (overlaps >= min_overlaps))
    return max(rows, key=lambda row: (overlaps[row], row), default=-1)


@pytest.mark.parametrize("feature_count", [1, 7, 8, 9, 31])
def test_index_agrees_with_linear_scan(feature_count):
    rng = np.random.default_rng(feature_count)
    # Two of the values differ only outside the signature byte.
    values = np.array([1, 2, 1 << 63], np.uint64)
    keys, queries = rng.choice(values, (2, 200, feature_count))
    labels, predictions = rng.integers([[0], [-1]], 3, (2, 200), np.int32)
    min_overlaps = rng.integers(1, feature_count + 1, 200, np.int32)
    index = CorrectionIndex(keys, labels, predictions, min_overlaps)
    for query, prediction in zip(queries, rng.integers(0, 3, 200)):
        expected = scan_corrections(keys, predictions, min_overlaps, query, prediction)
        assert index.find_correction(query, prediction) == expected


def test_many_corrected_sentences_are_tagged_as_given(conll):
    tagger, sentences = MemoryBasedTagger(), conll.tagged[:500]
    tagger.learn(sentences)
    sentences = [s for s in sentences if not any(word.endswith("B-") for word, _ in s)]
    assert tagger.tag_sents([[word for word, _ in s] for s in sentences]) == sentences


def test_single_lemma_corrections_equal_one_batch():
    triples = [(f"form{i % 40}", "NNS", f"lemma{i}") for i in range(60)]
    singly, together = MemoryBasedLemmatizer(), MemoryBasedLemmatizer()
    for triple in triples:
        singly.learn([triple])
    together.learn(triples)
    tagged = [[triple[:2] for triple in triples[20:]]]
    expected = [[triple[2] for triple in triples[20:]]]
    assert singly.lemmatize_sents(tagged) == together.lemmatize_sents(tagged) == expected


def test_noun_tag_leaves_uninflected_words_of_other_classes():
    lemmatizer = MemoryBasedLemmatizer()
    words = ["his", "always", "perhaps", "towards", "its", "is", "various", "sometimes"]
    assert [lemmatizer.lemmatize(word, "n") for word in words] == words
    assert lemmatizer.lemmatize("blorfs", "n") == "blorf"
    reasons = {lemmatizer.explain([(word, "n")], 0).reason for word in words}
    assert "a stored word of another class" in reasons


@pytest.mark.parametrize("values", [("a", "b"), (True, None), (-0.5, 0.5)])
def test_max_features_keeps_the_deciding_feature(values):
    rng = np.random.default_rng(0)
    examples = [
        ({f"noise{j}": bool(rng.integers(2)) for j in range(30)} | {"cue": values[i % 2]}, i % 2)
        for i in range(200)
    ]
    classifier = MemoryBasedClassifier(examples[:150], max_features=5)
    assert classifier.classify_many(x for x, _ in examples[150:]) == [y for _, y in examples[150:]]
