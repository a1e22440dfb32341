"""Corpora as the tagger and chunker would see them if they were new text.

A later stage trains on these, so that it has met the earlier stages' mistakes.
"""

import hashlib
from functools import cache

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.stages.base import MODELS
from training.corpora.gold import CACHE, gold
from training.recipes import chunker, tagger

FOLDS = 3


def predicted(name: str, split: str = "train", model: str = "english") -> Columns:
    """The words of ``gold(name, split)``, with tags and chunks from models that never saw them."""
    source = gold(name, split)
    if split != "train":
        return parsed(source, MemoryBasedTagger(model=model), MemoryBasedChunker(model=model))
    result = Columns(source.words, source.ends, tags=[], chunks=[])
    edges = [0, *source.ends]
    for fold in range(FOLDS):
        first, last = _bounds(len(source.ends), fold)
        start, ends = edges[first], source.ends[first:last]
        part = Columns(source.words[start : edges[last]], [end - start for end in ends])
        part = parsed(part, *_stages_without(model, fold))
        result.tags += part.tags
        result.chunks += part.chunks
    return result


def parsed(source: Columns, tagger: MemoryBasedTagger, chunker: MemoryBasedChunker) -> Columns:
    columns = Columns(source.words, source.ends)
    tagger.annotate_batch(columns)
    chunker.annotate_batch(columns)
    return columns


def _bounds(n_sentences: int, fold: int) -> tuple[int, int]:
    return n_sentences * fold // FOLDS, n_sentences * (fold + 1) // FOLDS


@cache
def _stages_without(model: str, fold: int) -> tuple[MemoryBasedTagger, MemoryBasedChunker]:
    def keep(sentences):
        first, last = _bounds(len(sentences), fold)
        return sentences[:first] + sentences[last:]

    CACHE.mkdir(parents=True, exist_ok=True)
    stages = []
    for kind, recipe in ((MemoryBasedTagger, tagger), (MemoryBasedChunker, chunker)):
        # A fold's model is out of date once the bundled one has changed.
        version = hashlib.sha256((MODELS / model / f"{kind.STAGE}.npz").read_bytes()).hexdigest()
        path = CACHE / f"{kind.STAGE}-{version[:12]}-{fold}.npz"
        if not path.exists():
            recipe.build(model, keep).save(path)
        stages.append(kind.load(path))
    return stages[0], stages[1]
