"""Tiny training sets for every stage, and the answers that a stage gives on them."""

from nltk import Tree

from nltk_mbsp import (
    EntityChunker,
    MemoryBasedChunker,
    MemoryBasedLemmatizer,
    MemoryBasedTagger,
    PPAttacher,
    RelationFinder,
    from_treebank,
)

PENN = """
(S (NP-SBJ (NNP Ada)) (VP (VBD ate) (NP (NN soup)) (PP (IN with) (NP (DT a) (NN spoon)))) (. .))
(S (NP-SBJ (NNS Owls)) (VP (VBD hunted) (NP (NP (NNS mice)) (PP (IN from) (NP (NNP Peru))))) (. .))
(S (NP-SBJ (DT The) (NN cat)) (VP (VBD slept) (PP-TMP (IN at) (NP (NN noon)))) (. .))
"""
GOLD = from_treebank(map(Tree.fromstring, PENN.strip().split("\n")))
TAGGED = [sentence.tagged for sentence in GOLD]
CHUNKED = [sentence.chunk_tree() for sentence in GOLD]
NAMED = [Tree("S", [Tree("NAME", [p]) if p[1] == "NNP" else p for p in s]) for s in TAGGED]
TRIPLES = [("ate", "VBD", "eat"), ("owls", "NNS", "owl"), ("cats", "NNS", "cat")]


def _relations(finder):
    columns = GOLD.columns()
    finder.annotate_batch(columns)
    return [role for _, _, role in columns.relations]


# For each stage: its class, its training set, a call, and what that call must give.
STAGES = {
    "tagger": (
        MemoryBasedTagger,
        TAGGED,
        lambda tagger: tagger.tag_sents([word for word, _ in s] for s in TAGGED),
        TAGGED,
    ),
    "chunker": (MemoryBasedChunker, CHUNKED, lambda c: list(c.parse_sents(TAGGED)), CHUNKED),
    "entities": (EntityChunker, NAMED, lambda c: list(c.parse_sents(TAGGED)), NAMED),
    "lemmatizer": (
        MemoryBasedLemmatizer,
        TRIPLES,
        lambda lemmatizer: lemmatizer.lemmatize_sents([[("ate", "VBD"), ("bats", "NNS")]]),
        [["eat", "bat"]],
    ),
    "relations": (
        RelationFinder,
        GOLD,
        _relations,
        ["SBJ", "OBJ", "SBJ", "OBJ", "SBJ", "TMP", "TMP"],
    ),
    "attacher": (
        PPAttacher,
        GOLD,
        lambda attacher: [attacher.attach(tree) for tree in CHUNKED],
        [sentence.nltk_tree() for sentence in GOLD],
    ),
}
