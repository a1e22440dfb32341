"""A trained model with its features and labels: the part that every stage shares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from nltk_mbsp import learn
from nltk_mbsp._native.learn.corrections import CorrectedMemory
from nltk_mbsp._native.learn.memory import Memory
from nltk_mbsp.learn.array_types import Ids, Keys, Shares
from nltk_mbsp.learn.base import Examples, Learner, Model, folds_of
from nltk_mbsp.learn.corrections import CorrectionBatch, CorrectionSet
from nltk_mbsp.learn.explanation import Explanation, Feature
from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.learn.feature_templates import Layout, Templates
from nltk_mbsp.learn.provenance import Sources, numbered
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.utils.locks import cached_property

# A correction of a rare focus holds in any context. One about a focus that training saw this often
# needs this share of the features on the context to be equal.
_COMMON = 10
_LIKE_CONTEXT = 0.58

# The columns of words and of tags by which ``explain`` shows an example.
Shown = tuple[Sequence[str], Sequence[str]]


@dataclass(frozen=True)
class Classifier:
    """It never changes: ``taught`` gives a new one. A case's focus is its first slot."""

    templates: Templates
    labels: list[str]
    model: Model
    sources: Sources
    common: Keys
    corrections: CorrectionSet = field(default_factory=CorrectionSet)

    @classmethod
    def train(
        cls,
        cases: Cases,
        labels: Sequence[str],
        *,
        shown: Shown,
        ends: Sequence[int],
        learner: Learner,
        threads: int | None = None,
        again: Callable[[], Keys] | None = None,
    ) -> "Classifier":
        """Learn a label for each case."""
        if not isinstance(learner, Learner):
            raise TypeError(f"learner must be an object such as LearnedMetric(), not {learner!r}")
        if not len(cases):
            raise ValueError("the training set is empty; give at least one labelled example")
        names, ids = numbered(labels)
        foci = cases.rows[:, 2]
        folds = folds_of(len(ends))[np.searchsorted(ends, foci, side="right")]
        examples = Examples(cases.keys, ids, names, folds, cases.values, again)
        model, stored = learner.fit(examples, threads)
        keys, counts = np.unique(cases.keys[:, 0], return_counts=True)
        sources = Sources.of(*shown, ends, foci[stored])
        return cls(cases.templates, names, model, sources, keys[counts >= _COMMON])

    def with_labels(self, labels: Sequence[str]) -> "Classifier":
        """The same, knowing these labels too."""
        # Labels that are there twice stay so, since MBT's two bases share tags.
        new = [label for label in dict.fromkeys(labels) if label not in self.labels]
        return replace(self, labels=self.labels + new)

    @cached_property
    def memory(self) -> Memory:
        """The memory to ask, unless the model ``needs_values``."""
        return self._with_lessons(self.model.memory)

    def memory_for(self, cases: Cases) -> Memory:
        return self._with_lessons(self._trained(cases)) if self.model.needs_values else self.memory

    def classify(self, cases: Cases) -> tuple[Ids, Shares]:
        """Each case's label, as a position in ``labels``, and every label's share of the vote."""
        best, shares = self.memory_for(cases).classify(cases.keys)
        unseen = len(self.labels) - shares.shape[1]
        return best, np.pad(shares, [(0, 0), (0, unseen)]) if unseen else shares

    def taught(
        self, cases: Cases, labels: Sequence[str], shown: Shown, min_overlap: int | None = None
    ) -> "Classifier":
        """Return a classifier that gives these cases these labels, and so also similar cases.

        ``min_overlap`` is the number of features that a similar case must share. By default it
        depends on how often the focus occurs in the training data.
        """
        if not len(cases):
            return self
        wider = self.with_labels(labels)
        ids = np.array([wider.labels.index(label) for label in labels], np.int32)
        on_context = [any(p.slot or p.offset for p in parts) for parts in self.templates.parts]
        like = max(1, len(on_context) - round((1 - _LIKE_CONTEXT) * sum(on_context)))
        needed = np.where(np.isin(cases.keys[:, 0], self.common), like, 1).astype(np.int32)
        (words, tags), foci = shown, cases.rows[:, 2].tolist()
        answers = self._trained(cases).classify(cases.keys)[0]
        answers[(needed == 1) & (answers != ids)] = -1
        if min_overlap is not None:
            needed[:] = min_overlap
        batch = CorrectionBatch(
            cases.keys, ids, answers, needed, [words[i] for i in foci], [tags[i] for i in foci]
        )
        return replace(wider, corrections=self.corrections.with_batch(batch))

    def explain(self, cases: Cases, index: int, classes: WordClasses | None = None) -> Explanation:
        case = cases.only(index)
        keys = case.keys[0]
        [best], [shares] = self.classify(case)
        matches, reason = self.model.neighbours(keys, case.values)
        neighbours = [
            self.sources.neighbour(m.example, self.labels[m.label], m.distance, m.vote)
            for m in matches
        ]
        prediction = self._trained(case).classify(case.keys)[0][0]
        if lesson := self.corrections.find_neighbour(keys, prediction, self.labels):
            neighbours = [lesson] + [replace(other, vote=0.0) for other in neighbours]
            reason = "a taught example"
        weights = self.model.feature_weights(keys)
        features = [
            Feature(name, self._format_value(case, f, classes), weights[f])
            for f, name in enumerate(self.templates.names)
        ]
        voted = sorted(np.flatnonzero(shares), key=lambda label: (label != best, -shares[label]))
        return Explanation(
            self.labels[best],
            {self.labels[label]: float(shares[label]) for label in voted},
            sorted(features, key=lambda feature: -feature.weight),
            neighbours,
            reason,
        )

    def _format_value(self, case: Cases, feature: int, classes: WordClasses | None) -> str:
        templates, columns = self.templates, self.templates.layout.columns
        values = templates.get_part_values(feature, case.table, case.rows[0].tolist(), case.history)
        for i, part in enumerate(templates.parts[feature]):
            if classes and part.column >= 0 and columns[part.column] in classes.names:
                words = self.sources.words_by_frequency
                values[i] = classes.format_value(columns[part.column], part.view, values[i], words)
        return " ".join(values)

    def saved(self) -> Saved:
        """Without the lessons: a stage keeps what it was taught, and teaches it again."""
        templates = self.templates
        header = {
            "features": templates.names,
            "direction": templates.direction,
            "labels": self.labels,
        }
        model, order = self.model.save_in_canonical_order()
        return Saved(header, {"common": self.common}).with_parts(
            model=model, sources=self.sources.saved(order)
        )

    @classmethod
    def restore(cls, saved: Saved, layout: Layout) -> "Classifier":
        templates = Templates(saved.strings("features"), layout, saved.value("direction", str))
        labels = saved.strings("labels")
        model = restore_model(saved.part("model"))
        if model.memory.n_features != len(templates.names) or model.memory.n_labels > len(labels):
            raise ValueError("its features or labels do not fit its memory")
        sources = Sources.restore(saved.part("sources"), model.n_stored)
        return cls(templates, labels, model, sources, saved.array("common", np.uint64))

    def _trained(self, cases: Cases) -> Memory:
        return self.model.memory_for(cases.values) if self.model.needs_values else self.model.memory

    def _with_lessons(self, memory: Memory) -> Memory:
        if not self.corrections.batches:
            return memory
        return CorrectedMemory(memory, self.corrections.index, len(self.labels))


def restore_model(saved: Saved) -> Model:
    name = saved.value("learner", str)
    if name not in learn.__all__ or name == "Learner":
        raise ValueError(f"its learner {name!r:.60} is unknown")
    learner: type[Learner] = getattr(learn, name)
    return learner.restore(saved)
