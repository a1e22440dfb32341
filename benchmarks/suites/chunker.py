"""The chunker beside CRFsuite."""

import tempfile

import nltk
from nltk.corpus import conll2000, treebank_chunk

from benchmarks.baselines import crfsuite
from benchmarks.data import novel_sentences
from benchmarks.harness import Row, fresh, timed
from nltk_mbsp import MemoryBasedChunker, pos_tag_sents, schemes


def run():
    train, test = list(conll2000.iob_sents("train.txt")), list(conll2000.iob_sents("test.txt"))
    tagged = [[token[:2] for token in sentence] for sentence in test]
    with tempfile.TemporaryDirectory() as folder:
        for size in (10, 50, 500, len(train)):
            some = train[:size]
            theirs = timed(lambda _, some=some: crfsuite.train(some, f"{folder}/crf"), rounds=1)
            ours = timed(lambda _, some=some: MemoryBasedChunker(some, threads=1), rounds=1)
            scores = _f1(_labels(ours.result, tagged), test), _f1(theirs.result(tagged), test)
            job = f"train on {size:,} sentences; CoNLL-2000 test"
            yield Row(job, "CRFsuite", None, ours.seconds, theirs.seconds, *scores)
        bare = MemoryBasedChunker(train, word_classes={"word_cluster": {}})
        yield Row("the same, without word clusters", score=_f1(_labels(bare, tagged), test))
        yield from _speed(ours.result, theirs.result, "CoNLL-2000 test", tagged)
        novels = pos_tag_sents(novel_sentences(100_000))
        yield from _speed(MemoryBasedChunker(threads=1), theirs.result, "bundled; novels", novels)

    trees = [nltk.conlltags2tree(sentence) for sentence in test]
    grammar, chunker = nltk.RegexpParser("NP: {<DT>?<JJ>*<NN.*>+}"), MemoryBasedChunker(threads=1)
    for job, score in {
        "chunker.accuracy": lambda parser: parser.accuracy(trees),
        "nltk.chunk.accuracy": lambda parser: nltk.chunk.accuracy(parser, trees),
    }.items():
        seconds = (timed(score, lambda p=parser: p).seconds for parser in (chunker, grammar))
        yield Row(job, "a one-rule RegexpParser", sum(map(len, test)), *seconds)
    taught = timed(lambda _: [chunker.learn([tree]) for tree in trees[:100]], rounds=1)
    yield Row("learn, one sentence a call: sentences", "", 100, taught.seconds)

    words = [[word for word, _ in sentence] for sentence in tagged]
    for tags, sentences in {
        "given tags": tagged,
        "our tags": pos_tag_sents(words),
        "nltk.pos_tag's tags": nltk.pos_tag_sents(words),
    }.items():
        labels = _labels(MemoryBasedChunker(), sentences)
        yield Row(f"bundled; CoNLL-2000 test, {tags}", score=_f1(labels, test))

    files = treebank_chunk.fileids()
    for job, chunker, held_out in [
        (
            "train on treebank_chunk files 1-160; the other 39",
            MemoryBasedChunker(treebank_chunk.chunked_sents(files[:160])),
            files[160:],
        ),
        ("bundled; all of treebank_chunk", MemoryBasedChunker(convention="treebank"), files),
    ]:
        score = nltk.ChunkParserI.accuracy(chunker, treebank_chunk.chunked_sents(held_out))
        yield Row(job, score=100 * score.f_measure())


def _speed(chunker, peer, name, tagged):
    size, peer_seconds = sum(map(len, tagged)), timed(peer, fresh(tagged)).seconds
    for job, threads, work in [
        ("parse_sents, one thread", 1, lambda some: list(chunker.parse_sents(some))),
        ("parse_sents, two threads", 2, lambda some: list(chunker.parse_sents(some))),
        ("parse, one sentence a call", 1, lambda some: list(map(chunker.parse, some))),
    ]:
        chunker.threads = threads
        seconds = timed(work, fresh(tagged), 7).seconds
        yield Row(f"{name}: {job}", "CRFsuite", size, seconds, peer_seconds)


def _labels(chunker, tagged):
    return [[row[2] for row in nltk.tree2conlltags(tree)] for tree in chunker.parse_sents(tagged)]


def _f1(labels, gold):
    guessed, right = (
        {(number, span) for number, some in enumerate(sentences) for span in schemes.spans(some)}
        for sentences in (labels, [[token[2] for token in sentence] for sentence in gold])
    )
    return 200 * len(guessed & right) / (len(guessed) + len(right))
