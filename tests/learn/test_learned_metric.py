"""The native search against a naive one, with every kernel and thread count."""

import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger
from nltk_mbsp._native.learn.metric.ivf_index import IvfIndex
from nltk_mbsp._native.learn.metric.row_sum_vectorizer import RowSumVectorizer
from nltk_mbsp._native.learn.metric.vector_memory import VectorMemory
from nltk_mbsp._native.simd import kernels
from nltk_mbsp.learn import LearnedMetric
from nltk_mbsp.learn.metric.index_builder import build_index, single_leaf

N_LABELS = 4
WEIGHTS = np.arange(900, 0, -3, dtype=np.int32)


@pytest.fixture(params=kernels.AVAILABLE, scope="module")
def kernel(request):
    kernels.select_kernels(request.param)
    yield
    kernels.select_kernels(kernels.AVAILABLE[0])


def memory_of(index, vectors, labels, queries, k, probes=1):
    """A memory with one feature, whose n-th value is the n-th query."""
    settings = {"n_labels": N_LABELS, "cell_probes": probes, "leaf_probes": probes, "k": k}
    marks = np.arange(1, len(queries) + 1, dtype=np.uint32)
    vectorizer = RowSumVectorizer(
        value_counts=np.array([len(queries)], np.int32),
        fingerprints=marks,
        rows=marks.astype(np.int32),
        table=np.concatenate([np.zeros_like(queries[:1]), queries]),
        multipliers=np.array([32], np.int16),
        origin=np.zeros(32, np.int16),
    )
    ivf_index = IvfIndex(**index, vectors=vectors, labels=labels, weights=WEIGHTS, **settings)
    memory = VectorMemory(ivf_index, vectorizer)
    return memory, vectorizer, (marks.astype(np.uint64) << np.uint64(32))[:, None]


def naive_votes(vectors, labels, query, k):
    distances = ((vectors.astype(int) - query) ** 2).sum(1)
    least, kth = distances.min(), np.sort(distances)[:k][-1]
    votes = np.zeros(N_LABELS)
    for distance, label in zip(distances, labels):
        if distance <= kth and distance - least < len(WEIGHTS) and (least or not distance):
            votes[label] += WEIGHTS[distance - least]
    return votes


def points(rng, count, spread, dims):
    vectors = np.zeros((count, 32), np.int8)
    vectors[:, rng.permutation(32)[:dims]] = rng.randint(-spread, spread + 1, (count, dims))
    return vectors


@given(
    seed=st.integers(0, 2**31),
    count=st.integers(1, 900),
    spread=st.sampled_from([1, 3, 127]),
    dims=st.sampled_from([1, 4, 32]),
    k=st.integers(1, 40),
    indexed=st.booleans(),
)
def test_search_equals_naive_search(kernel, seed, count, spread, dims, k, indexed):
    rng = np.random.RandomState(seed)
    vectors, queries = np.split(points(rng, count + 8, spread, dims), [count])
    labels = rng.randint(N_LABELS, size=count).astype(np.uint16)
    # With no pure leaves and every leaf probed, the index must lose nothing.
    index, kept = build_index(vectors, labels, 96, 2, seed, 1) if indexed else single_leaf(vectors)
    memory, _, keys = memory_of(index, vectors[kept], labels[kept], queries, k, probes=32)
    best, shares = memory.classify(keys)
    expected = np.array([naive_votes(vectors, labels, query, k) for query in queries])
    assert best.tolist() == expected.argmax(1).tolist()
    assert shares.tolist() == (expected / expected.sum(1, keepdims=True)).tolist()


def test_kernels_and_threads_train_the_same_model_and_give_the_same_answers(conll):
    train, test = conll.train[:1000], conll.tagged[:400]
    results = []
    for name in kernels.AVAILABLE:
        kernels.select_kernels(name)
        for threads in (1, 3):
            chunker = MemoryBasedChunker(train, threads=threads, learner=LearnedMetric(steps=40))
            arrays = {key: array.tobytes() for key, array in chunker.saved().arrays.items()}
            results.append((arrays, list(chunker.parse_sents(test))))
    kernels.select_kernels(kernels.AVAILABLE[0])
    assert all(result == results[0] for result in results)
    assert results[0][1] == [chunker.parse(sentence) for sentence in test]


def test_values_that_overflow_their_buckets_are_found(kernel):
    """These marks are all small, so they all start in the first bucket."""
    queries = points(np.random.RandomState(0), 100, 127, 32)
    index, _ = single_leaf(queries[:1])
    _, vectorizer, keys = memory_of(index, queries[:1], np.zeros(1, np.uint16), queries, 1)
    assert [vectorizer.locate_case(row)[1][0] for row in keys] == list(range(1, 101))
    assert vectorizer.locate_case(np.array([101 << 32], np.uint64))[1][0] == 0


def test_rare_values_are_forgotten():
    train = [[("often", "A")]] * 3 + [[("twice", "B")]] * 2 + [[("usual", "C")]] * 9
    tagger = MemoryBasedTagger(train, features=["word[0]"], learner=LearnedMetric(least_count=3))
    votes = {word: tagger.explain([word], 0).votes for word in ("often", "twice", "never")}
    assert votes["twice"] == votes["never"] != votes["often"]


@pytest.mark.parametrize(
    "setting",
    [
        *({"k": 0}, {"dims": 33}, {"temperature": 0}, {"purity": 0.2}, {"own_weight": -1}),
        *({"rate": 0}, {"least_count": 0}, {"leaf_size": 1}),
    ],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        LearnedMetric(**setting)


def test_one_label_and_one_feature_work():
    tagger = MemoryBasedTagger([[("a", "X")]], features=["word[0]"])
    assert tagger.tag(["a", "b"]) == [("a", "X"), ("b", "X")]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_threads_work_in_a_child_forked_after_they_ran():
    tagger, sentences = MemoryBasedTagger(threads=2), [["Owls", "hunt", "mice"]] * 600
    expected = tagger.tag_sents(sentences)
    if (child := os.fork()) == 0:
        os._exit(0 if tagger.tag_sents(sentences) == expected else 1)
    assert os.waitpid(child, 0)[1] == 0
