"""What common words mean, coarsely, so that an example also speaks for words like its own."""

from collections import Counter
from functools import cache

from nltk.corpus import wordnet

from nltk_mbsp import MemoryBasedLemmatizer
from training.lexicons.word_lists import inflection_classes

FOOD, MOTION = "noun.food", "verb.motion"

_TIMES = """noon midday midnight dawn daybreak dusk twilight sunrise sunset nightfall bedtime
    lunchtime o'clock a.m. p.m. am pm morning afternoon evening night today tonight tomorrow
    yesterday moment minute hour day weekday weekend week fortnight month season year decade
    century spring summer autumn winter christmas easter monday tuesday wednesday thursday friday
    saturday sunday january february march april may june july august september october november
    december"""
# The nouns that surely name a time. WordNet's class also has "history", and lacks "march".
TIMES = {word + ending for word in _TIMES.split() for ending in ("", "s")}

_lemmatizer = cache(MemoryBasedLemmatizer)


@cache
def senses() -> dict[str, str]:
    """Two letters for each word: its class as a noun and as a verb. A dash stands for none."""
    letters = {None: "-"}
    return {
        word: "".join(letters.setdefault(name, chr(ord("@") + len(letters))) for name in names)
        for word, names in classes().items()
    }


@cache
def classes() -> dict[str, tuple[str | None, str | None]]:
    """WordNet's lexicographer files, for the nouns and verbs that its tagged texts have."""
    found = {
        word: (_usual(lemma_of(word, "NN"), "n"), _usual(lemma_of(word, "VB"), "v"))
        for word in inflection_classes()
    }
    found |= {word: ("noun.time", found.get(word, (None, None))[1]) for word in sorted(TIMES)}
    return {word: names for word, names in found.items() if any(names)}


@cache
def lemma_of(word: str, tag: str) -> str | None:
    """The lemma of one of AGID's words as a noun (NN) or a verb (VB), if it can be that."""
    fitting = [t for t in inflection_classes()[word].split() if t.startswith(tag) and t != "NNP"]
    # The last tag is the most inflected: "fell" is read as a form of "fall".
    return _lemmatizer().lemmatize(word, fitting[-1]) if fitting else None


@cache
def _usual(lemma: str | None, kind: str) -> str | None:
    counts = Counter()
    for sense in wordnet.lemmas(lemma, kind) if lemma else ():
        counts[sense.synset().lexname()] += sense.count()
    usual = max(counts, key=counts.get, default=None)
    # WordNet puts the olive and the tuna first among plants and animals, and counts few foods.
    if FOOD in counts and usual in (FOOD, "noun.plant", "noun.animal"):
        return FOOD
    return usual if counts[usual] else None
