import pickle
from dataclasses import replace
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree
from nltk.classify import accuracy
from nltk.parse import DependencyEvaluator

from benchmarks.suites.relations import against_dependencies, anchor_accuracy, f_score, parsed
from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger, schemes
from nltk_mbsp.learn import IGTree
from nltk_mbsp.pp_attach import PPAttacher, find_pnps
from nltk_mbsp.relations import RelationFinder
from nltk_mbsp.text import Columns, Text
from nltk_mbsp.text.treebank.conllu_reader import read_dependencies
from nltk_mbsp.text.treebank.penn_conversion import from_treebank
from nltk_mbsp.text.universal import conllu_columns

FORK = {"verb": "ate", "noun1": "pizza", "prep": "with", "noun2": "fork"}


def last_words(columns):
    return {start: columns.words[stop - 1] for start, stop, _ in schemes.spans(columns.chunks)}


def roles(columns):
    words = last_words(columns)
    return {f"{words[a]} {role} {words[verb]}" for a, verb, role in columns.relations}


def found(stage, columns):
    result = replace(columns)
    stage.annotate_batch(result)
    return result.pnps if isinstance(stage, PPAttacher) else result.relations


@pytest.fixture(scope="module")
def ewt(shared):
    path = shared("corpora/ewt/dev.conllu.gz")
    tokens = list(read_dependencies(path))
    return tokens, conllu_columns(path), parsed([[t.word for t in s] for s in tokens])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I ate pizza with a fork .", "I SBJ ate; pizza OBJ ate"),
        (
            "She read it and left the room .",
            "She SBJ read; it OBJ read; She SBJ left; room OBJ left",
        ),
        ("The owl and the bat ate moths .", "owl SBJ ate; bat SBJ ate; moths OBJ ate"),
        ("The man who sold the house left .", "who SBJ sold; house OBJ sold; man SBJ left"),
        (
            "The book she wrote won a prize .",
            "she SBJ wrote; book OBJ wrote; book SBJ won; prize OBJ won",
        ),
        ("What did the committee decide ?", "What OBJ decide; committee SBJ decide"),
        ("Is the soup hot ?", "soup SBJ Is; hot PRD Is"),
        ('" We will win , " said the coach .', "We SBJ win; coach SBJ said"),
        ("Sales will rise , said Ann Lee , a grocer .", "Sales SBJ rise; Lee SBJ said"),
        ("The dog that chased the cat ran .", "that SBJ chased; cat OBJ chased; dog SBJ ran"),
        ("She gave the boy a book .", "She SBJ gave; boy OBJ gave; book OBJ gave"),
        ("The cat feels warm and fuzzy .", "cat SBJ feels; fuzzy PRD feels"),
        ("We met at noon .", "We SBJ met; at TMP met; noon TMP met"),
        ("They drove into town .", "They SBJ drove; into DIR drove; town DIR drove"),
        ("Shares dropped 10 % .", "Shares SBJ dropped; % EXT dropped"),
        ("They live in Belgium .", "They SBJ live; in LOC live; Belgium LOC live"),
        (
            "In 2004 , the company moved to Paris .",
            "In TMP moved; 2004 TMP moved; company SBJ moved; to DIR moved; Paris DIR moved",
        ),
    ],
)
def test_english_roles(sentence, expected):
    assert roles(parsed([sentence.split()])) == set(expected.split("; "))


@pytest.mark.parametrize(
    ("sentence", "anchor"),
    [
        ("I ate pizza with a fork .", "ate"),
        ("I eat pizza with olives .", "pizza"),
        ("I eat pizza with a fork .", "eat"),
        ("I sleep under a bridge", "sleep"),
        ("cats with hats", "cats"),
        ("I ate many slices of pizza .", "slices"),
        ("In 2004 , the company closed .", "closed"),
        ("He earns money by making paper .", "earns"),
        ("under the table", None),
    ],
)
def test_english_anchors(sentence, anchor):
    columns = parsed([sentence.split()])
    assert [last_words(columns).get(at) for _, _, at in columns.pnps] == [anchor]


