"""Reads the pattern language."""

import re
from typing import NoReturn

from nltk_mbsp._native.lang.en.verb_groups import FORMS
from nltk_mbsp.text.patterns.syntax_tree import (
    Capture,
    Choice,
    Edge,
    Item,
    Link,
    Node,
    PatternError,
    Repeat,
    Series,
    Test,
)

FIELDS = ("word", "lemma", "tag", "chunk", "role", "entity", "form", "negated")
_CHOICES = {"form": FORMS, "negated": ("true", "false")}
_ENTITY_TYPES = ("PERSON", "ORGANIZATION", "LOCATION", "DATE", "TIME", "MONEY", "PERCENT")
_DEEPEST = 40

_NAME = r"([^\W\d]\w*):\s*"
_QUOTED = r'"(?:\\.|[^"\\])*"'
_WORD = r"['’]?\w+(?:[-'’.,&]\w+)*"
_CONTRACTION = r"(\w+?)(n['’]t|['’](?:s|m|d|re|ve|ll))"
_LABEL = rf"(?:\w+|{_QUOTED})"
_LINK = rf"({_LABEL}(?:\|{_LABEL})*)\s*([?!]?)->\s*"
_VALUE = r"(?:\\.|\[(?:\\.|[^\]\\\s])+\]|[^\s\\<>\[\]])+"
_COUNTS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_HINTS = {
    "{": "braces only count repeats, as in <JJ>{1,2}; leave out those of a chunk rule",
    ".": 'any word is <.*>, and a full stop is "."',
    '"': "this quote is never closed",
    ")": "this ) closes nothing",
} | dict.fromkeys("?*+", "there is nothing here to repeat")


