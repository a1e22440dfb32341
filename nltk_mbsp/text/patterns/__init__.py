"""Patterns over parsed text: sequences of words and phrases, and the links between them."""

from nltk_mbsp.text.patterns.match import Match
from nltk_mbsp.text.patterns.pattern import Pattern, compiled
from nltk_mbsp.text.patterns.syntax_tree import PatternError

__all__ = ["Match", "Pattern", "PatternError", "compiled"]
