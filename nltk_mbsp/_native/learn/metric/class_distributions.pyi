import numpy as np
from numpy.typing import NDArray

from nltk_mbsp.learn.array_types import Floats, Ids, Keys, Shares

class DistributionEncoder:
    fingerprints: NDArray[np.uint32]
    counts: NDArray[np.int64]
    example_row_ids: Ids
    rows: Ids
    starts: NDArray[np.int64]
    columns: Ids
    weights: Floats
    gain_ratio: float
    n_common: int
    def __init__(
        self,
        keys: Keys,
        labels: Ids,
        folds: Ids,
        prior: Shares,
        smoothing: float,
        min_count: int,
        common: int,
        own_weight: float,
    ) -> None: ...
