"""Parsed text, as columns and as objects."""

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.core.token_fields import ANCHOR, CHUNK, ENTITY, LEMMA, PNP, POS, RELATION, ROLE, WORD
from nltk_mbsp.text.chunk import AND, OR, Chunk, Entity, PNPChunk
from nltk_mbsp.text.lazy_sentence import columns_of
from nltk_mbsp.text.patterns import Match, Pattern, PatternError
from nltk_mbsp.text.phrase import Phrase
from nltk_mbsp.text.sentence import Sentence
from nltk_mbsp.text.text import Text
from nltk_mbsp.text.triples import Triple
from nltk_mbsp.text.word import Word

__all__ = [
    "ANCHOR",
    "AND",
    "CHUNK",
    "ENTITY",
    "LEMMA",
    "OR",
    "PNP",
    "POS",
    "RELATION",
    "ROLE",
    "WORD",
    "Chunk",
    "Columns",
    "Entity",
    "Match",
    "PNPChunk",
    "Pattern",
    "PatternError",
    "Phrase",
    "Sentence",
    "Text",
    "Triple",
    "Word",
    "columns_of",
]
