import numpy as np
from numpy.typing import NDArray

from nltk_mbsp.learn.array_types import Shares

class ValueStrings:
    n: int
    longest: int
    arrays: tuple[NDArray[np.uint8], NDArray[np.int64], Shares]
    def __init__(
        self, data: NDArray[np.uint8], starts: NDArray[np.int64], numbers: Shares
    ) -> None: ...
