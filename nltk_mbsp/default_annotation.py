"""Completing a component's input with the bundled English tagger and chunker."""

from collections.abc import Iterable
from typing import Any

from nltk.tree import Tree

from nltk_mbsp._native.core.sentence_batches import flatten_words
from nltk_mbsp.chunk import MemoryBasedChunker
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.stages.span_chunker import gold_columns
from nltk_mbsp.tag import MemoryBasedTagger
from nltk_mbsp.text import Sentence


def build_chunked_batch(sentences: Iterable[Any]) -> Columns:
    """Return a batch with tags and chunks, from words, tagged words, trees or ``Sentence``s."""
    words, tags, chunks, ends = gold_columns(map(_complete_sentence, sentences), "IOB2")
    return Columns(words, ends, tags=tags, chunks=chunks)


def _complete_sentence(sentence: Any) -> Any:
    if isinstance(sentence, Sentence):
        return sentence.chunk_tree()
    if isinstance(sentence, Tree):
        return sentence
    tokens: list[Any] = flatten_words([sentence])[0]
    if all(isinstance(token, str) for token in tokens):
        tokens = MemoryBasedTagger().tag(tokens)
    if all(isinstance(token, tuple | list) and len(token) == 3 for token in tokens):
        return tokens
    return MemoryBasedChunker().parse(tokens)
