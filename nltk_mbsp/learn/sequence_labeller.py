"""The sequence labeller under the tagger and the chunkers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp._native.learn.sequence_decoder import SequenceDecoder
from nltk_mbsp.learn.base import Learner
from nltk_mbsp.learn.classifier import Classifier, Shown
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.learn.feature_templates import Layout, Table, Templates
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.utils.parallel import spans_of

BATCH_SENTENCES = 128
MOST_PATHS = 1000
MOST_CONSTRAINED_LABELS = 2000  # the table of legal steps has a cell for each pair
_LEGAL_PATHS = 4  # the beam that stands in for Viterbi when features read earlier labels

# Whether the second label may follow the first. None is the edge of the sentence.
MayFollow = Callable[[str | None, str | None], bool]
Sentence = tuple[tuple[str, ...], ...]
SentenceSample = tuple[int, str, str]


class SequenceLabeller:
    """Gives each token of a batch a label. It never changes: ``taught`` gives a new one.

    With ``may_follow``, every sentence gets a legal path. ``beam`` paths are kept when features
    read earlier labels; otherwise the search is exact.
    """

    def __init__(
        self,
        classifier: Classifier,
        *,
        beam: int | None = None,
        may_follow: MayFollow | None = None,
        sentences: dict[Sentence, list[int]] | None = None,
        sentence_samples: frozenset[SentenceSample] = frozenset(),
    ) -> None:
        templates = classifier.templates
        if beam is None:
            beam = _LEGAL_PATHS if may_follow else 1
        if not 1 <= beam <= MOST_PATHS:
            raise ValueError(f"the beam must be from 1 to {MOST_PATHS}, got {beam}")
        if may_follow and len(classifier.labels) > MOST_CONSTRAINED_LABELS:
            raise ValueError(
                f"{len(classifier.labels):,} chunk labels are over the limit of "
                f"{MOST_CONSTRAINED_LABELS:,}"
            )
        self.classifier, self.beam, self.reach = classifier, beam, templates.reach
        self.labels, self._may_follow = classifier.labels, may_follow
        # Two tokens of a taught sentence can have equal features, so it is also kept whole.
        self._sentences = sentences or {}
        self._sentence_samples = sentence_samples
        states = [*self.labels, None]
        legal = may_follow and np.array([[may_follow(a, b) for b in states] for a in states], bool)
        backward = templates.direction == "backward"
        self._decoder = SequenceDecoder(
            templates.native, hash_strings(self.labels), legal, beam, backward
        )

    @classmethod
    def train(
        cls,
        templates: Templates,
        table: Table,
        ends: Sequence[int],
        labels: Sequence[str],
        *,
        shown: Shown,
        learner: Learner,
        threads: int | None,
        may_follow: MayFollow | None = None,
        always: Sequence[str] = (),
        again: Callable[[], Table] | None = None,
    ) -> "SequenceLabeller":
        """``always`` are labels to know even if no token has them.

        ``again`` makes the table that the same sentences will have as new text, if it differs.
        """
        cases = Cases.of_tokens(templates, table, ends, labels)
        classifier = Classifier.train(
            cases,
            labels,
            shown=shown,
            ends=ends,
            learner=learner,
            threads=threads,
            again=again and (lambda: Cases.of_tokens(templates, again(), ends, labels).keys),
        )
        return cls(classifier.with_labels(always), may_follow=may_follow)

    @classmethod
    def restore(
        cls, saved: Saved, layout: Layout, may_follow: MayFollow | None = None
    ) -> "SequenceLabeller":
        classifier = Classifier.restore(saved, layout)
        return cls(classifier, beam=saved.value("beam", int), may_follow=may_follow)

    def saved(self) -> Saved:
        saved = self.classifier.saved()
        return Saved(saved.header | {"beam": self.beam}, saved.arrays)

    def label(self, table: Table, ends: Sequence[int], names: list[str] | None = None) -> list[str]:
        """Each token's label, or the item of ``names`` at that label's place in ``labels``."""
        classifier, names = self.classifier, names or self.labels
        memory = classifier.memory
        if classifier.model.needs_values:
            memory = classifier.memory_for(self._cases(table, ends, [""] * len(table[0])))
        labels = self._decoder.decode(memory, table, ends, names)
        if self._sentences:
            for start, stop in spans_of(ends):
                if label_ids := self._find_corrected_labels(table, start, stop):
                    labels[start:stop] = map(names.__getitem__, label_ids)
        return labels

    def was_taught(self, table: Table, start: int, stop: int) -> bool:
        return self._find_corrected_labels(table, start, stop) is not None

    def _find_corrected_labels(self, table: Table, start: int, stop: int) -> list[int] | None:
        if start == stop or _sample_sentence(table, start, stop) not in self._sentence_samples:
            return None
        return self._sentences.get(_sentence(table, start, stop))

    def confidences(self, table: Table, ends: Sequence[int]) -> tuple[list[str], list[float]]:
        """Each token's label, and that label's share of the token's votes."""
        labels = self.label(table, ends)
        shares = self.classifier.classify(self._cases(table, ends, labels))[1]
        column = {label: position for position, label in enumerate(self.labels)}
        return labels, shares[np.arange(len(labels)), [column[x] for x in labels]].tolist()

    def explain(self, table: Table, index: int, classes: WordClasses | None = None) -> Explanation:
        """The decision on one token of one sentence."""
        length = len(table[0])
        if not -length <= index < length:
            raise IndexError(f"there is no token {index} in a sentence of {length}")
        labels = self.label(table, [length])
        found = self.classifier.explain(
            self._cases(table, [length], labels), index % length, classes
        )
        if labels[index] == found.label:
            return found
        whole = self.was_taught(table, 0, length)
        reason = "a taught sentence" if whole else f"the best path, over {found.reason}"
        return replace(found, label=labels[index], reason=reason)

    def taught(
        self, table: Table, ends: Sequence[int], labels: Sequence[str], shown: Shown
    ) -> "SequenceLabeller":
        classifier = self.classifier.taught(self._cases(table, ends, labels), labels, shown)
        label_ids = {label: classifier.labels.index(label) for label in set(labels)}
        bounds = [(start, stop) for start, stop in spans_of(ends) if start < stop]
        sentences = {
            _sentence(table, start, stop): [label_ids[label] for label in labels[start:stop]]
            for start, stop in bounds
        }
        samples = {_sample_sentence(table, start, stop) for start, stop in bounds}
        return SequenceLabeller(
            classifier,
            beam=self.beam,
            may_follow=self._may_follow,
            sentences=self._sentences | sentences,
            sentence_samples=self._sentence_samples | samples,
        )

    def _cases(self, table: Table, ends: Sequence[int], labels: Sequence[str]) -> Cases:
        return Cases.of_tokens(self.classifier.templates, table, ends, labels)


def _sample_sentence(table: Table, start: int, stop: int) -> SentenceSample:
    """Return a cheap key that rules out most sentences before their full key is built."""
    return stop - start, table[0][start], table[0][(start + stop) // 2]


def _sentence(table: Table, start: int, stop: int) -> Sentence:
    return tuple(tuple(column[start:stop]) for column in table)
