import copy
import pickle

import pytest
from nltk import Tree
from nltk.parse import DependencyEvaluator, DependencyGraph

from nltk_mbsp.text import (
    ANCHOR,
    AND,
    CHUNK,
    LEMMA,
    POS,
    RELATION,
    ROLE,
    WORD,
    Chunk,
    Columns,
    Sentence,
    Text,
    Word,
    columns_of,
)
from nltk_mbsp.text.treebank.conllu_reader import read_dependencies
from nltk_mbsp.text.universal import conllu_columns

CAT = (
    "The/DT/B-NP/O/NP-SBJ-1/O/the cat/NN/I-NP/O/NP-SBJ-1/O/cat sat/VBD/B-VP/O/VP-1/A1/sit "
    "on/IN/B-PP/B-PNP/PP-CLR/P1/on the/DT/B-NP/I-PNP/NP-CLR/P1/the "
    "mat/NN/I-NP/I-PNP/NP-CLR/P1/mat ././O/O/O/O/."
)
OWLS = (
    "We/PRP/I-NP/O/NP-SBJ-1/O/we saw/VBD/I-VP/O/VP-1/O/see "
    "owls/NNS/I-NP/O/NP-OBJ-1*NP-SBJ-2/O/owl sleep/VB/I-VP/O/VP-2/A1-A3/sleep "
    "in/IN/I-PP/B-PNP/O/P1/in barns/NNS/I-NP/I-PNP/O/P1-A2/barn "
    "of/IN/I-PP/B-PNP/O/P2/of stone/NN/I-NP/I-PNP/O/P2/stone "
    "at/IN/I-PP/B-PNP/O/P3/at noon/NN/I-NP/I-PNP/O/P3/noon"
)


def chain(phrases):
    """One sentence in which each PNP is anchored to the one before."""
    return Sentence.from_columns(
        Columns(
            ["box", *["in", "box"] * phrases],
            [2 * phrases + 1],
            tags=["NN", *["IN", "NN"] * phrases],
            chunks=["B-NP", *["B-PP", "B-NP"] * phrases],
            pnps=[(2 * i + 1, 2 * i + 3, 2 * i) for i in range(phrases)],
            anchored=True,
        )
    )


def test_the_manuals_sentence():
    s = Text(CAT)[0]
    cat, sat, on, mat = s.chunks
    assert repr(s.chunks) == (
        "[Chunk('The cat/NP-SBJ-1'), Chunk('sat/VP-1'), Chunk('on/PP-CLR'), "
        "Chunk('the mat/NP-CLR')]"
    )
    assert (s.string, s.start, s.stop) == ("The cat sat on the mat .", 0, 7)
    assert (s.subjects, s.objects, s.verbs, s.anchors) == ([cat], [], [sat], [sat])
    assert s.relations == {"SBJ": {1: cat}, "VP": {1: sat}, "OBJ": {}}
    assert (cat.relations, sat.relations, on.relations) == (
        [(1, "SBJ")],
        [(1, None)],
        [(None, "CLR")],
    )
    assert (cat.related, cat.subject, cat.verb, sat.subject) == ([sat], None, sat, cat)
    assert (repr(cat.head), cat.lemmata, cat.stop) == ("Word('cat/NN')", ["the", "cat"], 2)
    assert (cat.next(), mat.previous("NP"), mat.nearest(), mat.next()) == (sat, cat, sat, None)
    (pnp,) = s.pnp
    assert (pnp.chunks, pnp.preposition, mat.pnp, sat.attachments) == ([on, mat], on, pnp, [pnp])
    assert pnp.anchor is pnp.guess_anchor() is sat
    assert s.constituents(pnp=True) == [cat, sat, pnp, s[6]]
    assert s[2].tags() == ["sat", "VBD", "B-VP", "O", "VP-1", "A1", "sit"]


def test_tags_by_name():
    s = Sentence(CAT)
    assert (s.get(2), s.get(0, ROLE), s.get(0, RELATION)) == ("sit", "SBJ", 1)
    assert s.get(4, ANCHOR) is s.get(2, CHUNK)
    assert next(s.loop(WORD, LEMMA)) == ("The", "the")
    assert (s.indexof("NN*", POS), s.indexof("PP", CHUNK), s.indexof("?at")) == ([1, 5], [3], [])
    with pytest.raises(ValueError, match="no tag 'colour'"):
        s.get(0, "colour")


def test_several_relations_and_anchors():
    s = Sentence(OWLS)
    owls, sleep = s.chunks[2:4]
    assert owls.relations == [(1, "OBJ"), (2, "SBJ")]
    assert sleep.subject is s.chunks[1].object is owls
    assert [str(pnp.anchor) for pnp in s.pnp] == ["sleep", "barns", "sleep"]
    assert s.to_string() == OWLS + "\n"


def test_modifiers_and_conjunctions():
    s = Sentence("really/I-ADVP goes/I-VP up/I-ADVP and/O down/I-ADVP", [WORD, CHUNK])
    really, goes, up, down = s.chunks
    assert goes.modifiers == [really, up, down]
    assert (up.conjunctions, really.conjunctions) == ([(down, AND)], [])


