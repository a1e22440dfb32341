"""Gold chunks: the standard corpora, and users' CoNLL files."""

from collections.abc import Iterable
from typing import Any

import nltk
from nltk.tree import Tree

from nltk_mbsp import schemes
from nltk_mbsp._native.core.sentence_batches import build_chunk_trees, build_tagged_sentences
from nltk_mbsp.text.chunked_input import Chunked, read_chunked
from nltk_mbsp.text.column_files.reader import ColumnFile, write_rows
from nltk_mbsp.utils.parallel import spans_of
from nltk_mbsp.utils.text_input import StrPath

# Four fifths of the files, so that no article is in both parts.
_TREEBANK_TRAIN_FILES = 160


def write_conll(sentences: Iterable[Chunked], path: StrPath, scheme: str = "IOB2") -> None:
    """Write flat trees, or (word, tag, IOB) sentences, with labels in ``scheme``."""
    schemes.check_scheme(scheme)
    write_rows((_rows(sentence, scheme) for sentence in sentences), path)


def load_conll2000(split: str, chunk_types: Iterable[str] | None = None) -> list[Tree]:
    """CoNLL-2000's ``"train"`` or ``"test"`` sentences, with all their chunk types."""
    _check_split(split, ("train", "test"))
    require_corpus("conll2000")
    with nltk.data.find(f"corpora/conll2000/{split}.txt").open() as file:
        lines = file.read().decode().splitlines()
    file = ColumnFile.from_lines(f"{split}.txt", lines, columns="word,tag,chunk")
    return convert_to_trees(*file.get_chunk_columns(), file.table.ends, chunk_types)


def load_treebank_chunk(split: str) -> list[Tree]:
    """The NP chunks of NLTK's treebank sample: ``"train"``, ``"test"`` or ``"all"``."""
    corpus = nltk.corpus.treebank_chunk
    require_corpus("treebank")
    return list(corpus.chunked_sents(treebank_files(corpus, split)))


def treebank_files(corpus: Any, split: str) -> list[str]:
    _check_split(split, ("train", "test", "all"))
    files = sorted(corpus.fileids())
    parts = {"train": files[:_TREEBANK_TRAIN_FILES], "test": files[_TREEBANK_TRAIN_FILES:]}
    return parts.get(split, files)


def _check_split(split: str, splits: tuple[str, ...]) -> None:
    if split not in splits:
        raise ValueError(f"split must be one of {splits}, got {split!r}")


class MissingCorpusError(LookupError, OSError):
    """A LookupError as in NLTK, and an OSError so that commands print it without a traceback."""


def require_corpus(package: str) -> None:
    try:
        nltk.data.find(f"corpora/{package}/")
    except LookupError:
        raise MissingCorpusError(
            f"NLTK's {package} corpus is not installed; "
            f"get it with: import nltk; nltk.download({package!r})"
        ) from None


def convert_to_trees(
    words: list[str],
    tags: list[str],
    labels: list[str],
    ends: list[int],
    chunk_types: Iterable[str] | None,
) -> list[Tree]:
    """Return a flat tree for each sentence, from labels in any scheme."""
    if isinstance(chunk_types, str):
        raise TypeError(f"chunk_types must be a list: use [{chunk_types!r}]")
    used = set(labels) - {"O"}
    if any(label[0] not in "BI" for label in used):
        labels = [x for a, b in spans_of(ends) for x in schemes.convert(labels[a:b], "IOB2")]
    kinds = {mark + label[1:]: label[2:] for label in used for mark in "BI"}
    if chunk_types is not None:
        wanted = set(chunk_types)
        kinds = {label: kind for label, kind in kinds.items() if kind in wanted}
    (pairs,) = build_tagged_sentences(words, tags, [len(words)])
    return build_chunk_trees(Tree, pairs, labels, ends, kinds)


def _rows(sentence: Chunked, scheme: str) -> list[tuple[str, ...]]:
    leaves, chunks = read_chunked(sentence)
    labels = schemes.encode(chunks, len(leaves), scheme)
    return [
        (leaf, label) if isinstance(leaf, str) else (*leaf, label)
        for leaf, label in zip(leaves, labels)
    ]
