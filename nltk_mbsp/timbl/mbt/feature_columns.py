"""The columns that the patterns' templates read."""

import re
from collections.abc import Sequence
from functools import cache

from nltk_mbsp.timbl.mbt.vocabulary import Vocabulary

KNOWN, UNKNOWN = "/", "//"
NO_AMBITAG = "__"

_DIGIT = re.compile(r"\d")
_PADDING = "_="


def word_columns(names: Sequence[str], words: list[str], vocabulary: Vocabulary) -> list[list[str]]:
    # Past ASCII, each byte becomes a surrogate, which is no capital and no digit.
    encoding = vocabulary.byte_encoding
    spelled = [_as_bytes(word, encoding) for word in words] if vocabulary.bytewise else words
    return [_column(name, words, spelled, vocabulary) for name in names]


def _column(name: str, words: list[str], spelled: list[str], vocabulary: Vocabulary) -> list[str]:
    kind = name.rstrip("0123456789")
    place = int(name[len(kind) :] or 0)
    ambitags, frequent = vocabulary.ambitags, vocabulary.frequent
    if vocabulary.bytewise and kind in ("first", "last"):
        byte_table = _make_byte_table(vocabulary.byte_encoding)
        spelled = [s if s.isascii() else s.translate(byte_table) for s in spelled]
    match kind:
        case "known":
            return [KNOWN if word in ambitags else UNKNOWN for word in words]
        case "ambitag":
            return [ambitags.get(word, NO_AMBITAG) for word in words]
        case "word" if frequent:
            return [w if w in frequent else _hapax(s) for w, s in zip(words, spelled)]
        case "first":
            return ["_" + s[place - 1] if len(s) >= place else _PADDING for s in spelled]
        case "last":
            return ["_" + s[-place] if len(s) >= place else _PADDING for s in spelled]
        case "hyphen":
            return ["_H" if "-" in s else "_0" for s in spelled]
        case "capital":
            return ["_C" if s[:1].isupper() else "_0" for s in spelled]
        case "number":
            return ["_N" if _DIGIT.search(s) else "_0" for s in spelled]
    return words


def _hapax(word: str) -> str:
    marks = "H" * ("-" in word) + "C" * word[:1].isupper() + "N" * bool(_DIGIT.search(word))
    return f"HAPAX-{marks or 0}"


def _as_bytes(word: str, encoding: str) -> str:
    if word.isascii():
        return word
    return word.encode(encoding, "replace").decode("ascii", "surrogateescape")


@cache
def _make_byte_table(encoding: str) -> dict[int, str]:
    """Map each byte's surrogate to what that byte alone decodes to, as in an instance base."""
    return {0xDC00 + b: bytes([b]).decode(encoding, "surrogateescape") for b in range(128, 256)}
