"""The gold corpora, as columns in the classic Penn conventions."""

import os
from functools import cache
from itertools import accumulate
from pathlib import Path

import nltk
from nltk.tree import Tree

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.treebank.penn_conversion import treebank_columns
from nltk_mbsp.text.treebank.penn_reader import read_trees
from nltk_mbsp.text.universal import conllu_columns
from nltk_mbsp.utils.parallel import spans_of
from training.corpora.conventions import classic

SHARED = (Path(__file__).parents[3] / "shared").resolve()
CORPORA = SHARED / "corpora"
CACHE = Path(__file__).parents[2] / "build" / "training"

if "NLTK_DATA" not in os.environ:
    nltk.data.path.append(str(SHARED / "nltk_data"))


@cache
def gold(name: str, split: str = "train", join_every: int | None = None) -> Columns:
    """``conll2000``, ``ewt``, ``gum``, ``masc`` or ``craft``. ``classic`` has ``join_every``."""
    # Biomedical corpora split words at hyphens and our tokenizer does not, so that model sees both.
    join_every = join_every or (2 if (name, split) == ("craft", "train") else 1)
    if name == "conll2000":
        sentences = list(nltk.corpus.conll2000.iob_sents(f"{split}.txt"))
        words, tags, chunks = map(list, zip(*(token for s in sentences for token in s)))
        ends = list(accumulate(map(len, sentences)))
        return classic(Columns(words, ends, tags=tags, chunks=chunks))
    if name in ("ewt", "gum"):
        return classic(conllu_columns(CORPORA / name / f"{split}.conllu.gz"), join_every)
    return classic(treebank_columns(penn_trees(name, split)), join_every)


def penn_trees(name: str, split: str = "train") -> list[Tree]:
    return list(read_trees(CORPORA / name / f"{split}.ptb.gz", "utf-8"))


def rows(columns: Columns, *names: str) -> list[list[tuple[str, ...]]]:
    """``rows(columns, "words", "tags")`` gives tagged sentences."""
    tokens = list(zip(*(getattr(columns, name) for name in names)))
    return [tokens[start:stop] for start, stop in spans_of(columns.ends)]
