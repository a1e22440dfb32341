import multiprocessing
import pickle
import subprocess
import sys
from itertools import count, islice

import joblib
import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nltk_mbsp import MemoryBasedTagger, ShallowParser, Text

PIZZA = "I ate pizza with a fork."
PROSE = f"{PIZZA} “We won,” Maria said. The dog that I saw barked at 5 p.m. in May!\n\n" * 300


@pytest.fixture(scope="module")
def parser():
    return ShallowParser()


def test_the_manuals_first_parse(parser):
    assert parser.analyze(PIZZA).to_string().split() == [
        "I/PRP/I-NP/O/NP-SBJ-1/O/i",
        "ate/VBD/I-VP/O/VP-1/A1/eat",
        "pizza/NN/I-NP/O/NP-OBJ-1/O/pizza",
        "with/IN/I-PP/B-PNP/O/P1/with",
        "a/DT/I-NP/I-PNP/O/P1/a",
        "fork/NN/I-NP/I-PNP/O/P1/fork",
        "././O/O/O/O/.",
    ]


def test_threads_and_batches_change_nothing(parser):
    whole = ShallowParser(threads=1).analyze(PROSE)
    expected = whole.to_string()
    assert ShallowParser(threads=3).analyze(PROSE).to_string() == expected
    assert parser.analyze_sents(s.string.split() for s in whole).to_string() == expected
    documents = ["", PIZZA, PROSE, " ", PIZZA]
    piped = [text.to_string("json") for text in parser.pipe(documents)]
    assert piped == [parser.analyze(document).to_string("json") for document in documents]


def test_a_long_texts_batches_grow_but_stay_bounded():
    parser, source = ShallowParser(tagger=None, lemmatizer=None), "I saw two owls. " * 40_000
    batches = list(parser.stream([source]))
    sizes = [len(batch.words) for batch in batches]
    assert sizes[0] < 5000
    assert 15_000 < max(sizes) < 25_000
    assert sum(sizes) == 200_000
    for batch in batches:
        assert batch.ends == list(range(5, len(batch.words) + 1, 5))
        assert [source[start:stop] for start, stop in batch.spans.tolist()] == batch.words


def test_pipe_is_lazy(parser):
    texts = parser.pipe(f"I saw {number} owls." for number in count())
    assert [text.string for text in islice(texts, 2)] == ["I saw 0 owls .", "I saw 1 owls ."]


@given(
    st.text() | st.sampled_from(["", "?!", "Red shoes", "猫が好き。", "in of by", "go went gone"])
)
def test_any_text_gives_a_valid_parse(parser, source):
    text = parser.analyze(source)
    for sentence in text:
        assert len(sentence.dependency_graph().nodes) == len(sentence) + 1
        assert all(0 <= word.span[0] < word.span[1] <= len(source) for word in sentence)
    assert Text(text.to_string()).to_string() == text.to_string()


@pytest.mark.parametrize(
    "variant",
    [
        "“The ofﬁce café doesn’t open,” she said of the staff’s plan.",
        "\"The office cafe\u0301 doesn't\r\nopen,\" she\xa0said of the\u200b staff's plan.",
    ],
)
def test_typography_changes_no_tag_chunk_or_lemma(parser, variant):
    clean, other = (
        parser.analyze(text).columns()
        for text in ("\"The office café doesn't open,\" she said of the staff's plan.", variant)
    )
    assert (other.tags, other.chunks, other.relations) == (
        clean.tags,
        clean.chunks,
        clean.relations,
    )
    assert other.lemmas == clean.lemmas


def test_it_is_an_nltk_parser(parser):
    words = ["I", "ate", "pizza"]
    tree = parser.analyze_sents([words])[0].nltk_tree()
    assert parser.parse_one(words) == tree
    assert [list(trees) for trees in parser.parse_sents([words, words])] == [[tree], [tree]]


def test_a_stage_that_is_left_out_takes_its_dependents():
    assert ShallowParser(chunker=None).analyze("Owls hunt").to_string().split()[0] == "Owls/NNS/owl"
    assert ShallowParser(tagger=None).analyze("Owls hunt").to_string() == "Owls/owl hunt/hunt\n"
    assert ShallowParser(tokenizer=None).analyze("a. b.\nc").string == "a. b.\nc"
    assert ShallowParser(attacher=None).analyze(PIZZA)[0].pnp[0].anchor is None


