"""From a tagged corpus to a vocabulary and the examples of the two bases."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp.learn.array_types import Ids
from nltk_mbsp.learn.base import Examples, Learner, folds_of
from nltk_mbsp.learn.classic.instances import owners
from nltk_mbsp.learn.provenance import Sources, numbered
from nltk_mbsp.timbl.mbt import feature_patterns, vocabulary
from nltk_mbsp.timbl.mbt.case_bases import Base, Bases
from nltk_mbsp.timbl.mbt.corpus import Corpus
from nltk_mbsp.timbl.mbt.engine import Engine
from nltk_mbsp.timbl.mbt.features import Features
from nltk_mbsp.timbl.mbt.vocabulary import TagCounts, Vocabulary


@dataclass(frozen=True)
class Recipe:
    known_pattern: str = feature_patterns.KNOWN_PATTERN
    unknown_pattern: str = feature_patterns.UNKNOWN_PATTERN
    threshold: float = vocabulary.THRESHOLD
    frequent_words: int = vocabulary.FREQUENT_WORDS
    rare_count: int = vocabulary.RARE_COUNT

    def __post_init__(self) -> None:
        feature_patterns.pattern_features(self.known_pattern)
        feature_patterns.pattern_features(self.unknown_pattern)
        if not 0 <= self.threshold <= 100:
            raise ValueError(f"the threshold is a percentage from 0 to 100, not {self.threshold}")
        for name in ("frequent_words", "rare_count"):
            if not isinstance(value := getattr(self, name), int) or value < 0:
                raise ValueError(f"{name} must be a whole number from 0 up, got {value!r}")


class Training:
    """The corpus's fields are its words, any extra columns, and its tags."""

    def __init__(self, recipe: Recipe, corpus: Corpus) -> None:
        if not corpus.fields:
            raise ValueError("the training set is empty; give at least one tagged word")
        corpus = corpus.map_fields(vocabulary.normalize_text, len(corpus.fields) - 1)
        words, *extras, tags = corpus.fields
        self._corpus = corpus
        self.counts = TagCounts.of(words, tags, np.bincount(corpus.ids).tolist())
        self.frequent = self.counts.frequent(recipe.frequent_words)
        self.rare = self.counts.rare(recipe.rare_count)
        if not self.rare:
            raise ValueError(
                f"no word occurs {recipe.rare_count} times or fewer, so nothing can teach the base "
                "for unknown words; raise -n (rare_count), or give 0 to use every word"
            )
        ambitags = self.counts.ambitags(recipe.threshold)
        self.vocabulary = Vocabulary(ambitags, frozenset(self.frequent), normalized=True)
        self.features = Features(recipe.known_pattern, recipe.unknown_pattern, len(extras))
        self._described = self.features.described(corpus, self.vocabulary)

    def examples(self, base: int) -> Examples:
        """Base 0 is for known words, and 1 for unknown ones."""
        corpus, (chosen, tokens) = self._corpus, self._taken(base)
        parts = [part for [part] in self.features.templates.parts[self.features.parts[base]]]
        tags = corpus.fields[-1]
        columns = [tags if part.column < 0 else self._described[part.column] for part in parts]
        sentences = owners(np.array([0, *corpus.ends], np.int32))
        keys = np.empty((len(tokens), len(parts)), np.uint64)
        for feature, part in enumerate(parts):
            # The keys of the distinct tokens, and last the one for beyond the sentence.
            distinct = hash_strings([*columns[feature], feature_patterns.BOUNDARY])
            keys[:, feature] = distinct[_beside(corpus.ids, sentences, part.offset)[tokens]]
        names, labels = numbered(list(compress(tags, chosen)))

        def values(feature: int) -> dict[int, str]:
            strings = [feature_patterns.BOUNDARY, *set(columns[feature])]
            return dict(zip(hash_strings(strings).tolist(), strings))

        labels = labels[chosen.cumsum() - 1][corpus.ids[tokens]]
        folds = folds_of(len(corpus.ends))[sentences[tokens]]
        return Examples(keys, labels, names, folds, values)

    def _taken(self, base: int) -> tuple[NDArray[np.bool_], Ids]:
        """Which distinct tokens are examples for a base, and their places in the corpus."""
        words = self._corpus.fields[0]
        taken = set(self.rare) if base else self.vocabulary.ambitags
        chosen = np.fromiter(map(taken.__contains__, words), bool, len(words))
        return chosen, np.flatnonzero(chosen[self._corpus.ids]).astype(np.int32)

    def engine(self, known: Learner, unknown: Learner, threads: int | None) -> Engine:
        corpus, bases, stored = self._corpus, [], []
        for base, learner in enumerate([known, unknown]):
            if not isinstance(learner, Learner):
                raise TypeError(f"a learner is an object such as IB1(), not {learner!r:.80}")
            examples = self.examples(base)
            model, kept = learner.fit(examples, threads)
            bases.append(Base(model, list(examples.label_names)))
            stored.append(self._taken(base)[1][kept])
        words, tags = corpus.column(corpus.fields[0]), corpus.column(corpus.fields[-1])
        sources = Sources.of(words, tags, corpus.ends, np.concatenate(stored))
        return Engine(self.vocabulary, self.features, Bases(*bases), sources=sources)


def _beside(ids: Ids, sentences: Ids, offset: int) -> Ids:
    """For each token, the one that is ``offset`` further on in its sentence, or -1."""
    inside = np.pad(sentences, abs(offset), constant_values=-1)[abs(offset) + offset :][: len(ids)]
    return np.where(inside == sentences, np.roll(ids, -offset), -1)