@pytest.mark.parametrize("parse", [CAT, OWLS])
def test_appending_tokens_equals_reading_them(parse):
    s = Sentence()
    for token in parse.split():
        s.append(*s.parse_token(token))
    assert s == Sentence(parse) != Sentence(parse.replace("VBD", "VBN"))


def test_changes_to_objects_reach_the_formats():
    s = Sentence(token=[WORD, POS])
    s.append("cats", type="NNS", custom={"mood": "lazy"})
    s.append("nap")
    s[1].type = "VBP"
    s.chunks.append(Chunk(s, s[1:], "VP"))
    assert s[0].mood == "lazy"
    assert s.to_string() == "cats/NNS/lazy/O nap/VBP/O/I-VP\n"
    s.chunks.append(Chunk(s, s.words, "NP"))
    with pytest.raises(ValueError, match="overlaps"):
        s.to_string()


def test_a_slice_keeps_ids_and_knows_its_place():
    s = Sentence(OWLS)
    part = s.slice(2, 6)
    assert (part.parent, part.start, part.stop, part[0].index) == (s, 2, 6, 0)
    assert part.chunks[0].relations == [(2, "SBJ"), (1, "OBJ")]
    assert part.pnp[0].anchor is part.chunks[1]
    assert part.id != s.id
    assert s.slice(4, 6).pnp[0].anchor is None


def test_columns_of_any_mix_of_sentences():
    text = Text("\n".join([CAT, OWLS, OWLS, CAT]))
    assert text[2].words
    mix = [text[3], *text, text[1]]
    assert Text.from_columns(columns_of(mix)) == mix
    padded = columns_of([Sentence("hi", [WORD]), text[0]])
    assert (padded.chunks[:2], padded.relations) == (["O", "B-NP"], [(1, 3, "SBJ")])


def test_copies_are_apart():
    text = Text(CAT)
    for twin in (text.copy(), copy.deepcopy(text), pickle.loads(pickle.dumps(text))):
        assert twin == text
        twin[0][0].string = "A"
        assert text[0].string.startswith("The")


def test_a_long_chain_of_anchors_pickles_and_prints():
    s = chain(2500)
    again, pnp, word = pickle.loads(pickle.dumps((s, s.pnp[-1], s[7])))
    assert again == s
    assert (pnp, word) == (again.pnp[-1], again[7])
    assert Tree.fromstring(s.to_string("tree")).leaves() == s.string.split()


def test_trees():
    s = Sentence(CAT)
    assert s.chunk_tree()[:2] == [Tree("NP", s.tagged[:2]), Tree("VP", [("sat", "VBD")])]
    assert s.nltk_tree(roles=True) == Tree.fromstring(
        "(S (NP-SBJ (DT The) (NN cat)) (VP (VBD sat) (PNP (PP-CLR (IN on))"
        " (NP-CLR (DT the) (NN mat)))) (. .))"
    )


def test_pnps_anchored_to_each_other_lose_no_word():
    columns = chain(2).columns()
    columns.pnps = [(1, 3, 4), (3, 5, 2)]
    s = Sentence.from_columns(columns)
    assert len(s.nltk_tree().leaves()) == 5
    assert s.dependency_graph().contains_cycle() is False


def test_entities():
    s = Sentence("Ann/I-PER Lee/I-PER Bo/B-PER left/O", [WORD, "entity"])
    assert repr(s.entities) == "[Entity('Ann Lee/PER'), Entity('Bo/PER')]"


def test_the_dependency_graph():
    graph = Sentence(CAT).dependency_graph()
    assert str(graph.tree()) == "(sat (cat The) (mat on the) .)"
    assert (("sat", "VBD"), "nsubj", ("cat", "NN")) in graph.triples()
    assert DependencyGraph(graph.to_conll(10), cell_separator="\t").tree() == graph.tree()
    assert DependencyEvaluator([graph], [graph]).eval() == (1, 1)


def test_graphs_of_a_treebank_are_trees_close_to_its_own(shared):
    path = shared("corpora/ewt/dev.conllu.gz")
    right = []
    for s, gold in zip(Text.from_columns(conllu_columns(path)), read_dependencies(path)):
        graph = s.dependency_graph()
        assert len(list(graph.triples())) == len(s) - 1
        right += [
            graph.nodes[t.index + 1]["head"] == (t.head.index + 1 if t.head else 0) for t in gold
        ]
    assert sum(right) / len(right) > 0.78


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_word_and_a_chunk_outside_their_sentence_copy_whole(twin):
    word = Word(Sentence(CAT), "owls", "owl", "NNS")
    word.span, word.custom_tags["mood"], word.note = (3, 7), "calm", "mine"
    chunk = twin(Chunk(word.sentence, [word], "NP", "SBJ", 1))
    [again] = chunk.words
    assert (chunk.relations, again.chunk) == ([(1, "SBJ")], chunk)
    assert (again.lemma, again.span, again.mood, again.note) == ("owl", (3, 7), "calm", "mine")
