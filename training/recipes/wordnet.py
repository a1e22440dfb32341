"""WordNet's classes and word clusters, for attachers that users train on quadruples."""

from nltk.corpus import wordnet

from nltk_mbsp.learn.word_classes import WordClasses
from training.lexicons.clusters import word_clusters
from training.lexicons.senses import classes, lemma_of
from training.lexicons.word_lists import inflection_classes

# Each column's WordNet tag, its Penn tags, and the depth of its finer class.
_COLUMNS = {"noun_class": ("n", "NN", 6), "verb_class": ("v", "VB", 1)}
_CLUSTERS = (50, 150, 150, 400, 400, 1000)


def build(model: str) -> WordClasses:
    """A class is two digits for the first sense's lexicographer file, and then a hypernym."""
    found = [word_clusters(count, seed) for seed, count in enumerate(_CLUSTERS)]
    cluster = {word: "".join(one[word] for one in found) for word in found[0]}
    lists, files = {"cluster": cluster}, {}
    for name, (kind, tag, depth) in _COLUMNS.items():
        lists[name] = {}
        for word in filter(lambda x: x in cluster or x in classes(), inflection_classes()):
            if lemma_of(word, tag) and (senses := wordnet.synsets(word, kind)):
                file = files.setdefault(senses[0].lexname(), len(files))
                path = min(senses[0].hypernym_paths())
                lists[name][word] = f"{file:02} {path[: depth + 1][-1].name()}"
    return WordClasses.of(lists, ())
