"""How each kind of format spells a value. Only what would be misread is changed."""

import re

from nltk_mbsp._native.formats.text_buffer import Escaper

_NAMES = {"slash": "/", "amp": "&", "empty": ""}
_ENTITY = r"(slash|amp|empty|#[0-9]{1,5});"
_ESCAPED = re.compile("&" + _ENTITY)
_UNSAFE = re.compile(rf"\s|&(?={_ENTITY})")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKUP = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {c: f"&#{ord(c)};" for c in "\t\n\r"}
)


def escape(value: str) -> str:
    """A value for a format that white space separates."""
    safe = _UNSAFE.sub(lambda m: "&amp;" if m[0] == "&" else f"&#{ord(m[0])};", value)
    return safe or "&empty;"


def unescape(value: str) -> str:
    return _ESCAPED.sub(lambda m: chr(int(m[1][1:])) if m[1][0] == "#" else _NAMES[m[1]], value)


def unescaped(column: list[str]) -> list[str]:
    return [unescape(value) if "&" in value else value for value in column]


def _markup(value: str) -> str:
    """A value for the text or an attribute of XML."""
    if found := _NOT_XML.search(value):
        raise ValueError(
            f"XML cannot hold the character U+{ord(found[0]):04X} in {value!r:.60}; "
            "remove it, or use JSON"
        )
    return value.translate(_MARKUP)


def _visible(value: str) -> str:
    """A value for people to look at, with control characters spelled as in Python."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in value)


markup = Escaper(_markup, '&<>"')
visible = Escaper(_visible, "")
