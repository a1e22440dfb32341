"""Lemmatization, after MBLEM: stored words are looked up, and new ones go by analogy.

>>> MemoryBasedLemmatizer().lemmatize_sents([[("Mice", "NNS"), ("blorfed", "VBD")]])
[['mouse', 'blorf']]
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from nltk.stem.api import StemmerI

from nltk_mbsp._native.core.normalization import normalize_words
from nltk_mbsp._native.core.sentence_batches import flatten_tagged, flatten_words
from nltk_mbsp._native.stages.lemma_edits import split_by_sentence
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.learn import LearnedMetric, Learner
from nltk_mbsp.learn.explanation import Explanation, Feature, Neighbour
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.stages.base import LearnedStage
from nltk_mbsp.stages.lemmatizer.edit_classifier import Analogy, uninflected_tags
from nltk_mbsp.stages.lemmatizer.edit_scripts import Edit
from nltk_mbsp.stages.lemmatizer.lemma_counts import Evidence, Triple, checked
from nltk_mbsp.stages.lemmatizer.lexicon import StoredWords
from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.parallel import batches
from nltk_mbsp.utils.text_input import StrPath

_BATCH = 1024  # sentences; few words are new, and each call of the learner has its cost
# Analogy would take the end of a URL or an e-mail address for an inflection.
_ADDRESS = re.compile(r"[a-z]+://|www\.|[^@]+@[^@.]+\.", re.IGNORECASE)

FEATURES = (
    *(f"tag[0]+word.lower.suffix{size}[0]" for size in range(1, 6)),
    *(f"word.lower.suffix{size}[0]" for size in range(3, 5)),
    "tag[0]+word.lower.prefix2[0]",
)


@dataclass(frozen=True)
class _Trained:
    stored: StoredWords
    analogy: Analogy
    lessons: tuple[Triple, ...] = ()

    @cached_property
    def learned(self) -> StoredWords | None:
        """The lexicon of the corrections, built on first use so that ``learn`` is cheap."""
        if not self.lessons:
            return None
        newest = {(form, tag): (form, tag, lemma) for form, tag, lemma in self.lessons}
        evidence = Evidence.of(list(newest.values())[::-1])
        # Without a column of its own, another tag would count as no tag, and get the lesson.
        for tag in self.stored.tags:
            evidence.edits.setdefault(tag, {})
            evidence.keeps_case.setdefault(tag, {})
        return StoredWords.of(evidence)

    def lemmas(self, words: list[str], forms: list[str], tags: Sequence[str | None]) -> list[str]:
        lemmas, new = self.stored.lemmas(words, forms, tags)
        if new:
            known_tags = [self.stored.known_tag(tags[i]) for i in new]
            some_words, some_forms = [words[i] for i in new], [forms[i] for i in new]
            guesses = self.analogy.lemmas(some_words, some_forms, known_tags, self.stored)
            stored = self.stored.find_other_class_words(some_words, some_forms, known_tags, guesses)
            for j, (i, guess) in enumerate(zip(new, guesses)):
                lemmas[i] = words[i] if _ADDRESS.match(words[i]) else stored.get(j, guess)
        if self.learned:
            taught = self.learned.lemmas(words, forms, tags)[0]
            return [lesson or lemma for lesson, lemma in zip(taught, lemmas)]
        return lemmas

    def taught(self, lessons: list[Any]) -> "_Trained":
        return replace(self, lessons=self.lessons + tuple(checked(lessons)))

    def saved(self) -> Saved:
        return Saved({}).with_parts(stored=self.stored.saved(), analogy=self.analogy.saved())


class MemoryBasedLemmatizer(LearnedStage[_Trained], StemmerI):
    """Gives dictionary forms: by the bundled English model, or by (form, tag, lemma) triples.

    A tag that training did not see counts as no tag. ``features`` and ``learner`` serve new words.
    """

    STAGE = "lemmatizer"
    assigns = ("lemmas",)

    def __init__(
        self,
        train: Iterable[tuple[str, str | None, str]] | None = None,
        *,
        model: StrPath | None = None,
        features: Sequence[str] | None = None,
        learner: Learner | None = None,
        threads: int | None = None,
    ) -> None:
        self._check_arguments(train, model, threads, features=features, learner=learner)
        trained = None
        if train is not None:
            evidence = Evidence.of(checked(train))
            names = FEATURES if features is None else features
            analogy = Analogy.train(evidence, names, learner or LearnedMetric(), threads)
            trained = _Trained(StoredWords.of(evidence, uninflected_tags(evidence)), analogy)
        super().__init__(trained, model, threads)

    @classmethod
    def _restore(cls, saved: Saved) -> _Trained:
        return _Trained(StoredWords(saved.part("stored")), Analogy.restore(saved.part("analogy")))

    def stem(self, token: str) -> str:
        return self.lemmatize(token)

    def lemmatize(self, word: str, pos: str | None = None) -> str:
        """``pos`` is a Penn tag or a WordNet tag. With none, the word's usual reading wins."""
        return self._state.lemmas([word], normalize_words([word], [1]), [pos])[0]

    def lemmatize_sents(
        self, tagged: Iterable[Iterable[tuple[str, str | None]]]
    ) -> list[list[str]]:
        """The lemmas of each sentence of (word, tag) pairs."""
        return list(chain.from_iterable(map(self._batch, batches(tagged, _BATCH))))

    def annotate_batch(self, columns: Columns) -> None:
        """Assign ``lemmas``, using the tags if the batch has them."""
        tags = columns.tags or [""] * len(columns.words)
        columns.lemmas = self._state.lemmas(columns.words, columns.forms, tags)

    def explain(self, tokens: Iterable[str | tuple[str, str | None]], index: int) -> Explanation:
        """Why a word, or a (word, tag) pair, gets its lemma. The label is the edit."""
        token: Any = flatten_words([tokens])[0][index]
        word, tag = (token, None) if isinstance(token, str) else token
        state, forms = self._state, normalize_words([word], [1])
        label = str(Edit.between(forms[0].lower(), self.lemmatize(forms[0], tag).lower()))
        known = state.stored.known_tag(tag)
        if state.learned and not state.learned.lemmas([word], forms, [tag])[1]:
            reason = "a taught example"
        elif state.stored.lemmas([word], forms, [tag])[1]:
            if _ADDRESS.match(word):
                return Explanation(label, {label: 1.0}, [], [], "the rule for addresses")
            guesses = state.analogy.lemmas([word], forms, [known], state.stored)
            if state.stored.find_other_class_words([word], forms, [known], guesses):
                return Explanation(label, {label: 1.0}, [], [], "a stored word of another class")
            return replace(state.analogy.explain(forms[0], known), label=label)
        elif state.stored.lemmas([word], forms, [None])[1]:
            reason = "a tag that does not inflect"
            return Explanation(label, {label: 1.0}, [Feature("tag[0]", known, 1.0)], [], reason)
        else:
            reason = "a stored word"
        feature = Feature("word.lower[0]+tag[0]", f"{forms[0].lower()} {known}", 1.0)
        itself = Neighbour(forms[0].lower(), known, label, 0.0, 1.0)
        return Explanation(label, {label: 1.0}, [feature], [itself], reason)

    def learn(self, triples: Iterable[tuple[str, str | None, str]]) -> None:
        """Teach this object: these words get these lemmas, with these tags or with none."""
        self._teach(checked(triples))

    def _batch(self, tagged: Iterable[Iterable[Any]]) -> list[list[str]]:
        _, words, tags, ends = flatten_tagged(tagged)
        return split_by_sentence(
            self._state.lemmas(words, normalize_words(words, ends), tags), ends
        )
