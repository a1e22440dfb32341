"""The lab notebook, and the steps of a classic NLTK chunking lab with our chunker put in."""

import ast
import random
from pathlib import Path

import nbformat
import nltk
import pytest
from nbclient import NotebookClient
from nltk.corpus import conll2000, treebank_chunk

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger
from nltk_mbsp.eval import score_chunker

ROOT = Path(__file__).parents[2]


def test_the_notebook_runs_and_reaches_the_published_scores(nltk_data):
    nltk_data("corpora/conll2000")
    notebook = nbformat.read(ROOT / "examples" / "chunking_lab.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("list(ladder.values())"))
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    ladder = ast.literal_eval(shown[-1]["text/plain"])
    assert round(ladder[0], 2) == 77.07
    assert ladder[1:] == pytest.approx([81.88, 82.84, 90.17, 90.17], abs=1)
    assert {"text/plain": "(True, False)"} in shown
    assert sum("image/png" in data for data in shown) == 2
    assert sum("<table>" in data.get("text/html", "") for data in shown) == 4


@pytest.fixture(scope="module")
def chunker():
    return MemoryBasedChunker(convention="treebank")


@pytest.fixture(scope="module")
def five_files(nltk_data):
    nltk_data("corpora/treebank")
    return list(treebank_chunk.chunked_sents(treebank_chunk.fileids()[:5]))


@pytest.fixture(scope="module")
def chunkscore(chunker, five_files):
    score = nltk.chunk.ChunkScore()
    for tree in five_files:
        score.score(tree, chunker.parse(tree.flatten()))
    return score


def test_parsing_tagged_tokens(chunker):
    text = "the/DT old/JJ owl/NN stared/VBD at/IN a/DT mouse/NN"
    tokens = [nltk.str2tuple(token) for token in text.split()]
    tree = chunker.parse(tokens)
    assert type(tree) is nltk.Tree
    assert tree == nltk.RegexpParser("NP: {<DT>?<JJ>*<NN>}").parse(tokens)


def test_trees_have_the_shape_of_the_corpus(chunker, five_files):
    for gold in five_files:
        tree = chunker.parse(gold.flatten())
        assert tree.leaves() == gold.leaves()
        assert {subtree.label() for subtree in tree.subtrees()} <= {"S", "NP"}
        assert nltk.conlltags2tree(nltk.tree2conlltags(tree)) == tree


def test_chunkscore_ranks_us_above_a_grammar(chunker, five_files, chunkscore):
    grammar = nltk.RegexpParser("NP: {<DT|PRP\\$>?<JJ.*|CD>*<NN.*>+}\n{<PRP|WDT|WP|EX|CD>}")
    assert chunkscore.f_measure() > max(grammar.accuracy(five_files).f_measure(), 0.9)
    assert chunker.accuracy(five_files).f_measure() == pytest.approx(chunkscore.f_measure())
    assert nltk.chunk.accuracy(chunker, five_files) == pytest.approx(chunkscore.accuracy())


@pytest.mark.parametrize("which", ["missed", "incorrect"])
def test_looking_at_shuffled_errors(chunker, five_files, chunkscore, which):
    chunks = getattr(score_chunker(chunker, five_files), which)()
    random.Random(0).shuffle(chunks)
    assert set(chunks) == set(getattr(chunkscore, which)()) != set()


def test_tagging_tags_with_chunk_labels(nltk_data):
    nltk_data("corpora/conll2000")
    trees = conll2000.chunked_sents("train.txt")[:600]
    rows = [[(tag, label) for _, tag, label in nltk.tree2conlltags(tree)] for tree in trees]
    train, test = rows[:400], rows[400:]
    unigram = nltk.UnigramTagger(train)
    bigram = nltk.BigramTagger(train, backoff=unigram)
    ours = MemoryBasedTagger(train, backoff=unigram)
    assert unigram.accuracy(test) < bigram.accuracy(test) < ours.accuracy(test)
    assert nltk.BigramTagger(train, backoff=ours).accuracy(test) > unigram.accuracy(test)
