"""A whole MBT tagger, on the shared sequence labeller. It imports no NLTK, to start quickly."""

from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp.learn.classifier import Classifier
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.provenance import Sources
from nltk_mbsp.learn.sequence_labeller import SequenceLabeller
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.timbl.mbt.case_bases import Bases
from nltk_mbsp.timbl.mbt.corpus import Corpus, checked_token
from nltk_mbsp.timbl.mbt.feature_columns import KNOWN
from nltk_mbsp.timbl.mbt.features import SWITCH, WORD, Features
from nltk_mbsp.timbl.mbt.vocabulary import Vocabulary


class Tagging(NamedTuple):
    table: list[list[str]]
    tags: list[str]

    @property
    def marks(self) -> list[str]:
        """A slash for each known word, and two for each unknown one."""
        return self.table[SWITCH]


class Engine:
    def __init__(
        self,
        vocabulary: Vocabulary,
        features: Features,
        bases: Bases,
        *,
        beam: int = 1,
        sources: Sources | None = None,
    ) -> None:
        """Instance bases have no ``sources``: they do not say where an example came from."""
        for kind, pattern, ours, theirs in zip(
            ("known", "unknown"), features.patterns, features.parts, bases.parts
        ):
            if ours != theirs:
                raise ValueError(
                    f"the base for {kind} words has {theirs.stop - theirs.start} features, but "
                    f"the pattern {pattern!r} gives {ours.stop - ours.start}; use the pattern "
                    "that the base was made with"
                )
        self.vocabulary, self.features, self.bases, self.beam = vocabulary, features, bases, beam
        self._sources, blank = sources, np.zeros(bases.n_stored, np.int32)
        shown = sources or Sources([""], blank, blank, None)
        classifier = Classifier(features.templates, bases.labels, bases, shown, hash_strings([]))
        self._labeller = SequenceLabeller(classifier, beam=beam)

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(self._labeller.labels))

    def with_beam(self, beam: int) -> "Engine":
        """Without the lessons."""
        return Engine(self.vocabulary, self.features, self.bases, beam=beam, sources=self._sources)

    def tag(self, batch: Corpus) -> Tagging:
        """Its tokens start with a word and the extra fields. It must have at least one."""
        table = self._table(batch)
        return Tagging(table, self._labeller.label(table, batch.ends))

    def explain(self, sentence: Corpus, index: int) -> Explanation:
        table = self._table(sentence) if sentence.fields else [[]]
        found = self._labeller.explain(table, index)
        part = self.features.parts[table[SWITCH][index] != KNOWN]
        unseen = set(self.features.templates.names[part])
        # A name in both patterns comes first with its weight in the base that was asked.
        features = []
        for feature in found.features:
            if feature.name in unseen:
                unseen.remove(feature.name)
                features.append(feature)
        # A taught tag that both bases have stands twice, and the dict keeps the lesser share.
        votes = dict(found.votes)
        if self._labeller.classifier.corrections.batches and votes:
            votes[next(iter(votes))] += 1 - sum(votes.values())
        return replace(found, features=features, votes=votes)

    def taught(self, lessons: list[Any]) -> "Engine":
        """``lessons`` are sentences of (word, extra, ..., tag)."""
        width = self.features.n_extras + 2
        corpus = Corpus.of_sentences([[checked_token(t, width) for t in s] for s in lessons])
        if not corpus.fields:
            return self
        table, tags = self._table(corpus), corpus.column(corpus.fields[-1])
        # A lesson on a known word needs a like context; one on an unknown word holds anywhere.
        words = map(self.vocabulary.normalize, corpus.fields[0])
        known = hash_strings([word for word in words if word in self.vocabulary.ambitags])
        engine, labeller = copy(self), copy(self._labeller)
        labeller.classifier = replace(labeller.classifier, common=known)
        engine._labeller = labeller.taught(table, corpus.ends, tags, (table[WORD], tags))
        return engine

    def _table(self, batch: Corpus) -> list[list[str]]:
        return list(map(batch.column, self.features.described(batch, self.vocabulary)))

    def saved(self) -> Saved:
        vocabulary = self.vocabulary
        header = {
            "words": list(vocabulary.ambitags),
            "ambitags": list(vocabulary.ambitags.values()),
            "frequent": sorted(vocabulary.frequent),
            "bytewise": vocabulary.bytewise,
            "normalized": vocabulary.normalized,
            "byte_encoding": vocabulary.byte_encoding,
            "patterns": list(self.features.patterns),
            "beam": self.beam,
        }
        bases, order = self.bases.save_in_canonical_order()
        sources = {"sources": self._sources.saved(order)} if self._sources else {}
        return Saved(header).with_parts(bases=bases, **sources)

    @classmethod
    def restore(cls, saved: Saved) -> "Engine":
        vocabulary = Vocabulary(
            dict(zip(saved.strings("words"), saved.strings("ambitags"), strict=True)),
            frozenset(saved.strings("frequent")),
            saved.value("bytewise", bool),
            # Version 0.2.0 saved neither of these.
            "normalized" in saved.header and saved.value("normalized", bool),
            saved.value("byte_encoding", str) if "byte_encoding" in saved.header else "utf-8",
        )
        known, unknown = saved.strings("patterns")
        bases = Bases.restore(saved.part("bases"))
        features = Features(known, unknown, bases.extras_beside(known))
        sources = None
        if "sources" in saved.header:
            sources = Sources.restore(saved.part("sources"), bases.n_stored)
        return cls(vocabulary, features, bases, beam=saved.value("beam", int), sources=sources)
