from numpy.typing import ArrayLike

from nltk_mbsp._native.learn.memory import Memory
from nltk_mbsp._native.learn.metric.ivf_index import IvfIndex
from nltk_mbsp._native.learn.metric.vectorizer import Vectorizer

class VectorMemory(Memory):
    def __init__(
        self,
        index: IvfIndex,
        vectorizer: Vectorizer,
        unambiguous_keys: ArrayLike = (),
        unambiguous_labels: ArrayLike = (),
    ) -> None: ...
