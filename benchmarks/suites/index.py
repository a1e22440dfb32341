"""The index beside exact search and faiss, on the vectors of a chunker trained on CoNLL-2000.

Recall is the share of each test token's 24 nearest stored examples that the search reads.
"""

import time
from dataclasses import replace

import faiss
import numpy as np
from nltk.corpus import conll2000

from benchmarks.harness import Row, timed
from nltk_mbsp import MemoryBasedChunker
from nltk_mbsp._native.core.normalization import normalize_words
from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.stages.span_chunker import gold_columns

K = 24


def run():
    faiss.omp_set_num_threads(1)
    train, test = (list(conll2000.iob_sents(f"{part}.txt")) for part in ("train", "test"))
    # Settled foci and pure leaves answer without a search, unlike faiss; so here there are none.
    state = MemoryBasedChunker(train, learner=replace(MemoryBasedChunker.LEARNER, purity=2))._state
    classifier = state.labeller.classifier
    model, arrays = classifier.model, classifier.model.saved().arrays
    words, tags, labels, ends = gold_columns(test[:800], state.scheme)
    table = state.table(normalize_words(words, ends), tags)
    keys = Cases.of_tokens(classifier.templates, table, ends, labels).keys
    points = np.array([model.vectorizer.locate_case(row)[0] for row in keys])
    stored, queries = arrays["vectors"].astype(np.float32), points.astype(np.float32)

    exact = faiss.IndexFlatL2(stored.shape[1])
    exact.add(stored)
    start = time.perf_counter()
    distances, nearest = exact.search(queries, K)
    exact_seconds = time.perf_counter() - start
    leaf_of = np.repeat(np.arange(len(arrays["leaf_sizes"])), arrays["leaf_sizes"])
    read = [
        np.isin(leaf_of[row], model.index.trace(point)[0]) for row, point in zip(nearest, points)
    ]
    recall, seconds = 100 * np.mean(read), timed(lambda _: model.memory.classify(keys)).seconds
    job = "features, search and vote; recall"
    yield Row(job, "exact search", len(keys), seconds, exact_seconds, recall, 100)

    for kind in ("IVF2048,Flat", "IVF2048_HNSW16,SQ8"):
        peer = faiss.index_factory(stored.shape[1], kind)
        peer.train(stored)
        peer.add(stored)
        for peer.nprobe in range(1, 33):
            found = peer.search(queries, K)[1]
            true = ((stored[found] - queries[:, None]) ** 2).sum(2) <= distances[:, -1:]
            if (peer_recall := 100 * np.mean(true & (found >= 0))) >= recall:
                break
        theirs = timed(lambda _, peer=peer: peer.search(queries, K)).seconds
        name = f"faiss {kind}, {peer.nprobe} probes"
        yield Row(job, name, len(keys), seconds, theirs, recall, peer_recall)
