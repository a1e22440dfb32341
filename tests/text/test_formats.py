import json
import re
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import conllu
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree

from nltk_mbsp import schemes
from nltk_mbsp.core.columns import concatenate
from nltk_mbsp.text import LEMMA, POS, WORD, Columns, Sentence, Text
from nltk_mbsp.text.formats import FORMATS, READERS

AWKWARD = ["a/b", "<x>", '"', "&slash;", "&amp;", "&#32;", "AT&T", "\\", "\\N", "#", "_", "O", "猫"]
PIZZA = (
    "I/PRP/I-NP/O/NP-SBJ-1/O/i eat/VBP/I-VP/O/VP-1/A1/eat pizza/NN/I-NP/O/NP-OBJ-1/O/pizza "
    "with/IN/I-PP/B-PNP/O/P1/with a/DT/I-NP/I-PNP/O/P1/a fork/NN/I-NP/I-PNP/O/P1/fork ././O/O/O/O/."
)
PIECES = st.sampled_from([*AWKWARD, *"() \t\n\r\x85\u2028\xa0&;", "be", "and", "that", "é😀"])
VALUES = st.lists(PIECES, min_size=1, max_size=3).map("".join)
TAGS = st.sampled_from(["NN", "VBZ", "VBG", "IN", "TO", "CC", ",", "POS", "WDT", "EX", "RB", "A/B"])


@st.composite
def sentences(draw):
    chunks, length = [], 0
    for kind in draw(
        st.lists(st.sampled_from(["NP", "VP", "PP", "SBAR", "ADJP", ""]), min_size=1, max_size=9)
    ):
        start, length = length, length + draw(st.integers(1, 3))
        chunks += [(start, length, kind)] * bool(kind)

    def column(values):
        return draw(st.lists(values, min_size=length, max_size=length))

    one = Columns(column(VALUES | st.just("")), [length], tags=column(TAGS), lemmas=column(VALUES))
    one.spans = np.arange(2 * length).reshape(-1, 2)
    one.chunks = schemes.encode(chunks, length, "IOB2")
    one.entities = schemes.convert(column(st.sampled_from(["O", "B-PER", "I-PER"])), "IOB2")
    one.custom = {"mood": column(VALUES)}
    starts = [start for start, _, _ in chunks]
    roles = st.sampled_from([None, None, "SBJ", "OBJ", "PRD"])
    verbs = [start for start, _, kind in chunks if kind == "VP"]
    one.relations = [
        (a, v, role) for v in verbs for a in starts if a != v and (role := draw(roles))
    ]
    one.pnps, one.anchored = [], True
    for (start, _, left), (middle, stop, right) in pairwise(chunks):
        if (left, right) == ("PP", "NP"):
            anchors = [-1, *(at for at in starts if at not in (start, middle))]
            one.pnps.append((start, stop, draw(st.sampled_from(anchors))))
    return one


BATCHES = st.lists(sentences(), min_size=1, max_size=3).map(concatenate)


@given(BATCHES)
def test_a_parse_reads_back_equal(columns):
    text = Text.from_columns(columns)
    for name in READERS:
        again = Text.from_string(text.to_string(name), name, text[0].token)
        assert all(sentence.words for sentence in again)  # the objects must hold it all too
        assert again == text
        read = again.columns()
        assert (read.words, read.relations, read.pnps) == (
            columns.words,
            columns.relations,
            columns.pnps,
        )
        assert name in ("slash", "conll") or np.array_equal(read.spans, columns.spans)


@given(BATCHES)
def test_batches_do_not_change_a_document(columns):
    for writer in FORMATS.values():
        bodies = [
            writer.body(one, number) for number, one in enumerate(columns.split_sentences(), 1)
        ]
        assert "".join(bodies) == writer.body(columns, 1)


@given(BATCHES)
def test_peers_read_every_word(columns):
    text = Text.from_columns(columns)
    trees = [Tree.fromstring(sentence.to_string("tree")) for sentence in text]
    assert [len(tree.leaves()) for tree in trees] == list(map(len, text))
    for sentence, read in zip(text, conllu.parse(text.to_string("conllu")), strict=True):
        assert [token["head"] for token in read].count(0) == 1
        assert read.to_tree().serialize().count("\t") == 9 * len(sentence)
    ElementTree.fromstring(text.to_string("svg"))


@given(BATCHES)
def test_json_is_spelled_as_python_spells_it(columns):
    for line in FORMATS["json"].body(columns).splitlines():
        assert json.dumps(json.loads(line), ensure_ascii=False) == re.sub(
            r"\\\\|\\u(0085|202[89])", lambda x: chr(int(x[1], 16)) if x[1] else x[0], line
        )


@given(BATCHES)
def test_trees_are_laid_out_as_nltk_does(columns):
    for sentence in Text.from_columns(columns):
        written = sentence.to_string("tree")
        assert Tree.fromstring(written).pformat() + "\n" == written


@pytest.mark.parametrize("name", READERS)
def test_ids_and_roles_without_a_verb_are_kept(name):
    parse = "a/DT/I-NP/O/NP-SBJ-7*NP-OBJ-3/O/a b/VB/I-VP/O/VP-7/O/b c/IN/I-PP/O/PP-CLR/O/c\n"
    assert Text.from_string(Text(parse).to_string(name), name).to_string() == parse


