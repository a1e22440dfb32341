"""The tagger beside NLTK's perceptron."""

import random
import subprocess
import sys

from nltk.corpus import conll2000, treebank
from nltk.tag import PerceptronTagger

from benchmarks.data import ewt_tagged, novel_sentences
from benchmarks.harness import Row, fresh, in_turns, timed
from nltk_mbsp import MemoryBasedTagger

_NEWER_TAGS = {"HYPH", "NFP", "ADD", "AFX", "GW", "XX"}


def run():
    ours, peer = MemoryBasedTagger(threads=1), PerceptronTagger()
    yield from _accuracy(ours, peer)
    sentences = novel_sentences(100_000)
    size = sum(map(len, sentences))
    peer_seconds = timed(peer.tag_sents, fresh(sentences), 1).seconds
    for job, work in {
        "tag_sents, one thread": ours.tag_sents,
        "tag_sents, two threads": MemoryBasedTagger(threads=2).tag_sents,
        "tag, one sentence a call": lambda some: list(map(ours.tag, some)),
    }.items():
        yield Row(job, "perceptron", size, timed(work, fresh(sentences)).seconds, peer_seconds)
    corrected = MemoryBasedTagger(threads=1)
    corrected.learn(conll2000.tagged_sents("train.txt")[:6000])
    news = list(conll2000.sents("test.txt"))
    seconds = in_turns([lambda: corrected.tag_sents(news), lambda: ours.tag_sents(news)], 5)
    yield Row("news, after 6,000 corrected sentences", "none", sum(map(len, news)), *seconds)
    start = _process("from nltk_mbsp import pos_tag; pos_tag(['Owls', 'hunt'])")
    yield Row("a new process tags a sentence", "import nltk", None, start, _process("import nltk"))


def _accuracy(ours, peer):
    train, test = ewt_tagged("train"), ewt_tagged("test")
    random.seed(0)
    retrained = PerceptronTagger(load=False)
    theirs = timed(lambda _: retrained.train(list(train)), rounds=1)
    trained = timed(lambda _: MemoryBasedTagger(train, threads=1), rounds=1)
    scores = (100 * tagger.accuracy(test) for tagger in (trained.result, retrained))
    yield Row(
        "train on EWT; its test set", "perceptron", None, trained.seconds, theirs.seconds, *scores
    )

    sample = [[pair for pair in s if pair[1] != "-NONE-"] for s in treebank.tagged_sents()]
    for job, score in {
        "bundled; treebank sample": lambda tagger: 100 * tagger.accuracy(sample),
        "bundled; EWT test, words": lambda tagger: word_accuracy(tagger, test),
    }.items():
        yield Row(job, "nltk.pos_tag", score=score(ours), peer_score=score(peer))


def word_accuracy(tagger, gold):
    """Over words with a classic tag. For *to*, TO and IN both count."""
    guessed = tagger.tag_sents([word for word, _ in sentence] for sentence in gold)
    right = [
        guess == tag or (word.lower() == "to" and {guess, tag} == {"TO", "IN"})
        for sentences in zip(gold, guessed)
        for (word, tag), (_, guess) in zip(*sentences)
        if any(map(str.isalnum, word)) and tag not in _NEWER_TAGS
    ]
    return 100 * sum(right) / len(right)


def _process(code):
    return timed(
        lambda _: subprocess.run([sys.executable, "-c", code], check=True), rounds=7
    ).seconds
