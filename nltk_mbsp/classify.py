"""The learners as an NLTK classifier.

>>> seen = [({"last": "a"}, "female"), ({"last": "k"}, "male")]
>>> MemoryBasedClassifier.train(seen).classify({"last": "a"})
'female'
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from nltk.classify.api import ClassifierI
from nltk.probability import DictionaryProbDist

from nltk_mbsp.learn import LearnedMetric, Learner
from nltk_mbsp.learn.array_types import Ids, Shares
from nltk_mbsp.learn.classifier import Classifier
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.provenance import numbered
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.stages.base import TrainableComponent
from nltk_mbsp.stages.feature_selection import most_informative
from nltk_mbsp.stages.featuresets import LAYOUT, Columns, FeatureSet, checked, literal
from nltk_mbsp.utils.parallel import batches, ordered_map
from nltk_mbsp.utils.text_input import StrPath

Labelled = Iterable[tuple[FeatureSet, Any]]

_BATCH = 256


class _Votes(DictionaryProbDist):
    """Its ``max`` is the learner's choice, where NLTK's would give a tie to the greatest label."""

    def __init__(self, shares: dict[Any, float], best: Any) -> None:
        super().__init__(shares, normalize=True)
        self._best = best

    def max(self) -> Any:
        return self._best


@dataclass(frozen=True)
class _Trained:
    """Labels are ``literal`` here."""

    classifier: Classifier
    columns: Columns
    informative: list[list[Any]]  # position, value, label, examples with both, and with the value

    def decide(self, featuresets: list[FeatureSet]) -> tuple[Ids, Shares]:
        return self.classifier.classify(self.columns.cases(self.columns.values(featuresets)))

    def taught(self, lessons: list[Any]) -> "_Trained":
        if not lessons:
            return self
        values = [value for row, _ in lessons for value in row]
        labels = [label for _, label in lessons]
        # No feature of a dict is its focus, so a correction applies only where all are equal.
        cases, feature_count = self.columns.cases(values), len(self.columns.names)
        classifier = self.classifier.taught(cases, labels, _shown(values), feature_count)
        return replace(self, classifier=classifier)

    def saved(self) -> Saved:
        parts = {"classifier": self.classifier.saved(), "columns": self.columns.saved()}
        return Saved({"informative": self.informative}).with_parts(**parts)


class MemoryBasedClassifier(TrainableComponent[_Trained], ClassifierI):
    """Labels a feature dict by the stored (dict, label) pairs that are most like it.

    A missing feature counts as ``None``. The ``max_features`` most informative names are used.
    Numbers fall into ``bins`` ranges, unless that is 0 or the learner measures them itself.
    """

    STAGE = "classifier"

    def __init__(
        self,
        train: Labelled | None = None,
        *,
        model: StrPath | None = None,
        learner: Learner | None = None,
        bins: int = 10,
        max_features: int = 2000,
        threads: int | None = None,
    ) -> None:
        self._check_arguments(train, model, threads, learner=learner)
        if train is None and model is None:
            raise ValueError("no classifier is bundled; give (dict, label) pairs or model=PATH")
        if not isinstance(bins, int) or bins < 0 or bins == 1:
            raise ValueError(f"bins must be 0, or 2 or more, got {bins!r}")
        self._objects: dict[str, Any] = {}
        trained = None
        if train is not None:
            featuresets, labels = self._split(train)
            learner = learner or LearnedMetric()
            columns = Columns.of(featuresets, labels, max_features, bins, learner)
            trained = _train(columns, featuresets, labels, learner, threads)
        super().__init__(trained, model, threads)

    @classmethod
    def train(cls, labeled_featuresets: Labelled, **settings: Any) -> "MemoryBasedClassifier":
        """NLTK's spelling of the constructor, which also serves as a ``classifier_builder``."""
        return cls(labeled_featuresets, **settings)

    @classmethod
    def _restore(cls, saved: Saved) -> _Trained:
        classifier = Classifier.restore(saved.part("classifier"), LAYOUT)
        columns = Columns.restore(saved.part("columns"))
        if classifier.templates.names != columns.templates.names:
            raise ValueError("its features do not fit its memory")
        return _Trained(classifier, columns, saved.value("informative", list))

    def save(self, path: StrPath, *, include_provenance: bool = False) -> None:
        for label in self._state.classifier.labels:
            if _parsed(label) == label:
                raise ValueError(
                    f"the label {label:.60} cannot be saved; use strings, numbers or tuples of "
                    "them, or pickle the classifier"
                )
        super().save(path, include_provenance=include_provenance)

    def labels(self) -> list[Any]:
        return [self._object(label) for label in self._state.classifier.labels]

    def classify(self, featureset: FeatureSet) -> Any:
        state = self._state
        return self._object(state.classifier.labels[state.decide([featureset])[0][0]])

    def classify_many(self, featuresets: Iterable[FeatureSet]) -> list[Any]:
        decided, labels = self._decide(featuresets), self.labels()
        return [labels[i] for i in chain.from_iterable(best.tolist() for best, _ in decided)]

    def prob_classify(self, featureset: FeatureSet) -> DictionaryProbDist:
        """Each label's share of the neighbours' votes."""
        return self.prob_classify_many([featureset])[0]

    def prob_classify_many(self, featuresets: Iterable[FeatureSet]) -> list[DictionaryProbDist]:
        decided, labels = self._decide(featuresets), self.labels()
        return [
            _Votes(dict(zip(labels, row)), labels[i])
            for best, shares in decided
            for i, row in zip(best.tolist(), shares.tolist())
        ]

    def most_informative_features(self, n: int = 100) -> list[tuple[Any, str]]:
        """Up to 1,000 (name, value) pairs, by how much each tells of the label. Values are text."""
        state = self._state
        return [(_parsed(state.columns.names[f]), value) for f, value, *_ in state.informative[:n]]

    def show_most_informative_features(self, n: int = 10) -> None:
        print("Most Informative Features")
        for (name, value), row in zip(self.most_informative_features(n), self._state.informative):
            label, with_label, total = row[2:]
            print(f"{name!s:>24} = {value:<14} {self._object(label)} in {with_label} of {total}")

    def explain(self, featureset: FeatureSet) -> Explanation:
        """A neighbour's ``sentence`` is its place in the training set."""
        state = self._state
        columns, names = state.columns, state.columns.templates.names
        found = state.classifier.explain(columns.cases(columns.values([featureset])), 0)
        name_of = {template: _parsed(name) for template, name in zip(names, columns.names)}
        return replace(
            found,
            label=self._object(found.label),
            votes={self._object(label): share for label, share in found.votes.items()},
            features=[replace(one, name=name_of[one.name]) for one in found.features],
            neighbours=[replace(one, label=self._object(one.label)) for one in found.neighbours],
        )

    def learn(self, labeled_featuresets: Labelled) -> None:
        """Teach this object: dicts with these values get these labels."""
        featuresets, labels = self._split(labeled_featuresets)
        values = self._state.columns.values
        self._teach([[values([one]), label] for one, label in zip(featuresets, labels)])

    def _decide(self, featuresets: Iterable[FeatureSet]) -> Iterator[tuple[Ids, Shares]]:
        return ordered_map(self._state.decide, batches(featuresets, _BATCH), self.threads)

    def _split(self, pairs: Labelled) -> tuple[list[FeatureSet], list[str]]:
        featuresets, labels = [], []
        texts = {label: text for text, label in self._objects.items()}
        for number, pair in enumerate(pairs):
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise ValueError(f"item {number}: expected a (dict, label) pair, got {pair!r:.80}")
            featuresets.append(checked(pair[0]))
            if pair[1] not in texts:
                self._objects[texts.setdefault(pair[1], literal(pair[1]))] = pair[1]
            labels.append(texts[pair[1]])
        return featuresets, labels

    def _object(self, label: str) -> Any:
        if label not in self._objects:
            self._objects[label] = _parsed(label)
        return self._objects[label]


def _train(
    columns: Columns,
    featuresets: list[FeatureSet],
    labels: list[str],
    learner: Learner,
    threads: int | None,
) -> _Trained:
    values = columns.values(featuresets)
    cases = columns.cases(values)
    ends = cases.rows[:, 1].tolist()
    classifier = Classifier.train(
        cases, labels, shown=_shown(values), ends=ends, learner=learner, threads=threads
    )
    names, ids = numbered(labels)
    informative = [
        [v.feature, cases.value(v.feature, v.example), names[v.label], v.with_label, v.total]
        for v in most_informative(cases, ids)
    ]
    return _Trained(classifier, columns, informative)


def _shown(values: list[str]) -> tuple[list[str], list[str]]:
    return values, [""] * len(values)


def _parsed(text: str) -> Any:
    """Undo ``literal``. What is no Python literal stays text."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text