@pytest.mark.parametrize(
    ("tokens", "spans"),
    [
        ("as/IN/B-PP of/IN/B-PP today/NN/B-NP", [(0, 3)]),
        ('in/IN/B-PP "/``/O modest/JJ/B-NP amounts/NNS/I-NP', [(0, 4)]),
        ("in/IN/B-PP making/VBG/B-VP paper/NN/B-NP", [(0, 3)]),
        ("in/IN/B-PP Ann/NNP/B-NP 's/POS/B-NP barn/NN/I-NP owls/NNS/B-NP", [(0, 4)]),
        ("for/IN/B-PP ate/VBD/B-VP paper/NN/B-NP of/IN/B-PP", []),
    ],
)
def test_pnp_patterns(tokens, spans):
    words, tags, chunks = map(list, zip(*(token.split("/") for token in tokens.split())))
    columns = Columns(words, [len(words)], tags=tags, chunks=chunks)
    assert [pnp[:2] for pnp in find_pnps(columns)] == spans


def test_accuracy_on_ewt_dev(ewt):
    tokens, gold, guess = ewt
    assert f_score(*against_dependencies(guess, tokens, "SBJ")) > 92.5
    assert f_score(*against_dependencies(guess, tokens, "OBJ")) > 90
    assert anchor_accuracy(guess, gold) > 84


def test_quadruples(nltk_data):
    nltk_data("corpora/ppattach")
    from nltk.corpus import ppattach

    attacher = PPAttacher(ppattach.attachments("training"))
    dev = [(item, item.attachment) for item in ppattach.attachments("devset")]
    assert accuracy(attacher, dev) > 0.866
    assert accuracy(PPAttacher(), dev) > 0.84
    assert attacher.prob_classify(FORK).max() == attacher.classify(FORK) == "V"
    tagged = MemoryBasedTagger().tag(["We", "want", "to", "buy", "shares", "of", "stock"])
    tree = attacher.attach(MemoryBasedChunker().parse(tagged))
    assert tree[-1].leaves() == ["shares", "of", "stock"]


def test_attach_takes_every_form_of_a_sentence():
    words = ["Owls", "eat", "bits", "of", "mice"]
    tagged = MemoryBasedTagger().tag(words)
    for form in (words, tagged, MemoryBasedChunker().parse(tagged)):
        assert PPAttacher().attach(form)[-1].leaves() == ["bits", "of", "mice"]


def test_every_form_of_a_sentence_gives_one_graph():
    words = ["Owls", "eat", "mice", "."]
    tagged = MemoryBasedTagger().tag(words)
    finder = RelationFinder()
    forms = [words, tagged, MemoryBasedChunker().parse(tagged)]
    graphs = [graph for parses in finder.parse_sents(forms) for graph in parses]
    assert [graph.tree() for graph in graphs] == [Tree("eat", ["Owls", "mice", "."])] * 3
    assert DependencyEvaluator(graphs[:1], finder.parse_all(words)).eval() == (1, 1)


@pytest.mark.parametrize("kind", [RelationFinder, PPAttacher])
@pytest.mark.parametrize("learner", [None, IGTree()])
def test_train_save_and_pickle(ewt, tmp_path, kind, learner):
    text = Text.from_columns(ewt[1])
    stage, held_out = kind(text[:1200], learner=learner), Text(text[1200:1500]).columns()
    answers = found(stage, held_out)
    wanted = held_out.pnps if kind is PPAttacher else held_out.relations
    assert len(set(answers) & set(wanted)) > 0.65 * len(wanted)
    stage.save(tmp_path / "model.npz")
    for copy in (kind.load(tmp_path / "model.npz"), pickle.loads(pickle.dumps(stage))):
        assert found(copy, held_out) == answers


@pytest.mark.parametrize("features", [None, ["side+kind", "size[argument]"]])
def test_word_classes_are_saved_and_speak_for_unseen_words(tmp_path, features):
    def gold(nouns):
        form = "(S (NP-SBJ (PRP We)) (VP (VBD took) (NP{} (NNS {}))))"
        return from_treebank(Tree.fromstring(form.format(*pair)) for pair in nouns)

    nouns = [("-TMP" if i % 2 else "", f"w{i}") for i in range(60)]
    classes = {"size": {word: "long" if role else "small" for role, word in nouns}}
    RelationFinder(gold(nouns[:50]), features=features, word_classes=classes).save(tmp_path / "m")
    unseen = gold(nouns[50:]).columns()
    assert found(RelationFinder.load(tmp_path / "m"), unseen) == unseen.relations


