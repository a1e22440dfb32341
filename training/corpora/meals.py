"""Sentences about food and *with*, which turn on the kind of noun, and which treebanks lack.

Another food goes with the dish, and a utensil or a companion with the verb.
"""

import random

from nltk.corpus import wordnet

from nltk_mbsp.text import Columns
from training.lexicons.senses import FOOD, classes, lemma_of
from training.lexicons.word_lists import inflection_classes

_SUBJECTS = ("I", "We", "They", "You")
_VERBS = {
    "VBP": ["eat", "like", "order", "want", "cook", "cut", "try", "make"],
    "VBD": ["ate", "had", "ordered", "bought", "cooked", "tried", "made", "drank"],
}
_OTHERS = ("cutlery.n.02", "kitchen_utensil.n.01", "friend.n.01", "relative.n.01")
_COUNT = 150  # of each anchor


def meals() -> Columns:
    rng = random.Random(0)
    foods = [word for word, (noun, _) in classes().items() if noun == FOOD]
    others = [_nouns_under(name) for name in _OTHERS]
    made = Columns(tags=[], chunks=[], relations=[], pnps=[], anchored=True)
    for number in range(2 * _COUNT):
        tense, on_dish = rng.choice(list(_VERBS)), number % 2
        dish = _phrase(rng.choice(foods), rng.choice([None, None, "a", "the"]))
        if on_dish:
            noun = _phrase(rng.choice(foods), None)
        else:
            noun = _phrase(rng.choice(rng.choice(others)), rng.choice([None, "a", "my"]))
        tokens = [
            (rng.choice(_SUBJECTS), "PRP", "B-NP"),
            (rng.choice(_VERBS[tense]), tense, "B-VP"),
        ]
        tokens += [*dish, ("with", "IN", "B-PP"), *noun, (".", ".", "O")]
        start = len(made.words)
        for column, values in zip((made.words, made.tags, made.chunks), zip(*tokens)):
            column += values
        made.ends.append(len(made.words))
        made.relations += [(start, start + 1, "SBJ"), (start + 2, start + 1, "OBJ")]
        made.pnps.append((start + 2 + len(dish), len(made.words) - 1, start + 1 + on_dish))
    return made


def _nouns_under(name: str) -> list[str]:
    """The words whose first sense is of this kind."""
    kinds = set(wordnet.synset(name).closure(lambda synset: synset.hyponyms()))
    names = {x for kind in kinds for x in kind.lemma_names() if wordnet.synsets(x)[0] in kinds}
    return [word for word in inflection_classes() if lemma_of(word, "NN") in names]


def _phrase(noun: str, determiner: str | None) -> list[tuple[str, str, str]]:
    tag = "NN" if lemma_of(noun, "NN") == noun else "NNS"
    if determiner is None or (determiner, tag) == ("a", "NNS"):
        return [(noun, tag, "B-NP")]
    return [(determiner, "PRP$" if determiner == "my" else "DT", "B-NP"), (noun, tag, "I-NP")]
