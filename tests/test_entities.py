import re

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.sem.relextract import extract_rels

from benchmarks.suites.entities import f1
from nltk_mbsp import pos_tag, schemes
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.entities import EntityChunker, ne_chunk, ne_chunk_sents
from nltk_mbsp.eval import read_conll, write_conll
from nltk_mbsp.lang.en.entity_patterns import add_patterns

NEWS = "Maria Lopez joined Acme Corp. in Chicago last year ."


def names(tree):
    chunks = (child for child in tree if isinstance(child, nltk.Tree))
    return [(chunk.label(), " ".join(word for word, _ in chunk)) for chunk in chunks]


def entities(text):
    words, tags = map(list, zip(*pos_tag(text.split())))
    columns = Columns(words, [len(words)], tags=tags)
    EntityChunker().annotate_batch(columns)
    labels = columns.entities
    return [(kind, " ".join(words[start:stop])) for start, stop, kind in schemes.spans(labels)]


def test_ne_chunk():
    tagged = pos_tag(NEWS.split())
    tree = ne_chunk(tagged)
    expected = [("PERSON", "Maria Lopez"), ("ORGANIZATION", "Acme Corp."), ("LOCATION", "Chicago")]
    assert type(tree) is nltk.Tree
    assert (tree.leaves(), names(tree)) == (tagged, expected)
    assert names(ne_chunk(tagged, binary=True)) == [("NE", name) for _, name in expected]
    for binary in (False, True):
        assert list(ne_chunk_sents(iter([tagged, []]), binary)) == [
            ne_chunk(tagged, binary),
            nltk.Tree("S", []),
        ]


def test_nltk_extracts_relations():
    # NLTK drops the last pair of entities in a tree, so the sentence has three.
    tree = ne_chunk(pos_tag(NEWS.split()))
    [found] = extract_rels("PER", "ORG", tree, corpus="ace", pattern=re.compile("joined"))
    assert (found["subjsym"], found["objsym"]) == ("maria_lopez", "acme_corp")


def test_names_that_are_in_no_corpus():
    assert entities("Mr. Zorblatt moved to Vexville , Ohio , to run Quuxco Inc. .") == [
        ("PERSON", "Zorblatt"),
        ("LOCATION", "Vexville"),
        ("LOCATION", "Ohio"),
        ("ORGANIZATION", "Quuxco Inc."),
    ]


@pytest.mark.parametrize(
    ("kind", "phrases"),
    [
        ("DATE", "March 3 , 2021|3 March 2021|the [3rd of May]|Monday , Jan. 4|2021-03-04|4/1/99"),
        ("DATE", "in [1999]|in [May]|May 2020|last week|three years ago|yesterday|the [1980s]"),
        ("TIME", "10:30|9 a.m.|10:30 PM EST|5pm|noon|six o'clock|7 am"),
        ("MONEY", "$ 4.5 million|€ 20|US$ 3 billion|fifty cents|20 euros|USD 100|$ 5m|£5|$ 1999"),
        ("PERCENT", "5 %|3.5 percent|twenty five per cent|12%"),
    ],
)
def test_patterns(kind, phrases):
    for phrase in phrases.split("|"):
        text = f"it came {phrase.replace('[', '').replace(']', '')} , they said ."
        assert entities(text) == [(kind, phrase.rpartition("[")[2].rstrip("]"))]


@pytest.mark.parametrize(
    "text",
    [
        "we may march 20 miles",
        "it was attacked by 2000 soldiers",
        "May I go ?",
        "version 1.2.30 is out",
        "they weigh 20 pounds",
    ],
)
def test_lookalikes(text):
    assert not {kind for kind, _ in entities(text)} & {"DATE", "TIME", "MONEY", "PERCENT"}


PIECES = ["in", "May", "3", ",", "2020", "$", "%", "pm", "ago", "years", "", "\n", "x", "٣", "é"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6), max_size=4))
def test_patterns_stay_inside_sentences(sentences):
    def labels_of(some):
        words = [word for sentence in some for word in sentence]
        labels, ends = ["O"] * len(words), [sum(map(len, some[: i + 1])) for i in range(len(some))]
        add_patterns(labels, words, ["NN"] * len(words), ends)
        return labels

    assert labels_of(sentences) == [x for sentence in sentences for x in labels_of([sentence])]


def test_a_name_wins_over_a_pattern():
    labels = ["B-ORGANIZATION", "I-ORGANIZATION", "O"]
    add_patterns(labels, ["USA", "Today", "today"], ["NNP", "NNP", "NN"], [3])
    assert labels == ["B-ORGANIZATION", "I-ORGANIZATION", "B-DATE"]


def test_teaching_a_new_type():
    chunker, tagged = EntityChunker(), pos_tag(["She", "plays", "Blorfball", "."])
    chunker.learn([[(*token, "B-GAME" if token[0] == "Blorfball" else "O") for token in tagged]])
    assert names(chunker.parse(tagged)) == [("GAME", "Blorfball")]
    assert ("GAME", "Blorfball") not in names(ne_chunk(tagged))


def test_dutch_from_a_conll_file(nltk_data, tmp_path):
    nltk_data("corpora/conll2002")
    corpus = nltk.corpus.conll2002
    write_conll(corpus.iob_sents("ned.train"), tmp_path / "train.conll")
    EntityChunker(read_conll(tmp_path / "train.conll")).save(tmp_path / "dutch.npz")
    dev = list(corpus.iob_sents("ned.testa"))
    trees = EntityChunker.load(tmp_path / "dutch.npz").parse_sents([t[:2] for t in s] for s in dev)
    assert f1(([t[2] for t in s] for s in dev), trees) > 78.5
