"""The words of a CoNLL-U file, each with its place in the dependency tree."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter

from nltk_mbsp._native.tokenizer.sentence_splitter import LONGEST_SENTENCE
from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.text_input import StrPath, read_lines

# Labels of the Stanford schemes and of UD version 1, as they are called now.
_RENAMED = {"nsubjpass": "nsubj:pass", "dobj": "obj", "dative": "iobj", "auxpass": "aux:pass"}
_RENAMED |= {"poss": "nmod:poss", "prt": "compound:prt", "neg": "advmod", "mwe": "fixed"}
_RENAMED |= {"nn": "compound", "name": "flat", "acomp": "xcomp", "attr": "xcomp"}


@dataclass(eq=False)
class Token:
    index: int
    line: int
    word: str
    lemma: str  # empty if missing, as are category, tag and label
    category: str  # UPOS
    tag: str
    label: str  # the relation to its head, such as nmod:poss
    enhanced: list[tuple[int, str]]  # further heads, each with its relation
    has_head_value: bool  # False if HEAD is "_"; the root's HEAD is 0
    head: "Token | None" = None
    dependents: list["Token"] = field(default_factory=list)

    @property
    def relation(self) -> str:
        return self.label.partition(":")[0]

    def having(self, *relations: str) -> list["Token"]:
        found = [token for name in set(relations) for token in self._by_relation.get(name, ())]
        return sorted(found, key=attrgetter("index"))

    @cached_property
    def _by_relation(self) -> dict[str, list["Token"]]:
        """Each dependent asks about its siblings, which would be quadratic in a long list."""
        groups: dict[str, list[Token]] = {}
        for token in self.dependents:
            groups.setdefault(token.relation, []).append(token)
        return groups


def read_dependencies(path: StrPath, encoding: str | None = None) -> Iterator[list[Token]]:
    """Each sentence's words. Multiword tokens and empty nodes are passed over."""
    return dependencies_in(read_lines(path, encoding), path)


def dependencies_in(lines: Iterable[str], path: StrPath) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    heads: list[str] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            if tokens:
                yield _linked(tokens, heads, path)
            tokens, heads = [], []
        elif not line.startswith("#"):
            fields = line.rstrip("\r\n").split("\t", 10)
            if len(fields) < 10 or "".join(fields[10:]).strip():
                found = line.count("\t") + 1
                raise ValueError(
                    f"{path}, line {number}: CoNLL-U has 10 fields with tabs between them, "
                    f"but this line has {found}"
                )
            name, word, lemma, category, tag, _, head, label, more = fields[:9]
            if "-" in name or "." in name:
                continue
            if name != str(len(tokens) + 1):
                raise ValueError(
                    f"{path}, line {number}: expected word {len(tokens) + 1}, got {name!r:.20}; "
                    "a blank line ends each sentence"
                )
            if len(tokens) == LONGEST_SENTENCE:
                raise ValueError(
                    f"{path}, line {number}: the sentence is over the limit of "
                    f"{LONGEST_SENTENCE:,} words; split it"
                )
            edges = (edge.partition(":") for edge in more.split("|"))
            enhanced = [(int(to) - 1, kind) for to, _, kind in edges if _is_number(to)]
            lemma = "" if lemma == "_" != word else lemma
            category = "" if category == "_" else category
            tag = category if tag in ("_", "") else tag
            label = "" if label == "_" else _RENAMED.get(label, label)
            tokens.append(
                Token(len(tokens), number, word, lemma, category, tag, label, enhanced, head != "_")
            )
            heads.append(head)
    if tokens:
        yield _linked(tokens, heads, path)


def describe_missing_syntax(sentences: Iterable[list[Token]]) -> str | None:
    """Name the first missing value among those that chunks and roles are derived from."""
    for token in chain.from_iterable(sentences):
        if not (token.has_head_value and token.label and token.category):
            name = "HEAD" if not token.has_head_value else "UPOS" if token.label else "DEPREL"
            return f"line {token.line}: {name} is missing ('_')"
    return None


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _linked(tokens: list[Token], heads: list[str], path: StrPath) -> list[Token]:
    for token, head in zip(tokens, heads):
        if head != "_" and not (_is_number(head) and int(head) <= len(tokens)):
            raise ValueError(
                f"{path}, line {token.line}: the head must be a number from 0 to {len(tokens)}, "
                f"got {head!r:.20}"
            )
        token.enhanced = [edge for edge in token.enhanced if 0 <= edge[0] < len(tokens)]
        if head != "_" and int(head):
            token.head = tokens[int(head) - 1]
            token.head.dependents.append(token)
    if cut_off := set(tokens).difference(top_down(tokens)):
        line = min(token.line for token in cut_off)
        raise ValueError(f"{path}, line {line}: this word's heads go in a circle; one must be 0")
    return tokens


def top_down(tokens: list[Token]) -> list[Token]:
    """The tokens with every head before its dependents."""
    order = [token for token in tokens if token.head is None]
    for token in order:
        order += token.dependents
    return order
