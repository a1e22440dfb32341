"""Word clusters, for chunkers that users train."""

from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.stages.span_chunker import CLUSTER
from training.lexicons.clusters import word_clusters


def build(model: str) -> WordClasses:
    return WordClasses.of({CLUSTER: word_clusters(64, seed=1)}, ())
