"""Parsing of files and records in bulk, and the corpus reader for the outputs."""

from nltk_mbsp.corpus.reader import ParsedCorpusReader

__all__ = ["ParsedCorpusReader"]
