import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree

from nltk_mbsp import MemoryBasedChunker, pos_tag, schemes

CAT = pos_tag(["The", "black", "cat", "sat", "on", "the", "mat", "."])


def brackets(tree):
    return " ".join(
        f"[{x.label()} {' '.join(word for word, _ in x)}]" if isinstance(x, Tree) else x[0]
        for x in tree
    )


def f1(chunker, trees):
    return 100 * nltk.ChunkParserI.accuracy(chunker, trees).f_measure()


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Maria opened the gate .", {}, "[NP Maria] [VP opened] [NP the gate] ."),
        ("Maria opened the gate .", {"chunk_types": ["NP"]}, "[NP Maria] opened [NP the gate] ."),
        ("Maria 's dog slept", {}, "[NP Maria] [NP 's dog] [VP slept]"),
        ("Maria 's dog slept", {"convention": "treebank"}, "[NP Maria 's dog] slept"),
        (
            "We sell salt and pepper",
            {"convention": "treebank"},
            "[NP We] sell [NP salt] and [NP pepper]",
        ),
    ],
)
def test_bundled_chunks(text, options, expected):
    assert brackets(MemoryBasedChunker(**options).parse(pos_tag(text.split()))) == expected


def test_trained_on_conll2000(conll):
    assert f1(MemoryBasedChunker(conll.train), conll.trees) > 93.8


def test_word_clusters_are_saved_with_a_model_that_reads_them(tmp_path):
    train = [[("monday", "NN", "B-TIME")], [("pepper", "NN", "B-FOOD")]] * 30
    MemoryBasedChunker(train).save(tmp_path / "model")
    chunker = MemoryBasedChunker.load(tmp_path / "model")
    assert [chunker.parse([(w, "NN")])[0].label() for w in ("friday", "onion")] == ["TIME", "FOOD"]
    without = MemoryBasedChunker(train, word_classes={"word_cluster": {}})
    assert len({without.parse([(w, "NN")])[0].label() for w in ("friday", "onion")}) == 1


@pytest.mark.parametrize(("size", "crfsuite"), [(10, 61.0), (50, 77.0), (500, 89.2)])
def test_small_training_sets_beat_crfsuite(conll, size, crfsuite):
    assert f1(MemoryBasedChunker(conll.train[:size]), conll.trees) > crfsuite


def test_treebank_convention(nltk_data):
    nltk_data("corpora/treebank")
    trees = nltk.corpus.treebank_chunk.chunked_sents()
    assert f1(MemoryBasedChunker(convention="treebank"), trees) > 90


def test_every_call_gives_the_same_plain_tree():
    chunker = MemoryBasedChunker()
    tree = chunker.parse(CAT)
    assert type(tree) is Tree and tree.label() == "S" and tree.leaves() == CAT
    assert tree == Tree("S", [Tree(x.label(), list(x)) if type(x) is Tree else x for x in tree])
    assert chunker.parse(tree.flatten()) == chunker.parse(map(list, CAT)) == tree
    assert chunker.parse_one(CAT) == next(chunker.parse_sents([CAT])) == tree
    assert chunker.parse_all(CAT) == [tree]
    assert nltk.chunk.accuracy(chunker, [tree]) == 1
    assert nltk.RegexpParser("PNP: {<PP><NP>}").parse(tree)[2].label() == "PNP"


@given(st.lists(st.tuples(st.text(max_size=5), st.sampled_from(["NN", "VBG|NN", "", "IN", None]))))
def test_any_tokens_give_a_flat_tree_of_themselves(tokens):
    tree = MemoryBasedChunker().parse(tokens)
    assert tree.leaves() == tokens and tree.height() <= 3


@pytest.mark.parametrize("scheme", schemes.SCHEMES)
@pytest.mark.parametrize("decode", ["viterbi", "greedy"])
@pytest.mark.parametrize("direction", [None, "forward", "backward"])
def test_every_scheme_decoder_and_direction(conll, scheme, decode, direction):
    features = ["tag[0]", "tag[-1]", "tag[1]", "word[0]"] + ["label[-1]"] * bool(direction)
    options = {"scheme": scheme, "decode": decode, "direction": direction}
    chunker = MemoryBasedChunker(conll.train[:150], features=features, **options)
    assert f1(chunker, conll.trees[:100]) > 80


def test_trees_and_iob_tokens_train_alike(conll):
    some = conll.test[:30]
    chunkers = MemoryBasedChunker(some), MemoryBasedChunker(conll.trees[:30])
    assert [c.parse(CAT) for c in chunkers] == [chunkers[0].parse(CAT)] * 2
    assert list(chunkers[1].parse_sents(conll.tagged[:30])) == conll.trees[:30]


NESTED = Tree("S", [Tree("PP", [("in", "IN"), Tree("NP", [("May", "NNP")])])])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: MemoryBasedChunker().parse("a string"), TypeError, "'a string'"),
        (lambda: MemoryBasedChunker().parse(["to", "be"]), ValueError, "'to'.*pos_tag"),
        (lambda: MemoryBasedChunker([NESTED]), ValueError, "'PP' holds another.*flat"),
        (lambda: MemoryBasedChunker([]), ValueError, "empty"),
        (
            lambda: MemoryBasedChunker([[("a", "DT", "NP")]]),
            ValueError,
            "'NP' is not a chunk label",
        ),
        (lambda: MemoryBasedChunker([CAT]), ValueError, "IOB"),
        (lambda: MemoryBasedChunker(chunk_types=["XP"]), ValueError, "XP"),
        (lambda: MemoryBasedChunker(chunk_types="NP"), TypeError, r"\['NP'\]"),
        (lambda: MemoryBasedChunker(convention="penn"), ValueError, "'penn'"),
    ],
)
def test_bad_input_names_the_value_and_the_fix(call, error, message):
    with pytest.raises(error, match=message):
        call()
