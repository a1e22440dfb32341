"""Anchors from the treebanks, and the quadruples of ``ppattach`` for the words of news text."""

import nltk

from nltk_mbsp.pair_features import ANCHORS
from nltk_mbsp.pp_attach import PPAttacher
from training.corpora.links import linked, sentences
from training.corpora.meals import meals
from training.lexicons.senses import senses

# Each corpus, and the step between the sentences taken from it.
CORPORA = {"english": {"ewt": 1, "gum": 1, "masc": 1, "craft": 4}}
_ON_SENSES = (
    "sense.char1[noun]",
    "sense[anchor]",
    "sense.char1[last_noun]+sense.char1[noun]",
    "sense.char2[last_verb]+sense.char1[noun]",
)
FEATURES = (*ANCHORS, *(f"word.lower[noun_cue]+{parts}+is_verb" for parts in _ON_SENSES))


def build(model: str) -> PPAttacher:
    examples = []
    for name, step in CORPORA[model].items():
        examples += sentences(linked(name, model=model), step)
    examples += sentences(meals()) + quadruples()
    return PPAttacher(examples, features=FEATURES, word_classes={"sense": senses()})


def quadruples() -> list:
    """The training set, less every item whose four words share a sentence of NLTK's treebank
    sample, on which users score."""
    sentences_with: dict[str, set[int]] = {}
    for number, sentence in enumerate(nltk.corpus.treebank.sents()):
        for word in sentence:
            sentences_with.setdefault(word, set()).add(number)
    return [
        x
        for x in nltk.corpus.ppattach.attachments("training")
        if not set.intersection(
            *(sentences_with.get(word, set()) for word in (x.verb, x.noun1, x.prep, x.noun2))
        )
    ]
