from collections.abc import Sequence

from nltk_mbsp.learn.array_types import Ids, Keys

NUMBER_VIEW: int
LABEL_VIEW: int

class FeatureExtractor:
    n_features: int
    n_slots: int
    def __init__(
        self,
        views: list[list[tuple[int, int, int]]],
        parts: list[tuple[int, int, int, int]],
        n_features: int,
        n_slots: int,
        boundary: int,
    ) -> None: ...
    def extract_cases(self, columns: Sequence[Sequence[str]], cases: Ids) -> Keys: ...
    def extract_tokens(
        self, columns: Sequence[Sequence[str]], ends: Sequence[int], labels: Keys
    ) -> Keys: ...
