"""``explain`` and ``learn`` on the tagger and the chunker."""

import random

import nltk
import pytest
from nltk import Tree

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger, pos_tag


def test_an_explanation_is_the_real_decision(conll):
    tagger, reasons = MemoryBasedTagger(), set()
    for sentence in conll.tagged[:15]:
        words = [word for word, _ in sentence]
        for index, (_, tag) in enumerate(tagger.tag(words)):
            found = tagger.explain(words, index)
            assert (
                found.label
                == next(iter(found.votes))
                == tag.replace("-LRB-", "(").replace("-RRB-", ")")
            )
            for label, share in found.votes.items():
                votes = [n.vote for n in found.neighbours if n.label == label]
                assert sum(votes) == pytest.approx(share)
            distances = [n.distance for n in found.neighbours]
            assert distances == sorted(distances)
            assert {n.sentence for n in found.neighbours} == {None}
            reasons.add(" ".join(found.reason.split()[:3]))
    assert {"a pure leaf", "the nearest examples"} <= reasons


def test_neighbours_point_to_their_training_sentences(conll):
    train = conll.train[:1000]
    chunker = MemoryBasedChunker(train, scheme="IOB2")
    for index in range(len(conll.tagged[0])):
        for n in chunker.explain(conll.tagged[0], index).neighbours:
            assert train[n.sentence][n.index][::2] == (n.word, n.label)


def test_a_lesson_carries_to_like_contexts_on_this_object_only():
    tagger = MemoryBasedTagger()
    tagger.learn([[("They", "PRP"), ("sell", "VBP"), ("zorbix", "DRUG"), (".", ".")]])
    words = ["Nobody", "buys", "zorbix", "today"]
    assert tagger.tag(words)[2] == ("zorbix", "DRUG")
    assert tagger.explain(words, 2).reason == "a taught example"
    assert "DRUG" not in dict(pos_tag(words)).values()
    assert MemoryBasedTagger().tag(words) == pos_tag(words)


def test_a_taught_chunk_carries_to_like_contexts():
    def sentence(subject, verb):
        name = Tree("NP", [("Bank", "NNP"), ("of", "IN"), ("Zorbia", "NNP")])
        return Tree("S", [Tree("NP", [(subject, "PRP")]), Tree("VP", [(verb, "VBD")]), name])

    chunker, other = MemoryBasedChunker(), sentence("They", "sued")
    assert chunker.parse(other.leaves()) != other
    chunker.learn([sentence("We", "called")])
    assert chunker.parse(other.leaves()) == other


def test_a_hundred_corrections_hold_and_do_little_harm(conll):
    chunker = MemoryBasedChunker()
    wrong = [tree for tree in conll.trees[:600] if chunker.parse(tree.leaves()) != tree]
    lessons, elsewhere = random.Random(0).sample(wrong, 100), conll.trees[600:]
    before = nltk.ChunkParserI.accuracy(chunker, elsewhere).f_measure()
    for tree in lessons:
        chunker.learn([tree])
    assert [chunker.parse(tree.leaves()) for tree in lessons] == lessons
    assert nltk.ChunkParserI.accuracy(chunker, elsewhere).f_measure() > before - 0.0005
