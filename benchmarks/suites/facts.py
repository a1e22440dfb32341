"""Searching parsed text against parsing it, and triples against EWT test's gold dependencies."""

from collections.abc import Iterator

from benchmarks.data import novel_text
from benchmarks.harness import SHARED, Row, timed
from benchmarks.metrics.gold_triples import gold_triples, precision_and_recall
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.text import Pattern

PATTERNS = {
    "tags": "<DT>?<JJ>*<NN.*>+",
    "words and chunks": "a:[NP] of b:[NP]",
    "lemmas and chunks": "<lemma=take|give> [NP] [PNP]?",
    "roles": "[VP SBJ->a:[NP] OBJ->b:[NP]]",
    "subject and object": "[VP lemma=see subject->a:[NP] object->b:[NP]]",
    "verb form": '[VP form=passive "by"->a:[NP]]',
    "nested repeats": "(<.*>+)+ absent-word",
}


def run() -> Iterator[Row]:
    parser, novels = ShallowParser(threads=1), novel_text(1_000_000)
    parsing = timed(parser.analyze, lambda: novels)
    text, tokens = parsing.result, sum(map(len, parsing.result))
    for name, source in PATTERNS.items():
        # A new Pattern has no answers left from the last round.
        search = timed(text.search, lambda source=source: Pattern(source))
        job = f"Search: {name} ({len(search.result):,} matches)"
        yield Row(job, "parsing the text", tokens, search.seconds, parsing.seconds)
    for name, warm in (("finding them first", False), ("found already", True)):
        fresh = (lambda: text) if warm else (lambda: parser.analyze(novels))
        search = timed(lambda parsed: parsed.search("[entity=PERSON] <lemma=say>"), fresh)
        job = f"Search: entities, {name}"
        yield Row(job, "parsing the text", tokens, search.seconds, parsing.seconds)
    built = parser.analyze(novels)
    assert all(sentence.words for sentence in built)
    pattern = PATTERNS["roles"]
    for name, search in {
        "a sentence a call": lambda _: [sentence.search(pattern) for sentence in text],
        "after the objects were built": lambda _: built.search(pattern),
    }.items():
        job = f"Search: roles, {name}"
        yield Row(job, "parsing the text", tokens, timed(search).seconds, parsing.seconds)
    triples = timed(lambda _: text.triples())
    yield Row("All triples", "parsing the text", tokens, triples.seconds, parsing.seconds)

    gold = gold_triples(SHARED / "corpora/ewt/test.conllu.gz")
    scores = precision_and_recall(parser.analyze_sents(words for words, _ in gold), gold)
    for name, score in zip(("precision", "recall"), scores):
        yield Row(f"Triples, EWT test: {name}", score=score)
