"""The check that each stage was trained on the tag set of the tagger before it."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from nltk_mbsp.lang.en.tagsets import PENN_TAGS
from nltk_mbsp.stages.base import LearnedStage
from nltk_mbsp.tag import MemoryBasedTagger

# Unrelated tag sets share a few names by chance, such as CC or NN. Related ones, such as the Penn
# Treebank's and Brown's, share most of the smaller set.
_MIN_OVERLAP = 0.25
_WORDNET_TAGS = {"n", "v", "a", "r", "s"}
_SAMPLE_SIZE = 6


def check_tag_sets(tagger: object, stage: object) -> None:
    """Raise ValueError if ``stage`` was trained on a different tag set than ``tagger`` gives.

    Objects from other libraries do not list their tags, so they pass.
    """
    tagger = getattr(tagger, "stage", tagger)  # an adapter holds the user's object
    if not (isinstance(tagger, MemoryBasedTagger) and isinstance(stage, LearnedStage)):
        return
    given, expected = _select_word_tags(tagger.labels()), _get_training_tags(stage)
    if not given or not expected:
        return
    overlap = _compute_overlap(given, expected)
    # The lemmatizer treats an unknown tag as no tag, so one shared tag is enough for it.
    if overlap >= _MIN_OVERLAP or (overlap and stage.STAGE == "lemmatizer"):
        return
    # Small training sets can have disjoint subsets of one tag set.
    if given | expected <= PENN_TAGS:
        return
    raise ValueError(
        f"the tag sets do not match: the tagger gives {_format_tags(given - expected)}, but the "
        f"{stage.STAGE} stage was trained on {_format_tags(expected - given)}; use stages that "
        f"were trained on one tag set, such as a model directory, or omit the {stage.STAGE} stage"
    )


def _get_training_tags(stage: LearnedStage[Any]) -> set[str]:
    """Return the tags of a stage's stored examples, or none if its features ignore tags."""
    state = stage._state
    if stage.STAGE == "lemmatizer":
        tags = _select_word_tags(state.stored.columns)
        return set() if _select_word_tags(state.stored.tags) <= _WORDNET_TAGS else tags
    classifier = getattr(state, "labeller", state).classifier
    if not any("tag" in name for name in classifier.templates.names):
        return set()
    sources = classifier.sources
    return _select_word_tags(sources.strings[i] for i in np.flatnonzero(np.bincount(sources.tags)))


def _select_word_tags(tags: Iterable[str]) -> set[str]:
    """Drop punctuation tags, which most tag sets share."""
    return {tag for tag in tags if tag[:1].isalnum()}


def _compute_overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / min(len(first), len(second))


def _format_tags(tags: Collection[str]) -> str:
    sample = ", ".join(f"{tag!r:.30}" for tag in sorted(tags)[:_SAMPLE_SIZE])
    return sample + ", ..." * (len(tags) > _SAMPLE_SIZE)
