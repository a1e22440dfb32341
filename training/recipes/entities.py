"""Names from Universal NER's dev file and GUM, and from text that a teacher labelled."""

from dataclasses import replace
from functools import cache

from nltk_mbsp import MemoryBasedTagger
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.entities import EntityChunker
from training import teachers
from training.corpora.entities import gum_names, model_labelled, uner
from training.corpora.gold import rows
from training.corpora.jackknife import predicted
from training.lexicons.clusters import clusters
from training.lexicons.word_lists import inflection_classes

MODEL_LABELLED = ["ewt", "masc", "conll2000"]

# Clusters stand in for the default features' distant words, which would double the model's size.
FEATURES = (
    *("word[0]", "word.lower[0]", "word.lower[-1]", "word.lower[1]"),
    *(f"word.lower.suffix{size}[0]" for size in (2, 3, 4)),
    *("word.prefix3[0]", "word.prefix5[0]", "word.shape[0]"),
    *("tag[0]", "tag[-1]+tag[0]+tag[1]", "tag[-1]+word.shape[-1]", "tag[1]+word.shape[1]"),
    "word.shape[-1]+word.shape[0]+word.shape[1]",
    *("word.lower[-1]+word.shape[0]", "word.shape[0]+word.lower[1]"),
    *(f"kind[{offset}]+word.shape[{offset}]" for offset in (-1, 0, 1)),
    *(f"fine[{offset}]+word.shape[{offset}]" for offset in (-1, 0, 1, 2)),
    *(f"coarse[{offset}]+word.shape[{offset}]" for offset in (-2, -1, 0, 1, 2)),
    "kind[0]+listed[0]+tag[0]",
    "kind[-1]+kind[0]+kind[1]+tag[0]",
    *("fine[0]", "kind[0]", "tag[-2]+tag[-1]+tag[0]", "tag[0]+tag[1]+tag[2]"),
    *("coarse[-1]+kind[0]+tag[0]", "kind[0]+tag[0]+coarse[1]"),
    *("coarse[-2]+tag[-1]+tag[0]", "tag[0]+tag[1]+coarse[2]"),
    *("kind[-2]+kind[-1]+tag[-1]+tag[0]", "tag[0]+tag[1]+kind[1]+kind[2]"),
)


def build(model: str) -> EntityChunker:
    sentences = [s for part in [*training_parts(), tagged(uner("dev"))] for s in _rows(part)]
    learner = replace(EntityChunker.LEARNER, own_weight=0.3)
    return EntityChunker(sentences, features=FEATURES, learner=learner, word_classes=word_classes())


def training_parts() -> list[Columns]:
    labels = {name: model_labelled(name) for name in MODEL_LABELLED} | {"gum": gum_names()}
    return [replace(predicted(name), entities=some) for name, some in labels.items()]


def tagged(columns: Columns) -> Columns:
    result = replace(columns)
    MemoryBasedTagger().annotate_batch(result)
    return result


def _rows(columns: Columns) -> list[list[tuple[str, ...]]]:
    return rows(columns, "words", "tags", "entities")


@cache
def word_classes() -> dict[str, dict[str, str]]:
    """What the teacher takes each capitalised word for by itself, and clusters of its vectors."""
    words, vectors = teachers.word_vectors("names")
    names = [word for word in words if word[0].isupper()]
    labels = teachers.labels_of("names", [[name, "."] for name in names])
    # A word has one entry whatever its case. Its capitalised spelling comes last, and so wins.
    order = sorted(range(len(words)), key=lambda i: (words[i].istitle(), words[i].isupper()))
    classes = {"kind": {name: label[-3:] for name, (label, _) in zip(names, labels)}}
    for name, count in (("coarse", 100), ("fine", 700)):
        cluster = clusters(vectors, count)
        classes[name] = {words[i].lower(): str(cluster[i]) for i in order}
    # AGID's proper nouns, and whether each is also a common word.
    listed = {w: str(tags == "NNP") for w, tags in inflection_classes().items() if "NNP" in tags}
    return classes | {"listed": listed}