def test_nltk_objects_as_stages(nltk_data):
    for name in (
        "taggers/averaged_perceptron_tagger_eng",
        "corpora/wordnet",
        "tokenizers/punkt_tab",
    ):
        nltk_data(name)
    features = {"verb": "ate", "noun1": "pizzas", "prep": "with", "noun2": "fork"}
    source = 'We won. "I ate the pizzas with a fork."'
    sentence = ShallowParser(
        tokenizer=nltk.NLTKWordTokenizer(),
        sentence_tokenizer=nltk.PunktTokenizer(),
        tagger=nltk.PerceptronTagger(),
        chunker=nltk.RegexpParser("NP: {<DT>?<NN.*|PRP>}\nVP: {<VB.*>}\nPP: {<IN>}\nS: {<NP><VP>}"),
        lemmatizer=nltk.WordNetLemmatizer(),
        attacher=nltk.NaiveBayesClassifier.train([(features, "N")]),
        entities=nltk.RegexpParser("TOOL: <IN>{<DT><NN>}"),
    ).analyze(source)[1]
    assert sentence.tagged == nltk.pos_tag(nltk.word_tokenize(source)[3:])
    assert [source[slice(*word.span)] for word in sentence][:3] == ['"', "I", "ate"]
    assert sentence.lemmata[1:5] == ["i", "eat", "the", "pizza"]
    assert sentence.pnp[0].anchor.string == "the pizzas"
    assert [(entity.string, entity.type) for entity in sentence.entities][-1] == ("a fork", "TOOL")


def test_a_dependency_parser_as_the_relation_finder():
    class Inverted(nltk.parse.api.ParserI):
        def parse(self, words):
            yield nltk.DependencyGraph("Mice N 2 dobj\neat V 0 ROOT\nowls N 2 nsubj")

    sentence = ShallowParser(relations=Inverted()).analyze("Mice eat owls")[0]
    assert (sentence.subjects[0].string, sentence.objects[0].string) == ("owls", "Mice")


def test_a_folder_of_stages_runs_no_english_ones(tmp_path):
    MemoryBasedTagger([[("el", "DET"), ("gato", "N")]]).save(tmp_path / "tagger.npz")
    assert ShallowParser(tmp_path).analyze("el gato").to_string() == "el/DET gato/N\n"


def test_entities_are_found_on_request_and_change_no_format(parser):
    text = parser.analyze("It rained. Maria Lopez paid $5 in Paris.")
    before = text.to_string("json")
    for sentence in (text[1], pickle.loads(pickle.dumps(text))[1], text[1].copy()):
        found = [(entity.string, entity.type) for entity in sentence.entities]
        assert found == [("Maria Lopez", "PERSON"), ("$ 5", "MONEY"), ("Paris", "LOCATION")]
    assert text.to_string("json") == before


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda p: p.analyze(["a"]), TypeError, "analyze_sents"),
        (lambda p: p.pipe("text"), TypeError, "use analyze"),
        (lambda p: p.analyze_sents(["a b"]), TypeError, "word_tokenize"),
        (lambda p: p.analyze_sents([["a"] * 20_001]), ValueError, "limit of 20,000"),
        (lambda p: ShallowParser("klingon"), FileNotFoundError, "klingon.*english"),
        (lambda p: ShallowParser(tagger="yes"), TypeError, "tag_sents"),
        (
            lambda p: ShallowParser(tagger=None, chunker=nltk.RegexpParser("")),
            ValueError,
            "needs a tagger",
        ),
    ],
)
def test_bad_input_names_the_fix(parser, call, error, message):
    with pytest.raises(error, match=message):
        call(parser)


def test_eight_threads_from_the_very_first_call(parser):
    code = (
        "import sys, concurrent.futures as f, nltk_mbsp as m\n"
        "work = lambda _: m.ShallowParser().analyze(sys.argv[1]).to_string()\n"
        "print(*set(f.ThreadPoolExecutor(8).map(work, range(8))), end='')"
    )
    output = subprocess.check_output([sys.executable, "-c", code, PIZZA * 50], text=True)
    assert output == parser.analyze(PIZZA * 50).to_string()


@pytest.mark.parametrize("method", ["fork", "spawn", "joblib"])
def test_worker_processes(parser, method):
    expected = parser.analyze(PROSE).to_string()
    assert len(pickle.dumps(parser)) < 5000
    if method == "joblib":
        texts = joblib.Parallel(2)(joblib.delayed(parser.analyze)(PROSE) for _ in range(2))
    else:
        with multiprocessing.get_context(method).Pool(2) as pool:
            texts = pool.map(parser.analyze, [PROSE] * 2)
    assert [text.to_string() for text in texts] == [expected] * 2
