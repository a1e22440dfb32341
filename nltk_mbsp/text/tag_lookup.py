"""Finding a word's tag by its name, and matching it."""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from nltk_mbsp.core import token_fields
from nltk_mbsp.text.chunk import Chunk
from nltk_mbsp.text.word import Word

if TYPE_CHECKING:
    from nltk_mbsp.text.sentence import Sentence

_GETTERS: dict[str, Callable[[Word], Any]] = {
    token_fields.WORD: lambda word: word.string,
    token_fields.LEMMA: lambda word: word.lemma,
    token_fields.POS: lambda word: word.type,
    token_fields.CHUNK: lambda word: word.chunk,
    token_fields.PNP: lambda word: word.pnp,
    token_fields.RELATION: lambda word: word.chunk and word.chunk.relation,
    token_fields.ROLE: lambda word: word.chunk and word.chunk.role,
    token_fields.ANCHOR: lambda word: word.pnp and word.pnp.anchor,
}


def getter(sentence: "Sentence", tag: str) -> Callable[[Word], Any]:
    if tag in _GETTERS:
        return _GETTERS[tag]
    if tag not in sentence.token and not any(tag in word.custom_tags for word in sentence):
        raise ValueError(f"there is no tag {tag!r}; use one of {[*_GETTERS]} or a custom tag")
    if tag == token_fields.ENTITY:
        return lambda word: next((e for e in sentence.entities if word in e.words), None)
    return lambda word: word.custom_tags.get(tag)


def indices(values: Iterable[Any], wanted: Any) -> list[int]:
    """Where ``wanted`` is among the values. A string also matches a chunk's type."""
    if not isinstance(wanted, str):
        return [index for index, value in enumerate(values) if value == wanted]
    names = (value.type if isinstance(value, Chunk) else value for value in values)
    return [i for i, x in enumerate(names) if x is not None and matches(wanted, str(x))]


def matches(pattern: str, value: str) -> bool:
    """Whether ``value`` is ``pattern``, in which only ``*`` is special."""
    return fnmatchcase(value, pattern.replace("[", "[[]").replace("?", "[?]"))
