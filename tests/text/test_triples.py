import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.metrics.gold_triples import gold_triples, precision_and_recall
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.text import Columns, Text


@pytest.fixture(scope="module")
def parser():
    return ShallowParser()


@pytest.mark.parametrize(
    ("sentence", "triples"),
    [
        ("Ann's sister wrote a book.", ["Ann's sister|write|a book"]),
        ("The dog barked.", ["The dog|bark|None"]),
        ("The firm was acquired by Initech.", ["Initech|acquire|The firm"]),
        ("The car was stolen.", ["None|steal|The car"]),
        ("The price was raised by 5 percent.", ["None|raise|The price"]),
        ("The mayor of Leeds opened the gate.", ["The mayor of Leeds|open|the gate"]),
        ("Tom and Ann sold the boat.", ["Tom|sell|the boat", "Ann|sell|the boat"]),
        ("We sell toys, games and books.", ["We|sell|toys", "We|sell|games", "We|sell|books"]),
        ("They raised oil and gas prices.", ["They|raise|oil and gas prices"]),
        ("She bought and sold shares.", ["She|buy|shares", "She|sell|shares"]),
        ("She opened the door and saw a cat.", ["She|open|the door", "She|see|a cat"]),
        ("It was designed and built by Brunel.", ["Brunel|design|It", "Brunel|build|It"]),
        ("He didn’t buy the car.", ["He|not buy|the car"]),
        ("He did not buy or rent the car.", ["He|not buy|the car", "He|not rent|the car"]),
        ("He did not buy the car but rented it.", ["He|not buy|the car", "He|rent|it"]),
        ("She never picks up the phone.", ["She|not pick up|the phone"]),
        ("She no longer owns the shop.", ["She|not own|the shop"]),
        ("It is no longer a problem.", ["It|not be|a problem"]),
        ("Neither Tom nor Ann sold it.", ["Tom|not sell|it", "Ann|not sell|it"]),
        ("Neither the cat nor the dog ate it.", ["the cat|not eat|it", "the dog|not eat|it"]),
        ("He likes neither tea nor coffee.", ["He|not like|tea", "He|not like|coffee"]),
        ("A man with neither pen nor ink signed it.", ["A man with neither pen nor ink|sign|it"]),
        ("He did not sing, nor did Ann play it.", ["He|not sing|None", "Ann|not play|it"]),
        (
            "He said neither Tom nor Ann won.",
            ["He|say|None", "Tom|not win|None", "Ann|not win|None"],
        ),
        ("She likes both cats and dogs.", ["She|like|cats", "She|like|dogs"]),
        ("He turned the offer down.", ["He|turn down|the offer"]),
        ("It isn't a problem.", ["It|not be|a problem"]),
        ("Did she not see it?", ["she|not see|it"]),
        ("Has he eaten the cake?", ["he|eat|the cake"]),
        ("Was the house sold by the bank?", ["the bank|sell|the house"]),
        ("I met a man who owns a shop.", ["I|meet|a man", "a man|own|a shop"]),
        ("They want to hire a cook.", ["They|hire|a cook"]),
        ("She is in love.", ["She|be|in love"]),
        ("No, I didn't.", ["I|not do|None"]),
        ("I cannot meet him myself.", ["I|not meet|him"]),
        (
            "We fund schools and colleges and shops.",
            [f"We|fund|{x}" for x in ("schools", "colleges", "shops")],
        ),
        (
            "Having neither money nor friends made him sad.",
            ["None|not have|money", "None|not have|friends", "None|make|him"],
        ),
        ("Good morning!", []),
    ],
)
def test_triples(parser, sentence, triples):
    found = parser.analyze(sentence)[0].triples()
    assert ["|".join(map(str, triple)) for triple in found] == triples


@pytest.mark.parametrize("source", ["Ann gave Bob a book.", "Bob was given a book by Ann."])
def test_indirect_objects(parser, source):
    [triple] = parser.analyze(source).triples()
    parts = (triple.subject, triple.indirect, triple.object)
    assert [source[slice(*part.span)] for part in parts] == ["Ann", "Bob", "a book"]
    assert triple.pnps == ()


def test_a_singular_verb_has_no_coordinated_subjects():
    words = ["Tom", "cooks", "and", "Ann", "washes"]
    columns = Columns(words, [5], lemmas=words, relations=[(0, 4, "SBJ"), (3, 4, "SBJ")], pnps=[])
    columns.chunks = ["B-NP", "I-NP", "O", "B-NP", "B-VP"]
    columns.tags = ["NNP", "NNS", "CC", "NNP", "VBZ"]
    assert [str(triple.subject) for triple in Text.from_columns(columns).triples()] == ["Ann"]


def test_a_passives_agent_may_be_anchored_to_its_object():
    words = ["Bob", "was", "given", "books", "by", "Ann"]
    columns = Columns(words, [6], lemmas=words, relations=[(0, 1, "SBJ"), (3, 1, "OBJ")])
    columns.chunks = ["B-NP", "B-VP", "I-VP", "B-NP", "B-PP", "B-NP"]
    columns.tags, columns.pnps = ["NNP", "VBD", "VBN", "NNS", "IN", "NNP"], [(4, 6, 3)]
    [triple] = Text.from_columns(columns).triples()
    assert (str(triple.subject), str(triple.object)) == ("Ann", "books")


