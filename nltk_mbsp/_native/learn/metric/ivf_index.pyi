from numpy.typing import ArrayLike

from nltk_mbsp.learn.array_types import Vectors

class IvfIndex:
    n_labels: int
    def __init__(self, **parts: ArrayLike) -> None: ...
    def trace(self, query: Vectors) -> tuple[list[int], int, int]: ...
