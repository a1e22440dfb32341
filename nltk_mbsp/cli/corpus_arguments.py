"""A CORPUS argument, as the examples that a stage trains on or is scored against."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from nltk.corpus.reader import CorpusReader
from nltk.corpus.util import LazyCorpusLoader

from nltk_mbsp import from_treebank
from nltk_mbsp.cli import options
from nltk_mbsp.core.quadruples import FIELDS
from nltk_mbsp.pipeline.registry import STAGES
from nltk_mbsp.pipeline.tag_compatibility import check_tag_sets
from nltk_mbsp.pp_attach import check_attachment
from nltk_mbsp.scoring.datasets import (
    load_conll2000,
    load_treebank_chunk,
    require_corpus,
    treebank_files,
)
from nltk_mbsp.scoring.report import counted
from nltk_mbsp.tag import MemoryBasedTagger
from nltk_mbsp.text import Text
from nltk_mbsp.text.column_files.reader import ColumnFile
from nltk_mbsp.text.treebank.conllu_reader import dependencies_in, describe_missing_syntax
from nltk_mbsp.text.treebank.penn_reader import trees_in
from nltk_mbsp.text.universal import dependency_columns
from nltk_mbsp.utils.text_input import read_lines

HELP = """CORPUS is a file of columns, word/TAG text, CoNLL-U or Penn trees. Or it is an NLTK
corpus: conll2000, treebank, treebank_chunk and ppattach have a part for training and one for
testing, which NAME:train and NAME:test choose; for others, NAME:FILEID chooses a file."""

_PPATTACH = {"train": "training", "dev": "devset"}
_ONLY_TAGGER = {name: False for name in STAGES if name != "tagger"}
_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){9}|\d+([-.]\d+)?( +\S+){9}")
# A column file may start with the token "(", but no phrase and no tagged word follows it.
_TREE = re.compile(r"\s*\((\S*\s*$|[^)]*\([A-Za-z]|\w+ \S+\)\s*$)")


columns_option = click.option(
    "--columns",
    metavar="NAMES",
    help="What each column holds, such as _,word,tag. The names are word, tag, lemma, chunk and "
    "entity; _ skips a column. [default: from the header or the values]",
)


def examples(
    stage: str,
    corpus: str,
    part: str,
    encoding: str | None,
    *,
    columns: str | None = None,
    load_tagger: Callable[[], Any] | None = None,
) -> list[Any]:
    """Return a corpus as examples for ``stage``.

    ``part`` is the default for a corpus that has parts. The result of ``load_tagger`` tags a file
    that has labels but no tags.
    """
    if corpus == "-" or Path(corpus).exists():
        lines = list(read_lines(corpus, encoding))
        if columns is None and _is_conllu(lines):
            found = _convert_conllu(stage, corpus, lines)
        elif columns is None and _TREE.match(next(_select_data_lines(lines), "")):
            found = _from_text(stage, from_treebank(trees_in(lines, corpus)))
        else:
            file = ColumnFile.from_lines(corpus, lines, columns=columns)
            found = _convert_columns(stage, file, load_tagger)
    elif columns is None:
        found = _from_nltk(stage, corpus, part)
    else:
        raise ValueError(f"--columns is for column files, but {corpus} is not a file")
    if found and stage == "lemmatizer":
        found = _drop_missing_lemmas(corpus, found)
    if not found:
        raise ValueError(f"{corpus} has no examples for the {stage} stage")
    return found


def load_tagger(models: tuple[str, ...], threads: int | None, next_stage: Any = None) -> Any:
    """Return the tagger for a file without tags: that of ``models``, or else the English one."""
    tagger = options.parser_of(models, threads, **_ONLY_TAGGER).get_stage("tagger")
    tagger = tagger or MemoryBasedTagger(threads=threads)
    check_tag_sets(tagger, next_stage)
    click.echo(f"The corpus has no tag column; tagging it with {tagger!r}", err=True)
    return tagger


def _select_data_lines(lines: list[str]) -> Iterator[str]:
    return (line for line in lines if line.strip() and not line.lstrip().startswith(("#", "*x*")))


def _is_conllu(lines: list[str]) -> bool:
    """Return whether most rows are an ID and nine more fields."""
    row_count = sum(map(bool, map(_CONLLU_ROW.match, lines)))
    return row_count > 0 and 2 * row_count >= sum(1 for _ in _select_data_lines(lines))


def _convert_conllu(stage: str, path: str, lines: list[str]) -> list[Any]:
    sentences = list(dependencies_in(lines, path))
    needs_syntax = stage in ("chunker", "relations", "attacher")
    if needs_syntax and (problem := describe_missing_syntax(sentences)):
        raise ValueError(f"{path}, {problem}, but the {stage} stage needs it for every word")
    untagged = (token for tokens in sentences for token in tokens if not token.tag)
    if stage == "tagger" and (token := next(untagged, None)):
        raise ValueError(
            f"{path}, line {token.line}: UPOS and XPOS are missing ('_'), but the tagger stage "
            "needs a tag for every word"
        )
    batch = dependency_columns(sentences, derive_syntax=needs_syntax)
    return _from_text(stage, Text.from_columns(batch))


def _convert_columns(
    stage: str, file: ColumnFile, load_tagger: Callable[[], Any] | None
) -> list[Any]:
    if stage == "tagger":
        return file.get_tagged_sentences()
    if stage in ("chunker", "entities"):
        role = "chunk" if stage == "chunker" else "entity"
        return file.get_iob_sentences(role, load_tagger=load_tagger)
    if stage == "lemmatizer":
        return file.get_lemma_triples()
    if stage == "attacher":
        indices = file.layout.find_quadruple_columns()
        values = list(map(file.table.get_values, indices))
        file.check_labels(values[-1], indices[-1], check_attachment)
        return [(dict(zip(FIELDS, row)), row[-1]) for row in zip(*values)]
    raise ValueError(
        f"{file.table.path} has columns, but relations are learned from CoNLL-U or Penn trees"
    )


def _drop_missing_lemmas(corpus: str, triples: list[Any]) -> list[Any]:
    complete = [triple for triple in triples if triple[2]]
    if not complete:
        raise ValueError(f"{corpus} has no lemmas, which the lemmatizer stage needs")
    if missing_count := len(triples) - len(complete):
        click.echo(f"Skipped {counted(missing_count, 'word')} whose lemma is '_'", err=True)
    return complete


def _from_text(stage: str, text: Text) -> list[Any]:
    if stage == "tagger":
        return [sentence.tagged for sentence in text]
    if stage == "chunker":
        return [sentence.chunk_tree() for sentence in text]
    if stage == "lemmatizer":
        rows = (zip(sentence.tagged, sentence.lemmata) for sentence in text)
        return [(*pair, lemma) for row in rows for pair, lemma in row]
    return [] if stage == "entities" else list(text)


def _from_nltk(stage: str, corpus: str, default: str) -> list[Any]:
    name, _, part = corpus.partition(":")
    reader = vars(import_module("nltk.corpus")).get(name)
    if not isinstance(reader, LazyCorpusLoader | CorpusReader):
        raise ValueError(f"{corpus} is neither a file nor an NLTK corpus")
    require_corpus(name.removesuffix("_chunk"))
    if name in ("conll2000", "treebank", "treebank_chunk", "ppattach"):
        part = part.removesuffix(".txt") or default
        click.echo(f"Using {name}:{part}", err=True)
    if name in ("conll2000", "treebank_chunk") and stage in ("tagger", "chunker"):
        trees = (load_conll2000 if name == "conll2000" else load_treebank_chunk)(part)
        return trees if stage == "chunker" else [tree.leaves() for tree in trees]
    if name == "treebank":
        return _from_text(stage, from_treebank(reader.parsed_sents(treebank_files(reader, part))))
    if name == "ppattach" and stage == "attacher":
        return list(reader.attachments(_fileid(reader, _PPATTACH.get(part, part))))
    if name == "conll2002" and not part:
        raise ValueError(f"conll2002 has two languages; add one of :{' :'.join(reader.fileids())}")
    method = {"tagger": "tagged_sents", "chunker": "iob_sents", "entities": "iob_sents"}.get(stage)
    if name == "conll2000" or not hasattr(reader, method or ""):
        return []
    return list(getattr(reader, method or "")(_fileid(reader, part) if part else None))


def _fileid(reader: Any, fileid: str) -> str:
    if fileid not in reader.fileids():
        raise ValueError(f"the corpus has no file {fileid!r}; it has {reader.fileids()!r:.200}")
    return fileid
