"""Other people's NLTK objects as stages of the pipeline, which works on columns."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from nltk.tree import Tree

from nltk_mbsp import schemes
from nltk_mbsp._native.core.sentence_batches import build_tagged_sentences
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.core.quadruples import FIELDS
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.lang.en.tagsets import wordnet_lemma
from nltk_mbsp.pp_attach import find_pnps
from nltk_mbsp.text.universal import DEPENDENCY_ROLES
from nltk_mbsp.utils.locks import ForkSafeLock
from nltk_mbsp.utils.parallel import spans_of

_ROLES = dict.fromkeys(["nsubjpass", "SUB"], "SBJ") | {"dobj": "OBJ"} | DEPENDENCY_ROLES
_ROLES |= {role: role for role in ("SBJ", "OBJ", "PRD", "TMP", "CLR", "LOC", "DIR", "EXT", "PRP")}

# Nothing says that a foreign object is safe on several threads.
_one_at_a_time = ForkSafeLock()


class Adapter:
    """Calls a user's object from one thread at a time. It must have one of ``METHODS``."""

    METHODS: ClassVar[tuple[str, ...]]

    def __init__(self, name: str, stage: object) -> None:
        if isinstance(stage, type) or not any(hasattr(stage, m) for m in self.METHODS):
            raise TypeError(
                f"{name}= takes an object with the method {self.METHODS[0]}(), or None; "
                f"got {stage!r:.80}"
            )
        self.stage: Any = stage

    def _call(self, method: str, *arguments: Any) -> Any:
        with _one_at_a_time.hold():
            return getattr(self.stage, method)(*arguments)

    def _check(self, count: int, expected: int) -> None:
        if count != expected:
            raise ValueError(f"{self.stage!r:.80} gave {count} tokens for a sentence of {expected}")


class TaggerAdapter(Adapter, Stage):
    """Any NLTK tagger."""

    assigns = ("tags",)
    METHODS = ("tag_sents",)

    def annotate_batch(self, columns: Columns) -> None:
        words, ends = columns.words, columns.ends
        tagged = self._call("tag_sents", [words[start:stop] for start, stop in spans_of(ends)])
        tags = [tag or "" for sentence in tagged for _, tag in sentence]
        self._check(len(tags), len(words))
        columns.tags = tags


class ChunkerAdapter(Adapter, Stage):
    """Of nested chunks, as a cascade of rules makes them, each word gets the innermost."""

    requires, assigns = ("tags",), ("chunks",)
    METHODS = ("parse",)

    def annotate_batch(self, columns: Columns) -> None:
        labels: list[str] = []
        for sentence in build_tagged_sentences(columns.words, columns.tags or [], columns.ends):
            found = list(_innermost(self._call("parse", sentence), "")) if sentence else []
            self._check(len(found), len(sentence))
            labels += found
        setattr(columns, self.assigns[0], labels)


class EntityAdapter(ChunkerAdapter):
    """A chunker whose chunks are entities."""

    assigns = ("entities",)


def _innermost(tree: Tree, kind: str) -> Iterator[str]:
    mark = "B"
    for child in tree:
        if isinstance(child, Tree):
            yield from _innermost(child, str(child.label()))
        else:
            yield f"{mark}-{kind}" if kind else "O"
        mark = "B" if isinstance(child, Tree) else "I"


class LemmatizerAdapter(Adapter, Stage):
    """A stemmer, or a lemmatizer that takes WordNet's tags."""

    assigns = ("lemmas",)
    METHODS = ("stem", "lemmatize")

    def annotate_batch(self, columns: Columns) -> None:
        if not hasattr(self.stage, "lemmatize"):
            columns.lemmas = [self._call("stem", word) for word in columns.words]
            return
        lemmatize = partial(self._call, "lemmatize")
        pairs = zip(columns.words, columns.tags or [""] * len(columns.words))
        columns.lemmas = [wordnet_lemma(lemmatize, word, tag) for word, tag in pairs]


class RelationAdapter(Adapter, Stage):
    """A dependency parser. Its edges become roles where they lead from a chunk to a verb chunk."""

    requires, assigns = ("chunks",), ("relations",)
    METHODS = ("parse_one",)

    def annotate_batch(self, columns: Columns) -> None:
        chunks = columns.chunks or []
        first = {i: a for a, b, _ in schemes.spans(chunks) for i in range(a, b)}
        found = set()
        for start, stop in columns.sentence_bounds():
            graph = self._call("parse_one", columns.words[start:stop]) if stop > start else None
            nodes = {} if graph is None else graph.nodes
            for number, node in nodes.items():
                role = _ROLES.get(str(node["rel"]).partition(":")[0])
                if role and node["head"]:
                    self._check(len(nodes) - 1, stop - start)
                    argument, verb = (
                        first.get(start + number - 1),
                        first.get(start + node["head"] - 1),
                    )
                    if argument is not None and verb is not None and chunks[verb] == "B-VP":
                        found.add((verb, argument, role))
        columns.relations = [
            (argument, verb, role) for verb, argument, role in sorted(found) if verb != argument
        ]


class AttacherAdapter(Adapter, Stage):
    """A classifier of quadruples. It chooses between the nearest verb and noun before a PNP."""

    requires, assigns = ("tags", "chunks"), ("pnps", "anchored")
    METHODS = ("classify",)

    def annotate_batch(self, columns: Columns) -> None:
        chunks, words, found = schemes.spans(columns.chunks or []), columns.words, []
        verbs, nouns = ([(a, b) for a, b, kind in chunks if kind == x] for x in ("VP", "NP"))
        for start, stop, _ in find_pnps(columns):
            sentence = bisect_right(columns.ends, start)
            edge = columns.ends[sentence - 1] if sentence else 0
            verb, noun = (_last_before(some, start, edge) for some in (verbs, nouns))
            anchor = max(verb, noun)
            if 0 <= verb[0] < noun[0]:
                four = words[verb[1] - 1], words[noun[1] - 1], words[start], words[stop - 1]
                anchor = verb if self._call("classify", dict(zip(FIELDS, four))) == "V" else noun
            found.append((start, stop, anchor[0]))
        columns.pnps, columns.anchored = found, True


def _last_before(chunks: list[tuple[int, int]], token: int, edge: int) -> tuple[int, int]:
    at = bisect_right(chunks, (token, token))
    return chunks[at - 1] if at and chunks[at - 1][0] >= edge else (-1, -1)
