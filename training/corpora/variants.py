"""Copies of sentences with another noun of time or verb of motion.

From *left at night* and *went to town* the finder learns *left at dusk* and *crawled to town*.
Word classes as features would do that too, but they slow every parse.
"""

import random
from dataclasses import replace

from nltk.corpus import wordnet

from nltk_mbsp import schemes
from nltk_mbsp.text import Columns, Sentence
from training.corpora.links import sentences
from training.lexicons.senses import MOTION, TIMES, classes, lemma_of
from training.lexicons.word_lists import inflection_classes

_LONGEST = 16  # words
_COPIES = 9
_LEAST_COUNT = 3  # of a verb in WordNet's tagged texts


def variants(examples: list[Sentence]) -> list[Sentence]:
    rng, tags = random.Random(0), inflection_classes()
    times = sorted(word for word in TIMES if "NN" in tags.get(word, "") and word[-1] != "s")
    verbs = _verbs_of_motion()
    made = []
    for one in (sentence.columns() for sentence in examples if len(sentence) <= _LONGEST):
        if found := _slot(one, times, verbs):
            index, words = found
            for word in rng.choices(words, k=_COPIES):
                changed = [*one.words[:index], word, *one.words[index + 1 :]]
                made += sentences(replace(one, words=changed))
    return made


def _slot(
    one: Columns, times: list[str], verbs: dict[str, list[str]]
) -> tuple[int, list[str]] | None:
    """The first word that can be replaced, and the words that may stand there."""
    heads = {start: stop - 1 for start, stop, _ in schemes.spans(one.chunks)}
    for argument, verb, role in one.relations:
        if (role, one.chunks[argument]) == ("DIR", "B-PP") and one.tags[heads[verb]] in verbs:
            return heads[verb], verbs[one.tags[heads[verb]]]
        in_pnp = one.chunks[argument - 1 : argument + 1] == ["B-PP", "B-NP"]
        if role == "TMP" and in_pnp and one.words[heads[argument]] in times:
            return heads[argument], times
    return None


def _verbs_of_motion() -> dict[str, list[str]]:
    """The common ones, by tag."""
    found: dict[str, list[str]] = {}
    for word in (word for word, (_, verb) in classes().items() if verb == MOTION):
        senses = wordnet.lemmas(lemma_of(word, "VB"), "v")
        if sum(sense.count() for sense in senses) >= _LEAST_COUNT:
            for tag in inflection_classes()[word].split():
                if tag.startswith("VB"):
                    found.setdefault(tag.rstrip("?"), []).append(word)
    return found
