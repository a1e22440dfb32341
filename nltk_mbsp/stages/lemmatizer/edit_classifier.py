"""Lemmas for new words: the edit of the stored words that end most like them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nltk_mbsp._native.stages.lemma_edits import apply_edits
from nltk_mbsp.learn import Learner
from nltk_mbsp.learn.array_types import Ids
from nltk_mbsp.learn.classifier import Classifier
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.learn.feature_templates import Layout, Templates
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.stages.lemmatizer.edit_scripts import UNCHANGED, Edit, restore_edits
from nltk_mbsp.stages.lemmatizer.lemma_counts import NO_TAG, Evidence
from nltk_mbsp.stages.lemmatizer.lexicon import StoredWords
from nltk_mbsp.utils.locks import cached_property

LAYOUT = Layout(("word", "tag"))

_FAIR_SHARE = 0.02  # of the vote, for an edit to be tried
_MOST_EDITS = 300
_MOST_WORDS = 8_000  # for each tag, which bounds the model's size
# A tag does not inflect if, of at least so many words, this share are their own lemma.
_ENOUGH, _NEARLY_ALL = 3, 0.97


def uninflected_tags(evidence: Evidence) -> set[str]:
    return {
        tag
        for tag, edits in evidence.edits.items()
        if tag != NO_TAG
        and list(edits.values()).count(UNCHANGED) >= max(_ENOUGH, _NEARLY_ALL * len(edits))
    }


@dataclass(frozen=True)
class Analogy:
    classifier: Classifier
    edits: list[Edit]
    cased_tags: list[str]

    @classmethod
    def train(
        cls, evidence: Evidence, features: Sequence[str], learner: Learner, threads: int | None
    ) -> "Analogy":
        """Each word counts once, since new words behave like rare ones."""
        templates, skipped = Templates(features, LAYOUT), uninflected_tags(evidence)
        examples = sorted(
            (form, tag, edit)
            for tag, edits in evidence.edits.items()
            if tag not in skipped
            for form, edit in list(edits.items())[:: len(edits) // _MOST_WORDS + 1]
        )
        usual = dict(Counter(edit for _, _, edit in examples).most_common(_MOST_EDITS))
        examples = [example for example in examples if example[2] in usual]
        forms, tags = [e[0] for e in examples], [e[1] for e in examples]
        classifier = Classifier.train(
            _cases(templates, forms, tags),
            [str(edit) for _, _, edit in examples],
            shown=(forms, tags),
            ends=range(1, len(forms) + 1),
            learner=learner,
            threads=threads,
        )
        cased = [tag for tag in evidence.edits if evidence.tag_keeps_case(tag)]
        return cls(classifier, list(dict.fromkeys([UNCHANGED, *usual])), cased)

    @cached_property
    def _cells(self) -> Ids:
        """Each label's edit, as native/edits.pyx numbers it."""
        numbers = {str(edit): number for number, edit in enumerate(self.edits)}
        return np.array([2 * numbers.get(label, 0) for label in self.classifier.labels], np.int32)

    def lemmas(
        self, words: list[str], forms: list[str], tags: list[str], stored: StoredWords
    ) -> list[str]:
        """Of the likely edits that fit, the first that gives a stored word, or else the first."""
        owners, cells = self._likely(forms, tags)
        tried = [words[i] for i in owners], [forms[i] for i in owners]
        found, _ = apply_edits(*tried, np.array(cells, np.int32), self.edits)
        known = stored.knows([lemma or "" for lemma in found])
        fitting: dict[int, str] = {}
        confirmed: dict[int, str] = {}
        for i, cell, lemma, is_known in zip(owners, cells, found, known):
            if lemma is not None:
                (confirmed if is_known and cell > 1 else fitting).setdefault(i, lemma)
        return [confirmed.get(i) or fitting[i] for i in range(len(words))]

    def _likely(self, forms: list[str], tags: list[str]) -> tuple[list[int], list[int]]:
        """Words' places and the edits to try, best first. Last is no change, which always fits."""
        best, shares = self.classifier.classify(_cases(self.classifier.templates, forms, tags))
        winners = self._cells[best]
        # A word that is likeliest unchanged stays so: "Rhodes" is no plural, whatever it contains.
        places, labels = ((shares >= _FAIR_SHARE) & (winners > 0)[:, None]).nonzero()
        order = np.argsort(-shares[places, labels], kind="stable")
        others = self._cells[labels[order]]
        everyone = list(range(len(forms)))
        owners = everyone + places[order][others > 0].tolist() + everyone
        cells = winners.tolist() + others[others > 0].tolist() + [0] * len(forms)
        return owners, [cell + (tags[i] in self.cased_tags) for i, cell in zip(owners, cells)]

    def explain(self, form: str, tag: str) -> Explanation:
        return self.classifier.explain(_cases(self.classifier.templates, [form], [tag]), 0)

    def saved(self) -> Saved:
        header = {"edits": [p for edit in self.edits for p in edit], "cased_tags": self.cased_tags}
        return Saved(header).with_parts(classifier=self.classifier.saved())

    @classmethod
    def restore(cls, saved: Saved) -> "Analogy":
        classifier = Classifier.restore(saved.part("classifier"), LAYOUT)
        return cls(classifier, restore_edits(saved), saved.strings("cased_tags"))


def _cases(templates: Templates, forms: list[str], tags: list[str]) -> Cases:
    """Each word is a sentence of its own."""
    rows = np.arange(len(forms), dtype=np.int32)[:, None] + np.array([0, 1, 0], np.int32)
    return Cases.at(templates, [forms, tags], rows)