def test_a_triples_details(parser):
    [triple] = parser.analyze("Cooks did not cut up the onions with a knife.").triples()
    assert (triple.verb.text, triple.verb.head.text) == ("did not cut", "cut")
    assert (triple.negated, triple.particle.text, triple.object.lemma) == (True, "up", "onion")
    assert [(str(x.preposition), str(x.object)) for x in triple.pnps] == [("with", "a knife")]


@pytest.mark.parametrize(
    ("sentence", "forms"),
    [
        ("She has eaten the cake.", ["active"]),
        ("She is eating the cake.", ["active"]),
        ("The cake has been eaten.", ["passive"]),
        ("He got arrested.", ["passive"]),
        ("She left the room to find a pen.", ["active", "infinitive"]),
        ("They won by selling shares.", ["active", "gerund"]),
        ("I read a book written by Ann.", ["active", "passive"]),
        ("She has sold the boat and bought a car.", ["active", "active"]),
    ],
)
def test_verb_forms(parser, sentence, forms):
    chunks = parser.analyze(sentence)[0].chunks
    assert [chunk.form for chunk in chunks if chunk.form] == forms


def test_against_gold_dependencies(parser, shared):
    gold = gold_triples(shared("corpora/ewt/dev.conllu.gz"))
    text = parser.analyze_sents(words for words, _ in gold)
    precision, recall = precision_and_recall(text, gold)
    assert precision > 80
    assert recall > 78
    assert text.triples() == [triple for sentence in text for triple in sentence.triples()]


TOKENS = ["was/VBD", "sold/VBN", "to/TO", "and/CC", ",/,", "not/RB", "by/IN", "'s/POS", "who/WP"]
TOKENS += ["cats/NNS", "did/VBD", "go/VB", "up/RP", "will/MD"]


@given(st.data())
def test_any_parse_gives_phrases_within_its_sentences(data):
    columns = Columns(tags=[], chunks=[], relations=[], pnps=[])
    for _ in range(data.draw(st.integers(1, 3))):
        starts = []
        for kind in data.draw(st.lists(st.sampled_from(["NP", "VP", "PP", "ADVP", ""]))):
            starts.append(len(columns.words))
            tokens = st.lists(st.sampled_from(TOKENS), min_size=1, max_size=4 if kind else 1)
            for i, token in enumerate(data.draw(tokens)):
                columns.words.append(token.split("/")[0])
                columns.tags.append(token.split("/")[1])
                columns.chunks.append(f"{'I' if i else 'B'}-{kind}" if kind else "O")
        columns.ends.append(len(columns.words))
        if starts:
            chunk, role = st.sampled_from(starts), st.sampled_from(["SBJ", "OBJ", "PRD"])
            columns.relations += data.draw(st.lists(st.tuples(chunk, chunk, role)))
            columns.pnps.append((data.draw(chunk), len(columns.words), data.draw(chunk)))
    for triple in Text.from_columns(columns).triples():
        for phrase in filter(None, (triple.subject, triple.verb, triple.object, triple.particle)):
            assert 0 <= phrase.start < phrase.stop <= len(triple.sentence)


def chunks_of(source, multiwords):
    chunks = ShallowParser(multiwords=multiwords).analyze(source)[0].chunks
    return [f"{chunk.string}/{chunk.type}" for chunk in chunks]


@pytest.mark.parametrize(
    ("source", "multiwords", "chunk"),
    [
        ("The Bank of Leeds raised rates.", ["bank of leeds"], "The Bank of Leeds/NP"),
        ("We left in spite of the rain.", [("in", "spite", "of")], "in spite of/PP"),
        ("He will kick the bucket.", ["kick the bucket", "kick"], "will kick the bucket/VP"),
        ("They grew side by side.", {"side by side": "ADJP"}, "side by side/ADJP"),
        ("We met at Ben’s Cafe today.", ["Ben's Cafe"], "Ben ’s Cafe/NP"),
        (
            "I like the state of mind.",
            ["state of mind", "state of mind games"],
            "the state of mind/NP",
        ),
    ],
)
def test_multiwords_stay_in_one_chunk(source, multiwords, chunk):
    assert chunk in chunks_of(source, multiwords)
    assert chunk not in chunks_of(source, None)


def test_later_stages_see_multiwords():
    parser = ShallowParser(multiwords=["Bank of Leeds"])
    [sentence] = parser.analyze("Bank of Leeds raised rates.")
    assert (sentence.subjects[0].string, sentence.pnp) == ("Bank of Leeds", [])
    assert parser.compute_fingerprint() != ShallowParser().compute_fingerprint()


@pytest.mark.parametrize("multiwords", ["in spite of", [3], {"a b": "N P"}])
def test_bad_multiwords(multiwords):
    with pytest.raises((TypeError, ValueError), match="got"):
        ShallowParser(multiwords=multiwords)


def test_the_example_fills_its_templates(parser):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/acquisitions.py"))
    filled = example["acquisitions"](parser.analyze(example["NEWS"]))
    assert [tuple(template.values()) for template in filled] == [
        ("Northwind Traders", "Bluebird Software", "$120 million", "March 3, 2021"),
        ("Greenfield Holdings", "Harbor Foods", "$2.5 billion", "January 2019"),
        ("Orion Energy", "Solaris Power", "$640 million", "Tuesday"),
        ("Atlas Freight", "Rapid Couriers", None, "June 2020"),
        ("Vega Motors", "Comet Batteries", None, None),
        ("Vega Motors", "Nova Glass", None, None),
    ]
