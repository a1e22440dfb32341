"""The biomedical model beside the general one, on CRAFT dev's own tokens."""

from nltk.tag import PerceptronTagger

from benchmarks.harness import SHARED, Row
from benchmarks.suites.relations import against_dependencies, against_trees, f_score
from benchmarks.suites.tagger import word_accuracy
from nltk_mbsp import MemoryBasedTagger, ShallowParser, from_treebank
from nltk_mbsp.eval import score_trees
from nltk_mbsp.text.treebank.conllu_reader import read_dependencies
from nltk_mbsp.text.treebank.penn_reader import read_trees

MODELS = ("biomedical", "english")


def run():
    gold = from_treebank(read_trees(SHARED / "corpora/craft/dev.ptb.gz"))
    tagged = [sentence.tagged for sentence in gold]
    ours, general = (word_accuracy(MemoryBasedTagger(model=name), tagged) for name in MODELS)
    yield Row("tags", "english", score=ours, peer_score=general)
    yield Row(
        "tags", "nltk.pos_tag", score=ours, peer_score=word_accuracy(PerceptronTagger(), tagged)
    )

    parsers = [ShallowParser(name) for name in MODELS]
    texts = [parser.analyze_sents([word for word, _ in s] for s in tagged) for parser in parsers]
    right = [sentence.chunk_tree() for sentence in gold]
    scores = [100 * score_trees([s.chunk_tree() for s in t], right).f_measure() for t in texts]
    yield Row("chunks, from words", "english", None, None, None, *scores)

    graphs = list(read_dependencies(SHARED / "corpora/craft/dev.conllu.gz"))
    parses = [p.analyze_sents([t.word for t in tokens] for tokens in graphs) for p in parsers]
    for role in ("SBJ", "OBJ"):
        scores = [f_score(*against_trees(t.columns(), gold.columns(), role)) for t in texts]
        yield Row(f"{role}, against trees", "english", None, None, None, *scores)
        scores = [f_score(*against_dependencies(t.columns(), graphs, role)) for t in parses]
        yield Row(f"{role}, against dependencies", "english", None, None, None, *scores)
