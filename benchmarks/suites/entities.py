"""The bundled entity chunker against NLTK's on Universal NER's EWT test, and CoNLL-2002."""

from collections.abc import Iterable, Iterator

import nltk
from nltk.chunk import ne_chunker
from nltk.tree import Tree

from benchmarks.harness import Row, timed
from nltk_mbsp import schemes
from nltk_mbsp.entities import EntityChunker
from nltk_mbsp.tag import pos_tag_sents
from training.corpora.entities import uner
from training.corpora.gold import rows

_AS_LOCATION = dict.fromkeys(["GPE", "GSP", "FACILITY"], "LOCATION")


def f1(gold: Iterable[list[str]], trees: Iterable[Tree]) -> float:
    right = total = 0
    for labels, tree in zip(gold, trees, strict=True):
        found = schemes.spans([label for _, _, label in nltk.tree2conlltags(tree)])
        guessed = {(start, stop, _AS_LOCATION.get(kind, kind)) for start, stop, kind in found}
        wanted = set(schemes.spans(labels))
        right, total = right + len(guessed & wanted), total + len(guessed) + len(wanted)
    return 200 * right / total


def run() -> Iterator[Row]:
    test = uner("test")
    words, gold = (
        [[cell for (cell,) in s] for s in rows(test, name)] for name in ("words", "entities")
    )
    ours, peer = EntityChunker(threads=1), ne_chunker()
    our_tags, its_tags = pos_tag_sents(words), nltk.pos_tag_sents(words)
    us = timed(lambda tagged: list(ours.parse_sents(tagged)), lambda: our_tags)
    them = timed(lambda tagged: list(peer.parse_sents(tagged)), lambda: its_tags, rounds=1)
    scores = f1(gold, us.result), f1(gold, them.result)
    job = "Entities, UNER EWT test, one thread"
    yield Row(job, "nltk.ne_chunk", len(test.words), us.seconds, them.seconds, *scores)

    corpus = nltk.corpus.conll2002
    for language, code in (("Spanish", "esp"), ("Dutch", "ned")):
        chunker = EntityChunker(corpus.iob_sents(f"{code}.train"))
        testb = list(corpus.iob_sents(f"{code}.testb"))
        trees = chunker.parse_sents([(word, tag) for word, tag, _ in s] for s in testb)
        score = f1(([label for _, _, label in s] for s in testb), trees)
        yield Row(f"Entities, CoNLL-2002 {language} testb", score=score)
