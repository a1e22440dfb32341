from numpy.typing import ArrayLike

from nltk_mbsp._native.learn.metric.vectorizer import Vectorizer
from nltk_mbsp.learn.array_types import Ids, Keys, Vectors

class RowSumVectorizer(Vectorizer):
    def __init__(
        self,
        *,
        value_counts: ArrayLike,
        fingerprints: ArrayLike,
        rows: ArrayLike,
        table: ArrayLike,
        multipliers: ArrayLike,
        origin: ArrayLike,
    ) -> None: ...
    def locate_case(self, keys: Keys) -> tuple[Vectors, Ids]: ...
