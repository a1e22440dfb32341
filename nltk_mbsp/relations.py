"""Subjects, objects and the other roles that chunks have to verbs.

>>> graph = RelationFinder().parse_one(["Owls", "eat", "mice", "."])
>>> print(graph.tree())
(eat Owls mice .)
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from nltk.parse.api import ParserI
from nltk.parse.dependencygraph import DependencyGraph

from nltk_mbsp import pair_features
from nltk_mbsp._native.stages.relation_candidates import RelationCandidates
from nltk_mbsp.default_annotation import build_chunked_batch
from nltk_mbsp.learn import LearnedMetric, Learner
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.sequence_labeller import BATCH_SENTENCES
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.pp_attach import PPAttacher
from nltk_mbsp.stages.pair_classifier import (
    NO_CLASSES,
    NOTHING,
    PairSpans,
    PairStage,
    pair_layout,
)
from nltk_mbsp.text import Columns, Text
from nltk_mbsp.utils.parallel import batches, ordered_map


class RelationFinder(PairStage, ParserI):
    """Finds roles by analogy with stored pairs: the bundled English ones, or those in ``train``.

    A sentence may be words, tagged words or a flat chunk tree. The bundled English stages add what
    it lacks.
    """

    STAGE = "relations"
    assigns = ("relations",)
    PAIRS = RelationCandidates
    LAYOUT = pair_layout(centre="verb", candidate="argument")
    FEATURES = pair_features.RELATIONS

    def annotate_batch(self, columns: Columns) -> None:
        """Assign ``relations``."""
        pairs, shares, labels = self._votes(columns)
        columns.relations = pairs.choose_relations(shares, labels, NOTHING)

    def labels(self) -> list[str]:
        """Every role that the finder can give."""
        return sorted(set(self._state.classifier.labels) - {NOTHING})

    def parse(self, sent: Iterable[Any]) -> Iterator[DependencyGraph]:
        """Yields one shallow graph over all the words."""
        return iter(self._parse_batch([sent]))

    def parse_sents(self, sents: Iterable[Iterable[Any]]) -> Iterator[Iterator[DependencyGraph]]:
        done = ordered_map(self._parse_batch, batches(sents, BATCH_SENTENCES), self.threads)
        return (iter([graph]) for graph in chain.from_iterable(done))

    def explain(self, sent: Iterable[Any], index: int, verb: int) -> Explanation:
        """The vote on the role that the word at ``index`` has to the word at ``verb``."""
        return self._explain(build_chunked_batch([sent]), index, verb)

    def _parse_batch(self, sents: Iterable[Iterable[Any]]) -> list[DependencyGraph]:
        columns = build_chunked_batch(sents)
        self.annotate_batch(columns)
        PPAttacher().annotate_batch(columns)
        return [sentence.dependency_graph() for sentence in Text.from_columns(columns)]

    @classmethod
    def _defaults(cls, gold: Columns) -> tuple[Sequence[str], Learner, WordClasses]:
        return cls.FEATURES, LearnedMetric(dims=16, cell_probes=1, leaf_probes=3), NO_CLASSES

    @classmethod
    def _labels(cls, gold: Columns, pairs: list[PairSpans]) -> list[str | None]:
        roles = {(argument, verb): role for argument, verb, role in gold.relations or ()}
        return [
            roles.get((chunk, verb)) or roles.get((start, verb), NOTHING)
            for start, chunk, _, verb, _ in pairs
        ]
