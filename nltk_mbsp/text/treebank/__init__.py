"""Conversion of Penn Treebank trees and CoNLL-U files to shallow parses."""

from nltk_mbsp.text.treebank.penn_conversion import from_treebank

__all__ = ["from_treebank"]
