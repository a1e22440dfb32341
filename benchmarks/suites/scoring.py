"""Scoring, resampling and reading CoNLL-2000's test set, against NLTK."""

import tempfile
from pathlib import Path

import nltk
from nltk.chunk.util import ChunkScore
from nltk.corpus.reader import ConllChunkCorpusReader

from benchmarks.harness import Row, timed
from nltk_mbsp import MemoryBasedChunker
from nltk_mbsp.eval import load_conll2000, read_conll, score_trees, write_conll
from nltk_mbsp.text.column_files.reader import read_iob


def _figures(score):
    return score.f_measure(), score.precision(), score.recall(), score.accuracy()


def _chunk_score(guessed, gold):
    score = ChunkScore()
    for guess, truth in zip(guessed, gold):
        score.score(truth, guess)
    return _figures(score)


def _scoring(name, parser, gold, tokens):
    guessed = list(parser.parse_sents(tree.leaves() for tree in gold))
    ours = timed(lambda _: _figures(score_trees(guessed, gold)))
    peer = timed(lambda _: _chunk_score(guessed, gold))
    scores = 100 * ours.result[0], 100 * peer.result[0]
    yield Row(f"Score {name}", "ChunkScore", tokens, ours.seconds, peer.seconds, *scores)
    rounds = timed(lambda report: report.interval(1000), lambda: score_trees(guessed, gold))
    yield Row(
        f"Bootstrap {name}, 1,000 rounds", "ChunkScore, once", None, rounds.seconds, peer.seconds
    )


def run():
    gold = load_conll2000("test")
    tokens = sum(len(tree.leaves()) for tree in gold)
    yield from _scoring("our chunks", MemoryBasedChunker(), gold, tokens)
    grammar = nltk.RegexpParser("NP: {<DT>?<JJ>*<NN.*>+}\nVP: {<MD|VB.*>+}\nPP: {<IN>}")
    yield from _scoring("a grammar's chunks", grammar, gold, tokens)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "test.txt")
        write_conll(gold, path)
        nltk.data.path.append(folder)  # NLTK reads nowhere else
        reader = ConllChunkCorpusReader(folder, [path.name], score_trees(gold, gold).chunk_types)
        for job, read, method in (
            ("trees", read_conll, "chunked_sents"),
            ("rows", read_iob, "iob_sents"),
        ):
            ours = timed(read, lambda: path)
            # list() of a corpus view would read the file twice, the first time for its length.
            peer = timed(lambda view: list(iter(view)), getattr(reader, method))
            yield Row(f"Read CoNLL as {job}", f"NLTK {method}", tokens, ours.seconds, peer.seconds)
        nltk.data.path.remove(folder)
