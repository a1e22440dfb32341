"""Prepositional noun phrases (PNPs), and the chunks that they attach to.

>>> PPAttacher().classify({"verb": "ate", "noun1": "pizza", "prep": "with", "noun2": "fork"})
'V'
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nltk.classify.api import ClassifierI
from nltk.probability import DictionaryProbDist
from nltk.tree import Tree

from nltk_mbsp import pair_features
from nltk_mbsp._native.stages.attachment_candidates import AttachmentCandidates
from nltk_mbsp.core.columns import Pnp
from nltk_mbsp.core.quadruples import FIELDS
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.default_annotation import build_chunked_batch
from nltk_mbsp.learn import LearnedMetric, Learner
from nltk_mbsp.learn.array_types import Shares
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.stages.base import bundled_classes
from nltk_mbsp.stages.pair_classifier import (
    NO_CLASSES,
    NOTHING,
    PairSpans,
    PairStage,
    Trained,
    pair_layout,
    phrases_of,
)
from nltk_mbsp.text import Columns, Sentence, Text

ATTACHED = "anchor"

_CHUNKS = ["B-VP", "B-NP", "B-PP", "B-NP"]


def find_pnps(columns: Columns) -> list[Pnp]:
    """A batch's PNPs, without anchors: PP + NP, with or without a quote or a gerund between."""
    return phrases_of(columns).find_pnps()


class PnpFinder(Stage):
    """Assigns PNPs without anchors, in a parser that has no attacher."""

    requires, assigns = ("tags", "chunks"), ("pnps",)

    def annotate_batch(self, columns: Columns) -> None:
        columns.pnps = find_pnps(columns)


class PPAttacher(PairStage, ClassifierI):
    """Attaches PNPs by analogy: with the bundled English examples, or with ``train``.

    It trains on ``Sentence``s and on quadruples, which are ``ppattach`` items or (dict, "V" or "N")
    pairs. A quadruple counts as a sentence of four chunks without tags.
    """

    STAGE = "attacher"
    assigns = ("pnps", "anchored")
    PAIRS = AttachmentCandidates
    LAYOUT = pair_layout(centre="noun", candidate="anchor")
    FEATURES = pair_features.ANCHORS

    def annotate_batch(self, columns: Columns) -> None:
        """Assign ``pnps``, with their anchors."""
        pairs, shares = self._attachment(columns)
        columns.pnps, columns.anchored = pairs.choose_anchors(shares), True

    def attach(self, chunked: Iterable[Any]) -> Tree:
        """From a flat chunk tree, or words or tagged words, to a tree with PNPs under anchors."""
        columns = build_chunked_batch([chunked])
        self.annotate_batch(columns)
        return Text.from_columns(columns)[0].nltk_tree()

    def labels(self) -> list[str]:
        return ["N", "V"]

    def classify(self, featureset: Any) -> str:
        """``"V"`` if a quadruple's PP attaches to its verb, and ``"N"`` if to its first noun."""
        return self.classify_many([featureset])[0]

    def classify_many(self, featuresets: Iterable[Any]) -> list[str]:
        return ["V" if share > 0.5 else "N" for share in self._verb_shares(featuresets)]

    def prob_classify(self, featureset: Any) -> DictionaryProbDist:
        return self.prob_classify_many([featureset])[0]

    def prob_classify_many(self, featuresets: Iterable[Any]) -> list[DictionaryProbDist]:
        return [DictionaryProbDist({"V": v, "N": 1 - v}) for v in self._verb_shares(featuresets)]

    def explain(self, example: Any, index: int = 2, anchor: int = 0) -> Explanation:
        """The vote on whether the preposition at ``index`` attaches to the word at ``anchor``.

        ``example`` is a sentence or a quadruple. The defaults ask about a quadruple's verb.
        """
        read = _quadruple_columns if _is_quadruple(example) else build_chunked_batch
        return self._explain(read([example]), anchor, index)

    def _attachment(self, columns: Columns) -> tuple[Any, Shares]:
        pairs, shares, labels = self._votes(columns)
        return pairs, shares[:, labels.index(ATTACHED)]

    def _verb_shares(self, quadruples: Iterable[Any]) -> list[float]:
        columns = _quadruple_columns(quadruples)
        shares = self._attachment(columns)[1]
        found: list[float] = ((1 + shares[0::2] - shares[1::2]) / 2).tolist()
        return found

    @classmethod
    def _restore(cls, saved: Saved) -> Trained:
        if ATTACHED not in saved.strings("labels"):
            raise ValueError(f"it has no label {ATTACHED!r}")
        return super()._restore(saved)

    @classmethod
    def _gold(cls, examples: Iterable[Any]) -> Columns:
        given = list(examples)
        items = [x for x in given if not isinstance(x, Sentence)]
        labelled = [
            x
            if isinstance(x, tuple | list) and len(x) == 2
            else (x, getattr(x, "attachment", None))
            for x in items
        ]
        columns = _quadruple_columns(item for item, _ in labelled)
        columns.pnps, columns.anchored = [], True
        for stop, (_, label) in zip(columns.ends, labelled):
            check_attachment(label)
            columns.pnps.append((stop - 2, stop, stop - 4 + (label == "N")))
        sentences = iter(Text.from_columns(columns))
        return super()._gold(x if isinstance(x, Sentence) else next(sentences) for x in given)

    @classmethod
    def _defaults(cls, gold: Columns) -> tuple[Sequence[str], Learner, WordClasses]:
        if any(gold.tags or ()):
            return (
                cls.FEATURES,
                LearnedMetric(k=40, dims=8, cell_probes=1, leaf_probes=3),
                NO_CLASSES,
            )
        features = pair_features.QUADRUPLES + pair_features.CLUSTERS
        return features, LearnedMetric(k=200, dims=16, temperature=1.5), bundled_classes("wordnet")

    @classmethod
    def _labels(cls, gold: Columns, pairs: list[PairSpans]) -> list[str | None]:
        anchors = {start: anchor for start, _, anchor in gold.pnps or () if anchor >= 0}
        return [
            None if pnp not in anchors else ATTACHED if start <= anchors[pnp] < stop else NOTHING
            for start, _, stop, pnp, _ in pairs
        ]


def check_attachment(label: object) -> None:
    if label not in ("V", "N"):
        raise ValueError(f"a quadruple's attachment must be 'V' or 'N', got {label!r:.60}")


def _is_quadruple(example: object) -> bool:
    return isinstance(example, Mapping) or hasattr(example, "noun1")


def _quadruple_columns(quadruples: Iterable[Any]) -> Columns:
    words: list[str] = []
    for item in quadruples:
        four = [
            item.get(f) if isinstance(item, Mapping) else getattr(item, f, None) for f in FIELDS
        ]
        words += [word for word in four if isinstance(word, str)]
        if not all(isinstance(word, str) for word in four):
            raise ValueError(
                f"expected a ppattach item, or a dict with a word for each of {', '.join(FIELDS)}; "
                f"got {item!r:.80}"
            )
    ends = list(range(4, len(words) + 1, 4))
    return Columns(words, ends, tags=[""] * len(words), chunks=_CHUNKS * len(ends))