def test_awkward_words_stay_themselves(program):
    text = Text.from_columns(Columns(AWKWARD, [len(AWKWARD)]))
    assert text.to_string().split()[:4] == ["a&slash;b", "<x>", '"', "&amp;slash;"]
    assert [t["form"] for t in conllu.parse(text.to_string("conllu"))[0]] == AWKWARD
    assert text.to_string("table").split()[1:] == AWKWARD
    drawn = subprocess.run(
        [program("dot"), "-Tsvg"],
        input=text.to_string("dot").encode(),
        capture_output=True,
        check=True,
    )
    for svg in (drawn.stdout, text._repr_svg_()):
        shown = [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]
        assert set(AWKWARD) <= set(shown)


def test_the_manuals_xml():
    root = ElementTree.fromstring(Text(PIZZA).xml)
    assert (
        root[0].get("token") == "word, part-of-speech, chunk, preposition, relation, anchor, lemma"
    )
    assert [element.attrib for element in root[0]] == [
        {"type": "NP", "relation": "SBJ", "of": "1.1"},
        {"type": "VP", "id": "1.1", "anchor": "1.A1"},
        {"type": "NP", "relation": "OBJ", "of": "1.1"},
        {"type": "PNP", "of": "1.A1"},
        {},
    ]
    assert Sentence.from_xml(Sentence(PIZZA).xml) == Sentence(PIZZA)


def test_xml_keeps_each_sentences_own_tags():
    text = Text([Sentence("cat/NNS/cats", [LEMMA, POS, WORD]), Sentence(PIZZA), Sentence()])
    again = Text.from_xml(text.xml)
    assert (again, again[0].token) == (text, [LEMMA, POS, WORD])


@pytest.mark.parametrize("name", FORMATS)
def test_control_characters_and_empty_texts(name):
    text = Text.from_columns(Columns(["a\x00\x1cb"], [1]))
    empty = Text().to_string(name)
    if name == "xml":
        with pytest.raises(ValueError, match=r"XML cannot hold the character U\+0000"):
            text.to_string(name)
    elif name in READERS:
        assert Text.from_string(text.to_string(name), name, [WORD]) == text
    else:
        assert len(text.to_string(name)) > len(empty)
    assert name not in READERS or Text.from_string(empty, name) == []


def record(**items):
    return "\n" + json.dumps({"words": ["a", "b"], **items})


@pytest.mark.parametrize(
    ("name", "document", "problem"),
    [
        ("slash", PIZZA + "\na/DT", "has 2 tags"),
        ("slash", "\na/DT/NP/O/O/O/a", "not a chunk label"),
        ("slash", "\na/DT/I-NP/O/NP--/O/a", "not a relation tag"),
        ("slash", "\na/DT/I-NP/O/O/Q1/a", "not an anchor tag"),
        ("slash", "\na/DT/O/O/NP-SBJ-1/O/a", "outside any chunk"),
        ("slash", "\na/DT/I-NP/O/O/O/a b/NN/I-NP/B-PNP/O/O/b", "inside a chunk"),
        ("conll", "a DT B-NP\nb NN", "has 2 columns"),
        ("conll", "a DT B-NP\nb NN X", "not a chunk label"),
        ("json", "\n{", "one JSON object"),
        ("json", "\n[]", "expected an object"),
        ("json", record(tags=["DT"]), "each of the 2 words"),
        ("json", record(chunks=[{"type": "NP", "start": 1, "stop": 3}]), "within 2 words"),
        ("json", record(relations=[{"role": "SBJ", "argument": 0, "verb": 1}]), "index"),
        ("json", record(spans=[[0, 1], "x"]), "a span"),
        ("xml", "<text>\n<sentence></text>", "mismatched tag"),
        ("xml", "<text>\n<word/></text>", "cannot be inside"),
        ("xml", "<sentence>\n<chunk id='x'><word/></chunk></sentence>", "must be a number"),
        ("xml", "<sentence>\n<chunk anchor='x'><word/></chunk>\n</sentence>", "anchor tag"),
        ("xml", '<!DOCTYPE text [\n<!ENTITY a "b">]><text/>', "entity definitions"),
    ],
)
def test_bad_input_names_its_file_and_line(name, document, problem, tmp_path):
    (tmp_path / "parse").write_text(document)
    with pytest.raises(ValueError, match=f"parse, line 2: .*{problem}"):
        Text.from_file(tmp_path / "parse", name)


@pytest.mark.parametrize(
    "columns",
    [
        Columns(["a"], [2]),
        Columns(["a"], [1], tags=["X", "Y"]),
        Columns(["a"], [1], pnps=[(0, 9, -1)]),
    ],
)
def test_columns_that_do_not_fit_are_refused(columns):
    with pytest.raises((ValueError, IndexError)):
        FORMATS["slash"].body(columns)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "columns",
    [
        Columns(["a"], [2]),
        Columns(["a", "b"], [2], tags=["X"]),
        Columns(["a", "b"], [2], chunks=["B-NP"]),
    ],
)
def test_no_writer_reads_past_a_short_column(name, columns):
    with pytest.raises((ValueError, IndexError)):
        FORMATS[name].body(columns)