def test_lessons_hold_on_one_object_and_in_its_copies(tmp_path):
    lesson = from_treebank(
        [
            Tree.fromstring(
                """(S (NP-SBJ (PRP I)) (VP (VBD ate)
                (NP-EXT (NP (NN pizza)) (PP (IN with) (NP (DT a) (NN fork))))))"""
            )
        ]
    )
    gold = lesson.columns()
    for kind, wanted in ((RelationFinder, gold.relations), (PPAttacher, gold.pnps)):
        stage = kind()
        stage.learn(lesson)
        stage.save(tmp_path / "model.npz")
        for same in (stage, kind.load(tmp_path / "model.npz"), pickle.loads(pickle.dumps(stage))):
            assert found(same, gold) == wanted
        assert found(kind(), gold) != wanted
    attacher = PPAttacher()
    attacher.learn([(FORK, "N")])
    assert (attacher.classify(FORK), PPAttacher().classify(FORK)) == ("N", "V")
    other = {"verb": "hit", "noun1": "nail", "prep": "with", "noun2": "hammer"}
    assert attacher.classify(other) == "V"


def test_explain():
    words = ["Owls", ",", "however", ",", "ate", "mice"]
    explanation = RelationFinder().explain(words, 0, 4)
    assert explanation.label == "SBJ" in [neighbour.label for neighbour in explanation.neighbours]
    assert "-1 [NP] [VP] [, ,]" in [feature.value for feature in explanation.features]
    assert PPAttacher().explain(FORK).label == "anchor"
    with pytest.raises(ValueError, match="not a pair"):
        RelationFinder().explain(words, 0, 5)


def test_batches_do_not_change_answers(ewt):
    for sentence in Text.from_columns(ewt[2])[:200]:
        alone = sentence.columns()
        assert found(RelationFinder(), alone) == alone.relations
        assert found(PPAttacher(), alone) == alone.pnps


TOKENS = st.tuples(
    st.sampled_from(["", "of", ",", '"', "(", "owl", "猫", "😀"]),
    st.sampled_from(["", "NN", "VBG", "VBD", "TO", "POS", "CC", "WP", "动"]),
    st.sampled_from(["O", "B-NP", "I-NP", "B-VP", "I-VP", "B-PP", "B-ADVP", "B-名"]),
)


@given(st.lists(st.lists(TOKENS, max_size=40), max_size=4))
def test_any_chunks_give_links_inside_their_sentences(sentences):
    words, tags = ([token[i] for s in sentences for token in s] for i in (0, 1))
    chunks = [x for s in sentences for x in schemes.convert([t[2] for t in s], "IOB2")]
    columns = Columns(words, list(accumulate(map(len, sentences))), tags=tags, chunks=chunks)
    sentence_of = [number for number, s in enumerate(sentences) for _ in s]
    relations, pnps = found(RelationFinder(), columns), found(PPAttacher(), columns)
    assert relations == sorted(set(relations), key=lambda r: (r[1], r[0]))
    for argument, verb, _ in relations:
        assert (chunks[argument][0], chunks[verb]) == ("B", "B-VP")
        assert sentence_of[argument] == sentence_of[verb]
    assert [pnp[:2] for pnp in pnps] == [pnp[:2] for pnp in find_pnps(columns)]
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(pnps))
    for start, stop, anchor in pnps:
        assert sentence_of[start] == sentence_of[stop - 1]
        if anchor >= 0:
            assert chunks[anchor][0] == "B" and sentence_of[anchor] == sentence_of[start]
            assert not start <= anchor < stop


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: RelationFinder().parse("Owls eat"), TypeError, "word_tokenize"),
        (lambda: RelationFinder([]), ValueError, "training set is empty"),
        (lambda: RelationFinder([Tree("S", [])]), TypeError, "from_treebank"),
        (lambda: RelationFinder(features=["side"]), ValueError, "training setting"),
        (lambda: PPAttacher().classify({"verb": "ate"}), ValueError, "verb, noun1, prep, noun2"),
        (lambda: PPAttacher([(FORK, "X")]), ValueError, "'V' or 'N', got 'X'"),
        (lambda: find_pnps(Columns(["a"], [1])), ValueError, "need tags and chunks"),
        (lambda: find_pnps(Columns(["a"], [2], None, ["X"], ["O"])), ValueError, "end at 2"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
