"""The tokenizer beside NLTK's. Its rules were tuned on neither EWT test nor the treebank sample."""

import difflib
import gzip
import re
from itertools import accumulate

import conllu
import nltk
from nltk.corpus import treebank, treebank_raw

from benchmarks.data import novel_text
from benchmarks.harness import SHARED, Row, timed
from nltk_mbsp.tokenize import SentenceTokenizer, Tokenizer, sent_tokenize, word_tokenize

BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}


def run():
    documents = read_documents(SHARED / "corpora/ewt/test.conllu.gz")
    ours, theirs = (
        sentence_f1(each, documents)
        for each in (SentenceTokenizer(), nltk.tokenize.PunktTokenizer())
    )
    yield Row("sentence ends; EWT test", "Punkt", score=ours, peer_score=theirs)
    ours, theirs = treebank_f1(word_tokenize), treebank_f1(nltk.word_tokenize)
    yield Row("tokens; the treebank sample's raw text", "NLTK", score=ours, peer_score=theirs)

    text = novel_text(1_000_000)
    sentences, size = sent_tokenize(text), len(word_tokenize(text))
    for job, work, peer in [
        ("word_tokenize; novels", word_tokenize, nltk.word_tokenize),
        ("sent_tokenize; novels", sent_tokenize, nltk.sent_tokenize),
        ("Tokenizer.segment; novels", Tokenizer().segment, None),
        (
            "word_tokenize, one sentence a call",
            lambda _: list(map(word_tokenize, sentences)),
            lambda _: list(map(nltk.word_tokenize, sentences)),
        ),
    ]:
        seconds = timed(work, lambda: text).seconds
        peer_seconds = peer and timed(peer, lambda: text, rounds=2).seconds
        yield Row(job, "NLTK" if peer else "", size, seconds, peer_seconds)


def read_documents(path):
    """Each document of a CoNLL-U file, as the texts of its sentences."""
    documents = []
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file):
            if "newdoc id" in sentence.metadata or not documents:
                documents.append([])
            documents[-1].append(sentence.metadata["text"])
    return documents


def sentence_f1(tokenizer, documents):
    """F1 of the sentence ends inside each document, when its sentences are joined by spaces."""
    right = total = 0
    for sentences in documents:
        text = " ".join(sentences)
        gold = {stop - 1 for stop in accumulate(len(each) + 1 for each in sentences[:-1])}
        found = {stop for _, stop in tokenizer.span_tokenize(text)} - {len(text)}
        right += len(gold & found)
        total += len(gold) + len(found)
    return 200 * right / total


def treebank_f1(tokenize):
    """F1 of the tokens that line up with the trees' leaves, file by file."""
    right = total = 0
    for name in treebank_raw.fileids():
        gold = [
            BRACKETS.get(word, re.sub(r"\\(?=[/*])", "", word))
            for word, tag in treebank.tagged_words(f"{name}.mrg")
            if tag != "-NONE-"
        ]
        found = tokenize(treebank_raw.raw(name).replace(".START", ""))
        blocks = difflib.SequenceMatcher(None, gold, found, autojunk=False).get_matching_blocks()
        right += sum(block.size for block in blocks)
        total += len(gold) + len(found)
    return 200 * right / total
