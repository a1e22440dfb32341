"""The stage under the relation finder and the PP attacher: it classifies pairs of chunks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from nltk_mbsp._native.core.normalization import normalize_tags
from nltk_mbsp._native.stages.candidate_pairs import (
    COUNTS,
    PATHS,
    SYMBOL_BITS,
    TOKEN_SLOTS,
    CandidatePairs,
)
from nltk_mbsp._native.stages.phrase_sequence import SYMBOLS, PhraseSequence
from nltk_mbsp.learn import Learner
from nltk_mbsp.learn.array_types import Shares
from nltk_mbsp.learn.classifier import Classifier
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.learn.feature_templates import Layout, Templates
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.stages.base import LearnedStage
from nltk_mbsp.stages.span_chunker import tagged_table
from nltk_mbsp.text import Columns, Sentence, columns_of
from nltk_mbsp.utils.text_input import StrPath

NOTHING = "-"  # the label of a pair that is not linked
NO_CLASSES = WordClasses({})
_ALIKE = 0.87  # the share of its features that a pair must have in common with a lesson
# The keys of a saved correction, which are part of the model format, and the column of each.
_CORRECTION_FIELDS = {x: x for x in ("words", "ends", "tags", "chunks", "relations", "pnps")}

# A candidate's start, last chunk and stop, then its centre's start and stop.
PairSpans = tuple[int, int, int, int, int]


def pair_layout(centre: str, candidate: str) -> Layout:
    places, numbers = (
        tuple(name.format(centre=centre, candidate=candidate) for name in names)
        for names in (TOKEN_SLOTS, PATHS + COUNTS)
    )
    return Layout(("word", "tag"), places, numbers)


def phrases_of(columns: Columns) -> PhraseSequence:
    if columns.tags is None or columns.chunks is None:
        raise ValueError("the sentences need tags and chunks; run the tagger and chunker first")
    return PhraseSequence(columns.forms, normalize_tags(columns.tags), columns.chunks, columns.ends)


@dataclass(frozen=True)
class Trained:
    stage: type["PairStage"]
    classifier: Classifier
    classes: WordClasses

    def taught(self, lessons: list[Any]) -> "Trained":
        classifier = self.classifier
        # Most features of a pair describe its shape, which countless other pairs share.
        min_overlap = math.ceil(_ALIKE * len(classifier.templates.names))
        for fields in lessons:
            gold = Columns(**{_CORRECTION_FIELDS[key]: value for key, value in fields.items()})
            cases, labels = self.stage._examples(gold, classifier.templates, self.classes)
            classifier = classifier.taught(cases, labels, (gold.words, cases.table[1]), min_overlap)
        return replace(self, classifier=classifier)

    def saved(self) -> Saved:
        saved = self.classifier.saved()
        return saved.with_parts(classes=self.classes.saved()) if self.classes.names else saved


class PairStage(LearnedStage[Trained]):
    """A subclass names its pairs and features, and reads their labels from gold sentences."""

    requires = ("tags", "chunks")

    PAIRS: ClassVar[type[CandidatePairs]]
    LAYOUT: ClassVar[Layout]
    FEATURES: ClassVar[tuple[str, ...]]

    def __init__(
        self,
        train: Iterable[Any] | None = None,
        *,
        model: StrPath | None = None,
        features: Sequence[str] | None = None,
        learner: Learner | None = None,
        word_classes: Mapping[str, Mapping[str, str]] | None = None,
        threads: int | None = None,
    ) -> None:
        settings = {"features": features, "learner": learner, "word_classes": word_classes}
        self._check_arguments(train, model, threads, **settings)
        trained = None
        if train is not None:
            gold = self._gold(train)
            if not gold.words:
                raise ValueError("the training set is empty; give at least one sentence")
            usual_features, usual_learner, classes = self._defaults(gold)
            own = WordClasses.of(word_classes, self._layout(classes).columns + self.LAYOUT.numbers)
            classes |= own
            names = [*usual_features, *self._features_on(own)] if features is None else features
            templates = Templates(names, self._layout(classes))
            cases, labels = self._examples(gold, templates, classes)
            if set(labels) <= {NOTHING}:
                raise ValueError(
                    f"the training set has no {self.LAYOUT.places[0]} to learn from; "
                    "give sentences from from_treebank or read_conllu"
                )
            classifier = Classifier.train(
                cases,
                labels,
                shown=(gold.words, cases.table[1]),
                ends=gold.ends,
                learner=learner or usual_learner,
                threads=threads,
            )
            trained = Trained(type(self), classifier, classes)
        super().__init__(trained, model, threads)

    def learn(self, examples: Iterable[Any]) -> None:
        """Teach this object: these examples come out as given, and like contexts follow."""
        gold = self._gold(examples)
        if gold.words:
            items = _CORRECTION_FIELDS.items()
            self._teach([{key: list(getattr(gold, name) or ()) for key, name in items}])

    @classmethod
    def _restore(cls, saved: Saved) -> Trained:
        classes = (
            WordClasses.restore(saved.part("classes")) if "classes" in saved.header else NO_CLASSES
        )
        return Trained(cls, Classifier.restore(saved, cls._layout(classes)), classes)

    @classmethod
    def _layout(cls, classes: WordClasses) -> Layout:
        return replace(cls.LAYOUT, columns=cls.LAYOUT.columns + classes.names)

    @classmethod
    def _features_on(cls, classes: WordClasses) -> list[str]:
        heads = cls.LAYOUT.places[0], cls.LAYOUT.places[4]
        return [f"{name}[{place}]+kind+side" for name in classes.names for place in heads]

    @classmethod
    def _gold(cls, examples: Iterable[Any]) -> Columns:
        sentences = list(examples)
        for sentence in sentences:
            if not isinstance(sentence, Sentence):
                raise TypeError(
                    f"expected Sentences, got {sentence!r:.60}; "
                    "make them with from_treebank(trees) or read_conllu(path)"
                )
        return columns_of(sentences)

    @classmethod
    def _defaults(cls, gold: Columns) -> tuple[Sequence[str], Learner, WordClasses]:
        """The features, the learner and the word lists that suit this training set."""
        raise NotImplementedError

    @classmethod
    def _labels(cls, gold: Columns, pairs: list[PairSpans]) -> list[str | None]:
        """Each pair's label, or None where the gold sentence does not say."""
        raise NotImplementedError

    @classmethod
    def _cases(
        cls, columns: Columns, templates: Templates, classes: WordClasses
    ) -> tuple[Any, Cases]:
        pairs = cls.PAIRS(phrases_of(columns))
        table = tagged_table(columns.forms, columns.tags or [], classes)
        return pairs, Cases.at(templates, table, pairs.get_rows())

    @classmethod
    def _examples(
        cls, gold: Columns, templates: Templates, classes: WordClasses
    ) -> tuple[Cases, list[str]]:
        pairs, cases = cls._cases(gold, templates, classes)
        labels = cls._labels(gold, pairs.get_spans())
        known = [i for i, label in enumerate(labels) if label is not None]
        cases = replace(cases, rows=cases.rows[known], keys=cases.keys[known])
        return cases, [label for label in labels if label is not None]

    def _votes(self, columns: Columns) -> tuple[Any, Shares, list[str]]:
        """A batch's pairs, each one's votes, and the labels that those are for."""
        classifier = self._state.classifier
        pairs, cases = self._cases(columns, classifier.templates, self._state.classes)
        return pairs, classifier.classify(cases)[1], classifier.labels

    def _explain(self, columns: Columns, candidate: int, centre: int) -> Explanation:
        classifier = self._state.classifier
        pairs, cases = self._cases(columns, classifier.templates, self._state.classes)
        for index, (start, _, stop, centre_start, centre_stop) in enumerate(pairs.get_spans()):
            if start <= candidate < stop and centre_start <= centre < centre_stop:
                return self._readable(classifier.explain(cases, index, self._state.classes))
        raise ValueError(
            f"the words at {candidate} and {centre}, of {len(columns.words)}, are not a pair that "
            f"is weighed; give a word of a nearby {self.LAYOUT.places[0]}, then one of its "
            f"{self.LAYOUT.places[4]}"
        )

    def _readable(self, explanation: Explanation) -> Explanation:
        """The same, with paths spelled as chunk types instead of numbers."""
        paths = self.LAYOUT.numbers[: len(PATHS)]
        features = []
        for feature in explanation.features:
            parts, values = feature.name.replace(" ", "").split("+"), feature.value.split(" ")
            if len(parts) == len(values):  # unless a word has a space in it
                values = [_spelled(int(v)) if p in paths else v for p, v in zip(parts, values)]
            features.append(replace(feature, value=" ".join(values)))
        return replace(explanation, features=features)


def _spelled(path: int) -> str:
    shifts = reversed(range(0, path.bit_length(), SYMBOL_BITS))
    return f"[{' '.join(SYMBOLS[(path >> shift) % (1 << SYMBOL_BITS)] for shift in shifts)}]"
