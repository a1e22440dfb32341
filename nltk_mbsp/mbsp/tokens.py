"""A slash string that knows its tags, and the same as nested lists."""

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, SupportsIndex

from nltk_mbsp.core.token_fields import ANCHOR, CHUNK, LEMMA, POS, RELATION, WORD
from nltk_mbsp.mbsp.readonly_list import Fixed
from nltk_mbsp.text.formats import slash
from nltk_mbsp.text.tag_lookup import matches
from nltk_mbsp.utils.parallel import spans_of

TOKENS = "tokens"

Values = Iterable[Iterable[str]]


def _names(tags: Iterable[str]) -> list[str]:
    names = list(tags)
    if isinstance(tags, str) or len(set(names)) < len(names):
        raise ValueError(f"tags must be a list that names each tag once, got {tags!r}")
    return names


class TokenString(str):
    """A sentence a line. ``tags`` names the parts of each token."""

    tags: list[str]

    def __new__(cls, string: str = "", tags: Iterable[str] | None = None) -> "TokenString":
        if not isinstance(string, str):
            raise TypeError(f"expected a string, got {string!r:.60}; join() a TokenList")
        self = super().__new__(cls, string)
        self.tags = Fixed(
            _names(getattr(string, "tags", [WORD]) if tags is None else tags),
            "a string cannot change; split() it, change the list's tags, and join() that",
        )
        return self

    def split(self, sep: str | None = TOKENS, maxsplit: SupportsIndex = -1) -> Any:
        """A ``TokenList``. With any other separator, ``None`` included, this is ``str.split``."""
        if sep != TOKENS:
            return super().split(sep, maxsplit)
        columns, ends = slash.cut(self, self.tags)
        tokens = list(zip(*columns))
        return TokenList((tokens[start:stop] for start, stop in spans_of(ends)), self.tags)

    def copy(self) -> "TokenString":
        return TokenString(self)


class TokenList(list[list[list[str]]]):
    """Sentences of tokens, each a list of plain values in the order of ``tags``."""

    def __init__(self, sentences: Iterable[Values] = (), tags: Iterable[str] = (WORD,)) -> None:
        super().__init__([_token(token) for token in sentence] for sentence in sentences)
        self._tags = TokenTags(_names(tags), self)
        self._tokens()

    @property
    def tags(self) -> "TokenTags":
        return self._tags

    def _tokens(self) -> list[list[str]]:
        width = len(self.tags)
        for number, sentence in enumerate(self, 1):
            for token in sentence:
                if len(token) != width or isinstance(token, str):
                    raise ValueError(
                        f"sentence {number}: {token!r:.80} is not a list of the {width} tags"
                        f" {self.tags}; add and remove tags through the list's tags"
                    )
        return [token for sentence in self for token in sentence]

    def join(self) -> TokenString:
        tokens = self._tokens()
        if wrong := [x for token in tokens for x in token if not isinstance(x, str)]:
            raise TypeError(f"a tag's value must be a string, got {wrong[0]!r:.60}")
        escaped = {x: slash.escape(x) for x in {x for token in tokens for x in token}}.__getitem__
        lines = (" ".join(["/".join(map(escaped, token)) for token in each]) for each in self)
        return TokenString("\n".join(lines), self.tags)

    def copy(self) -> "TokenList":
        return TokenList(self, self.tags)

    def reduce(self, tags: Sequence[str] = ()) -> "TokenList":
        """A copy with only these tags, in this order."""
        places = [self.tags.index(tag) for tag in _names(tags)]
        return TokenList((([token[i] for i in places] for token in each) for each in self), tags)

    def filter(
        self,
        word: str | None = None,
        tag: str | None = None,
        chunk: str | None = None,
        relation: str | None = None,
        anchor: str | None = None,
        lemma: str | None = None,
        **custom: str,
    ) -> list[list[str]]:
        """The tokens that match every pattern, in which ``*`` stands for anything.

        A chunk pattern may leave out the prefix: ``NP`` matches ``I-NP`` and ``B-NP``.
        """
        names = (WORD, POS, CHUNK, RELATION, ANCHOR, LEMMA)
        patterns = dict(zip(names, (word, tag, chunk, relation, anchor, lemma)), **custom)
        found = self._tokens()
        for name, pattern in patterns.items():
            if pattern is not None:
                place = self.tags.index(name)
                forms = [pattern, f"B-{pattern}", f"I-{pattern}"] if name == CHUNK else [pattern]
                values = {token[place] for token in found}
                good = {x for x in values if any(matches(form, x) for form in forms)}
                found = [token for token in found if token[place] in good]
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return TokenList, (list(self), list(self.tags))


def _token(values: Iterable[str]) -> list[str]:
    if isinstance(values, str):
        raise TypeError(f"a token is a list of tags: write [{values!r}]")
    return list(values)


class TokenTags(list[str]):
    """The names of a ``TokenList``'s tags. A change here changes each of its tokens."""

    def __init__(self, names: Iterable[str], sentences: TokenList) -> None:
        super().__init__(names)
        self._sentences = sentences

    def index(self, tag: str, *bounds: SupportsIndex) -> int:
        if tag not in self:
            raise ValueError(f"there is no tag {tag!r} among {self}")
        return super().index(tag, *bounds)

    def insert(self, i: SupportsIndex, tag: str, values: Values | None = None) -> None:
        """``values`` has a list for each sentence, with a value for each token: ``O`` if absent."""
        _names([*self, tag])
        tokens = self._sentences._tokens()
        flat = ["O"] * len(tokens) if values is None else self._flat(tag, values)
        super().insert(i, tag)
        for token, value in zip(tokens, flat):
            token.insert(i, value)

    def _flat(self, tag: str, values: Values) -> list[str]:
        given = list(values)
        if len(given) != len(self._sentences) or any(isinstance(row, str) for row in given):
            raise ValueError(
                f"the values of {tag!r} must be a list for each of the {len(self._sentences)}"
                f" sentences, got {given!r:.80}"
            )
        rows = [list(row) for row in given]
        for number, (row, sentence) in enumerate(zip(rows, self._sentences), 1):
            if len(row) != len(sentence):
                raise ValueError(
                    f"sentence {number} has {len(sentence)} tokens but {len(row)} values of {tag!r}"
                )
        return [value for row in rows for value in row]

    def append(self, tag: str, values: Values | None = None) -> None:
        self.insert(len(self), tag, values)

    def extend(self, tags: Iterable[str]) -> None:
        for tag in _names(tags):
            self.append(tag)

    def pop(self, i: SupportsIndex = -1) -> list[list[str]]:  # type: ignore[override]
        """Remove a tag, and give its values in the form that ``append`` takes."""
        self._sentences._tokens()
        super().pop(i)
        return [[token.pop(i) for token in sentence] for sentence in self._sentences]

    def remove(self, tag: str) -> None:
        self.pop(self.index(tag))

    def __delitem__(self, where: SupportsIndex | slice) -> None:
        for tag in self[where] if isinstance(where, slice) else [self[where]]:
            self.remove(tag)

    def swap(self, tag1: str, tag2: str) -> None:
        i, j = self.index(tag1), self.index(tag2)
        for token in self._sentences._tokens():
            token[i], token[j] = token[j], token[i]
        super().__setitem__(i, tag2)
        super().__setitem__(j, tag1)

    def _refuse(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError("the tokens would not follow; use insert, append, remove, pop or swap")

    clear = reverse = sort = __setitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
