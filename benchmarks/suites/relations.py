"""Roles, anchors and dependencies from gold tokens, with the bundled tagger and chunker."""

from collections.abc import Iterator
from itertools import accumulate

import nltk

from benchmarks.harness import SHARED, Row, timed
from nltk_mbsp import schemes
from nltk_mbsp.chunk import MemoryBasedChunker
from nltk_mbsp.pp_attach import PPAttacher
from nltk_mbsp.relations import RelationFinder
from nltk_mbsp.tag import MemoryBasedTagger
from nltk_mbsp.text import Columns, Text, columns_of
from nltk_mbsp.text.treebank.conllu_reader import Token, read_dependencies
from nltk_mbsp.text.treebank.penn_conversion import treebank_columns

ROLES = ("SBJ", "OBJ", "PRD", "TMP", "CLR", "LOC", "DIR", "EXT", "PRP")
_DEPENDENCIES = {"SBJ": ("nsubj",), "OBJ": ("obj", "iobj")}


def parsed(sentences: list[list[str]]) -> Columns:
    tagged = MemoryBasedTagger().tag_sents(sentences)
    words, tags = ([token[i] for sentence in tagged for token in sentence] for i in (0, 1))
    columns = Columns(words, list(accumulate(map(len, sentences))), tags=tags, anchored=True)
    for stage in (MemoryBasedChunker(), RelationFinder(), PPAttacher()):
        stage.annotate_batch(columns)
    return columns


def f_score(precision: float, recall: float) -> float:
    return 200 * precision * recall / (precision + recall or 1)


def chunk_words(columns: Columns) -> dict[int, range]:
    return {start: range(start, stop) for start, stop, _ in schemes.spans(columns.chunks)}


def against_dependencies(guess: Columns, gold: list[list[Token]], role: str) -> tuple[float, float]:
    """Precision and recall. A guess covers an edge if its argument chunk holds the dependent, and
    its verb chunk holds the head or a copula or auxiliary of the head. Recall counts basic edges;
    precision also accepts enhanced ones."""
    basic, accepted = [], set()
    for start, tokens in zip([0, *guess.ends], gold):
        for token in tokens:
            edges = [(token.head, token.label), *((tokens[i], x) for i, x in token.enhanced)]
            for number, (head, label) in enumerate(edges):
                if label.partition(":")[0] in _DEPENDENCIES[role]:
                    verbs = [head, *head.having("cop", "aux")]
                    pairs = {(start + token.index, start + verb.index) for verb in verbs}
                    accepted |= pairs
                    basic += [pairs] if number == 0 else []
    words = chunk_words(guess)
    guesses = [
        {(i, j) for i in words[argument] for j in words[verb]}
        for argument, verb, name in guess.relations
        if name == role
    ]
    covered = set().union(*guesses)
    precision = sum(bool(pairs & accepted) for pairs in guesses) / len(guesses)
    return precision, sum(bool(pairs & covered) for pairs in basic) / len(basic)


def against_trees(guess: Columns, gold: Columns, role: str) -> tuple[float, float]:
    """Precision and recall by head words: both chunks must end in the gold chunks' last words.
    A PNP counts once, by its preposition."""

    def heads(columns: Columns) -> set[tuple[int, int]]:
        words = chunk_words(columns)
        later = {i for start, stop, _ in columns.pnps for i in range(start + 1, stop)}
        return {
            (words[argument][-1], words[verb][-1])
            for argument, verb, name in columns.relations
            if name == role and (role in _DEPENDENCIES or argument not in later)
        }

    ours, wanted = heads(guess), heads(gold)
    return len(ours & wanted) / (len(ours) or 1), len(ours & wanted) / (len(wanted) or 1)


def anchor_accuracy(guess: Columns, gold: Columns) -> float:
    """Of the PNPs with the right span, those whose anchor chunk holds the gold anchor's head."""
    ours, theirs = chunk_words(guess), chunk_words(gold)
    heads = {(start, stop): theirs[anchor][-1] for start, stop, anchor in gold.pnps if anchor >= 0}
    right = [
        heads[start, stop] in ours.get(anchor, ())
        for start, stop, anchor in guess.pnps
        if (start, stop) in heads
    ]
    return 100 * sum(right) / len(right)


def attachment_score(guess: Columns, gold: list[list[Token]]) -> float:
    """Unlabelled, over all words but punctuation."""
    right = []
    for sentence, tokens in zip(Text.from_columns(guess), gold):
        nodes = sentence.dependency_graph().nodes
        right += [
            nodes[token.index + 1]["head"] == (token.head.index + 1 if token.head else 0)
            for token in tokens
            if token.category != "PUNCT"
        ]
    return 100 * sum(right) / len(right)


def run() -> Iterator[Row]:
    ewt = list(read_dependencies(SHARED / "corpora/ewt/test.conllu.gz"))
    guess = parsed([[token.word for token in tokens] for tokens in ewt])
    for role in _DEPENDENCIES:
        yield Row(f"{role} F, EWT test", score=f_score(*against_dependencies(guess, ewt, role)))
    yield Row("Unlabelled attachment, EWT test", score=attachment_score(guess, ewt))

    gold = treebank_columns(nltk.corpus.treebank.parsed_sents())
    guess = parsed([gold.words[a:b] for a, b in zip([0, *gold.ends], gold.ends)])
    for role in ROLES:
        yield Row(f"{role} F, treebank sample", score=f_score(*against_trees(guess, gold, role)))
    yield Row("Anchors, treebank sample", score=anchor_accuracy(guess, gold))

    attacher = PPAttacher(nltk.corpus.ppattach.attachments("training"))
    test = list(nltk.corpus.ppattach.attachments("test"))
    right = sum(x.attachment == label for x, label in zip(test, attacher.classify_many(test)))
    yield Row("Quadruples, ppattach test", score=100 * right / len(test))
    yield from _speed(guess)


def _speed(columns: Columns) -> Iterator[Row]:
    sentences = Text.from_columns(columns)
    ordinary = [columns_of(sentences[i : i + 256]) for i in range(0, len(sentences), 256)]
    words, tags, chunks = (x[:5000] for x in (columns.words, columns.tags, columns.chunks))
    long = [Columns(words, [5000], tags=tags, chunks=chunks)]
    stages = {
        "Relations": RelationFinder().annotate_batch,
        "Anchors": PPAttacher().annotate_batch,
    }
    for text, some in (("treebank sample", ordinary), ("one sentence of 5,000 tokens", long)):
        for batch in some:
            assert batch.forms  # Normalize before timing, as the pipeline does once for all stages.
        for name, stage in stages.items():
            took = timed(lambda _, stage=stage, some=some: [stage(x) for x in some], rounds=5)
            yield Row(f"{name}, {text}", "", sum(len(x.words) for x in some), took.seconds)