class Reader:
    """``tree`` is the pattern, and ``names`` are its captures in order."""

    def __init__(self, source: str) -> None:
        self._source, self._at, self._depth = source, 0, 0
        self.names: list[str] = []
        self._literals: dict[Item, str] = {}
        self.tree = self._choice()
        if self._at < len(source):
            self._unexpected()

    def _fail(self, problem: str, position: int | None = None) -> NoReturn:
        raise PatternError(problem, self._source, self._at if position is None else position)

    def _unexpected(self) -> NoReturn:
        found = self._source[self._at : self._at + 1]
        self._fail(_HINTS.get(found, f'unexpected {found!r}; to find it as a word, put it in ""'))

    def _take(self, regex: str) -> re.Match[str] | None:
        if match := re.compile(regex).match(self._source, self._at):
            self._at = match.end()
        return match

    def _next(self) -> str:
        """The next character after spaces and comments."""
        self._take(r"(?:\s|(?<!\S)#\s.*)+")
        return self._source[self._at : self._at + 1]

    def _deeper(self, by: int) -> None:
        self._depth += by
        if self._depth > _DEEPEST:
            self._fail(f"brackets are nested more than {_DEEPEST} deep")

    def _choice(self) -> Node:
        options = [self._series()]
        while self._take(r"\|"):
            options.append(self._series())
        words = [word for option in options if (word := self._literal(option))]
        if len(words) == len(options):  # a list of any length is then one look-up
            return self._word("|".join(words))
        return options[0] if len(options) == 1 else Choice(options)

    def _word(self, regex: str) -> Item:
        item = Item("word", [Test("word", re.compile(regex, re.I))])
        self._literals[item] = regex
        return item

    def _literal(self, node: Node) -> str | None:
        while isinstance(node, Series) and len(node.parts) == 1:
            node = node.parts[0]
        return self._literals.get(node) if isinstance(node, Item) else None

    def _series(self) -> Node:
        parts = [self._part()]
        while self._next() not in ("", "|", ")"):
            parts.append(self._part())
        return Series(parts)

    def _name(self) -> str | None:
        if not (match := self._take(_NAME)):
            return None
        if match[1] not in self.names:
            self.names.append(match[1])
        return match[1]

    def _part(self) -> Node:
        self._next()
        if edge := self._take(r"\^|\$(?!\d)"):
            return Edge(edge[0] == "^")
        name = self._name()
        node = self._repeated(self._single())
        return Capture(name, node) if name else node

    def _repeated(self, body: Node) -> Node:
        if self._next() == "{" and not re.match(r"\{\s*<", self._source[self._at :]):
            start = self._at
            if not (match := self._take(r"\{(?=,?\d)(\d{0,9})(,?)(\d{0,9})\}")):
                self._fail("expected a count such as {2}, {2,} or {1,3}")
            least = int(match[1] or 0)
            most = int(match[3]) if match[3] else None if match[2] else least
            if most is not None and most < max(least, 1):
                self._fail(f"the greatest count must be at least {max(least, 1)}", start)
        elif match := self._take(r"[?*+]"):
            least, most = _COUNTS[match[0]]
        else:
            return body
        return Repeat(body, least, most, bool(self._take(r"\?")), match.start())

    def _single(self) -> Node:
        first, start = self._next(), self._at
        if first in ("", "|", ")"):
            self._fail("expected a word, a <tag>, a [chunk] or a (group)")
        if first in "<[":
            return self._item()
        if self._take(r"\("):
            self._deeper(1)
            group = self._choice()
            self._deeper(-1)
            if not self._take(r"\)"):
                self._fail("this ( is never closed", start)
            return group
        if not (match := self._take(_QUOTED) or self._take(_WORD)):
            self._unexpected()
        if self._take(r"!?=|[?!]?->"):
            self._fail("a condition goes in brackets, as in <lemma=buy> or [VP SBJ->[NP]]", start)
        if joined := re.fullmatch(_CONTRACTION, match[0], re.I):
            self._fail(
                f"the tokenizer makes two words of this; write {joined[1]} {joined[2]}", start
            )
        words = re.sub(r'\\(.)|"', r"\1", match[0]).replace("’", "'").split()
        if not words:
            self._fail("there is no word between these quotes", start)
        return Series([self._word(re.escape(word)) for word in words])

    def _item(self) -> Item:
        start = self._at
        closer = ">" if self._source[start] == "<" else "]"
        self._at += 1
        self._deeper(1)
        item = Item("word" if closer == ">" else "chunk")
        is_first = True
        while self._next() != closer:
            if self._next() in ("", "<", ">", "]") or (self._next() == "[" and not is_first):
                self._fail(f"this {self._source[start]} is never closed by {closer}", start)
            self._condition(item, is_first)
            is_first = False
        if is_first:
            self._fail(f"empty brackets; {self._source[start]}.*{closer} matches any", start)
        self._at += 1
        self._deeper(-1)
        return item

    def _condition(self, item: Item, is_first: bool) -> None:
        start = self._at
        if link := self._take(_LINK):
            item.links.append(self._link(link))
        elif match := self._take(r"(\w+)\s*(!?)=\s*"):
            if match[1] not in FIELDS:
                self._fail(f"{match[1]!r} is not a field; use one of {', '.join(FIELDS)}", start)
            item.tests.append(Test(match[1], self._value(match[1]), bool(match[2])))
            if is_first and item.unit == "chunk" and (match[1], match[2]) == ("entity", ""):
                item.unit = "entity"
        elif not is_first:
            self._fail("expected a condition such as lemma=buy or SBJ->[NP]; | takes no spaces")
        elif item.unit == "chunk" and self._take(r"PNP(?=[\s\]])"):
            item.unit = "pnp"
        else:
            field = "tag" if item.unit == "word" else "chunk"
            item.tests.append(Test(field, self._value(field)))

    def _value(self, field: str) -> re.Pattern[str]:
        start = self._at
        quoted = self._source.startswith('"', start)
        if not (match := self._take(_QUOTED if quoted else _VALUE)):
            self._fail(_HINTS['"'] if quoted else f"expected a value for {field}")
        text = match[0][1:-1] if quoted else match[0]
        try:
            re.compile(text)
            # A value must match in full, so $ has no use but as in PRP$.
            plain = re.sub(r"(\\.)|\$", lambda found: found[1] or r"\$", text.replace("’", "'"))
            regex = re.compile(plain, re.I if field in ("word", "lemma") else 0)
        except (re.error, OverflowError, RecursionError) as error:
            position = start + quoted + (getattr(error, "pos", 0) or 0)
            problem = getattr(error, "msg", error)
            self._fail(f"{problem} in the regular expression {text!r:.60}", position)
        if field in _CHOICES and not any(map(regex.fullmatch, _CHOICES[field])):
            self._fail(
                f"{field} cannot be {text!r}; use one of {', '.join(_CHOICES[field])}", start
            )
        if field in ("tag", "chunk") and text in _ENTITY_TYPES:
            self._fail(f"{text} is a type of entity; write [entity={text}]", start)
        if field == "chunk" and "PNP" in text.split("|"):
            self._fail("a PNP holds several chunks; write [PNP] on its own", start)
        return regex

    def _link(self, link: re.Match[str]) -> Link:
        labels = re.findall(_LABEL, link[1])
        for label in labels:
            if not (label[0] == '"' or label.isupper() or label in ("subject", "object")):
                self._fail(
                    f"{label!r} is not a link; use subject, object, a role such as SBJ, PNP, "
                    'or a preposition in quotes such as "for"',
                    link.start(1) + link[1].index(label),
                )
        name = self._name()
        if self._next() not in ("<", "["):
            self._fail("a link leads to one [chunk] or <word>")
        labels = [label[:-1].lower() if label[0] == '"' else label for label in labels]
        return Link(labels, link[2], name, self._item())
