"""The manual's face of ``nltk_mbsp.tokenize``. The settings here also govern ``parse``."""

import re
from collections.abc import Iterable, Mapping

from nltk_mbsp import ranges
from nltk_mbsp.core.token_fields import WORD
from nltk_mbsp.mbsp import config
from nltk_mbsp.mbsp.tokens import TokenString
from nltk_mbsp.ranges import URI, Range, abbreviations, biomedical, entities, numeric
from nltk_mbsp.text.formats.escaping import unescape
from nltk_mbsp.tokenize import Tokenizer

__all__ = ["URI", "Range", "abbreviations", "biomedical", "entities", "ignore", "numeric", "split"]

PENN_TREEBANK = True
BIOMEDICAL = True
ignore: list[Range] = list(ranges.PREDEFINED)
replacements = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "…": "..."}


def decoded(string: str | bytes, encoding: str | None = None) -> str:
    if isinstance(string, bytes):
        return string.decode(encoding or config.encoding)
    if not isinstance(string, str):
        raise TypeError(f"expected a string, not the {type(string).__name__} {string!r:.60}")
    return string


def raw_text(string: str | bytes, encoding: str | None = None) -> str:
    """Text to parse. In what ``tokenize`` gave, a slash is ``&slash;``; a server gets it so."""
    if isinstance(string, TokenString) and string.tags == [WORD]:
        return unescape(string)
    return decoded(string, encoding)


def current(tags: bool = False, more: Iterable[Range] = ()) -> Tokenizer:
    """A tokenizer with this module's settings as they are now."""
    return Tokenizer(
        ranges=[*ignore, *more], strip_markup=not tags, penn=PENN_TREEBANK, biomedical=BIOMEDICAL
    )


def split(
    string: str | bytes,
    tags: bool = False,
    replace: Mapping[str, str] | None = None,
    ignore: Iterable[Range] = (),
) -> list[str]:
    """The sentences, with spaces between their tokens.

    SGML tags are dropped unless ``tags`` is true. ``replace`` is applied first, and is
    ``replacements`` by default. ``ignore`` adds ranges of words to keep whole.
    """
    text, table = raw_text(string), replacements if replace is None else replace
    if table:
        longest_first = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
        text = re.sub(longest_first, lambda match: table[match[0]], text)
    columns = current(tags, ignore).segment(text)
    return [" ".join(columns.words[start:stop]) for start, stop in columns.sentence_bounds()]
