import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.api import StemmerI

from benchmarks.suites.lemmatizer import accuracy, gold_lemmas
from nltk_mbsp import MemoryBasedTagger
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.learn import IB1, TRIBL2, IGTree
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.lemma import MemoryBasedLemmatizer

GERMAN = [
    *((f"ge{stem}t", "VVPP", f"{stem}en") for stem in ["mach", "sag", "kauf", "lern", "hol"]),
    *((f"{noun}en", "NN", noun) for noun in ["Zeitung", "Wohnung", "Meinung", "Frau"]),
    ("Häuser", "NN", "Haus"),
    ("Äpfel", "NN", "Apfel"),
    ("Die", "ART", "der"),
    ("war", "VAFIN", "sein"),
]


@pytest.fixture(scope="module")
def english():
    return MemoryBasedLemmatizer()


@pytest.fixture(scope="module")
def german():
    return MemoryBasedLemmatizer(iter(GERMAN))


CASES = """
    has//have passes//pass rates//rate us//us mice//mouse was//be Dogs//dog London//London
    Walking/VBG/walk saw/VBD/see saw/NN/saw saw/v/see saw/n/saw saw/VERB/see found/VB/found
    better/a/good better/r/well worst/s/bad lay/VBD/lie lay/VB/lay ate/VBN/eat leaves/VBZ/leave
    blorfed/VBD/blorf blorfed//blorf unfriending/VBG/unfriend unfriending//unfriend
    selfies/NNS/selfie selfies//selfie zorbified/v/zorbify e-mails/NNS/e-mail
    I/PRP/i The/DT/the Paris/NNP/Paris McBlorfs/NNP/McBlorfs Americans/NNPS/American
    n't/RB/not n’t/RB/not ’re/VBP/be €/$/€ “/``/" [/(/[ mice/no-such-tag/mouse
"""


@pytest.mark.parametrize("case", CASES.split())
def test_english(english, case):
    word, tag, lemma = case.split("/")
    assert english.lemmatize(word, tag or None) == lemma


def test_accuracy_on_ewt_dev(english, shared):
    shared("corpora/ewt/dev.conllu.gz")
    gold = gold_lemmas("dev")
    tagged = MemoryBasedTagger().tag_sents([word for word, _, _ in s] for s in gold)
    assert accuracy(gold, english.lemmatize_sents(tagged)) > 97.5


words = st.text(max_size=8) | st.sampled_from(["mice", "İs", "ΟΔΟΣ", "s", "ies", "ed", "\u200b"])


@given(st.lists(st.tuples(words, st.sampled_from(["NNS", "VBD", "NNP", "v", "", None]))))
def test_every_call_gives_the_same_lemmas(english, tagged):
    lemmas = [english.lemmatize(word, tag) for word, tag in tagged]
    assert english.lemmatize_sents([tagged, []]) == [lemmas, []]
    tokens, tags = [word for word, _ in tagged], [tag for _, tag in tagged]
    columns = Columns(tokens, [len(tokens)], tags=tags)
    english.annotate_batch(columns)
    assert columns.lemmas == lemmas
    assert [bool(lemma) for lemma in lemmas] == [bool(word) for word in tokens]


def test_is_a_stemmer(english):
    assert isinstance(english, StemmerI)
    assert english.stem("geese") == "goose"


def test_another_language(german):
    assert [german.lemmatize(f, t) for f, t, _ in GERMAN] == [lemma for _, _, lemma in GERMAN]
    assert german.lemmatize("gefragt", "VVPP") == "fragen"
    assert german.lemmatize("Rechnungen", "NN") == "Rechnung"
    assert german.lemmatize("xyz", "VVPP") == "xyz"


@pytest.mark.parametrize("learner", [IB1(k=2), IGTree(), TRIBL2()], ids=lambda one: one.NAME)
def test_classic_learners(learner):
    assert MemoryBasedLemmatizer(GERMAN, learner=learner).lemmatize("gefragt", "VVPP") == "fragen"


def test_a_tiny_training_set():
    assert MemoryBasedLemmatizer([("cats", None, "cat")]).stem("dogs") == "dog"


def test_lessons_hold_for_one_object_and_travel_with_it(english, tmp_path):
    taught = MemoryBasedLemmatizer()
    taught.learn([("axes", "NNS", "axe"), ("saw", "VBD", "saw")])
    taught.learn([("axes", "NNS", "axis")])
    taught.save(tmp_path / "m.npz")
    copies = MemoryBasedLemmatizer.load(tmp_path / "m.npz"), pickle.loads(pickle.dumps(taught))
    for one in (taught, *copies):
        assert [one.lemmatize("axes", tag) for tag in ("NNS", "n", None)] == ["axis"] * 3
        assert one.lemmatize("axes", "VBZ") == english.lemmatize("axes", "VBZ") != "axis"
        assert one.lemmatize("saw", "VBD") == "saw"
        assert one.explain(["axes"], 0).reason == "a taught example"
    assert english.lemmatize("saw", "VBD") == "see"


def test_explain(english):
    stored = english.explain([("two", "CD"), ("mice", "NNS")], 1)
    assert (stored.label, stored.reason) == ("-ice > -ouse", "a stored word")
    new = english.explain([("blorfed", "VBD")], 0)
    assert new.label == "-ed > -"
    assert new.neighbours[0].word.endswith("ed")


@pytest.mark.parametrize(
    ("train", "message"),
    [
        ([], "empty"),
        ([("cats", "cat")], "item 0"),
        ([[("a", "b", "c")] * 3], "flat list"),
        ([("cats", "NNS", "")], "empty lemma"),
    ],
)
def test_bad_training_data(train, message):
    with pytest.raises(ValueError, match=message):
        MemoryBasedLemmatizer(train)


@pytest.mark.parametrize("arguments", [(None,), (b"cats",), ("cats", 3)])
def test_wrong_types(english, arguments):
    with pytest.raises(TypeError, match="must be a string"):
        english.lemmatize(*arguments)


@pytest.mark.parametrize("array", ["rows", "cells"])
def test_a_damaged_table_is_refused(german, tmp_path, array):
    saved, name = german.saved(), f"trained/stored/{array}"
    arrays = saved.arrays | {name: np.full_like(saved.arrays[name], 10**6)}
    Saved(saved.header, arrays).write(tmp_path / "m.npz")
    with pytest.raises(ValueError, match="damaged"):
        MemoryBasedLemmatizer.load(tmp_path / "m.npz")


@pytest.mark.parametrize("address", ["https://a.org/Files", "www.a.org/News", "Me@Example.es"])
def test_an_address_keeps_its_ending(address):
    lemmatizer = MemoryBasedLemmatizer()
    tags = [None, *MemoryBasedTagger().labels()]
    assert {lemmatizer.lemmatize(address, tag).lower() for tag in tags} == {address.lower()}
    assert "addresses" in lemmatizer.explain([(address, "NNS")], 0).reason
