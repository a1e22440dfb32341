from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.learn.feature_extractor import FeatureExtractor
from nltk_mbsp._native.learn.memory import Memory
from nltk_mbsp.learn.array_types import Keys

class SequenceDecoder:
    def __init__(
        self,
        features: FeatureExtractor,
        label_keys: Keys,
        legal: NDArray[np.bool_] | None,
        beam: int,
        backward: bool,
    ) -> None: ...
    def decode(
        self,
        memory: Memory,
        columns: Sequence[Sequence[str]],
        ends: Sequence[int],
        names: list[str],
    ) -> list[str]: ...
