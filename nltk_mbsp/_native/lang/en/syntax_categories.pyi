from collections.abc import Sequence

class CategorizedBatch:
    def __init__(
        self, words: list[str], tags: list[str], chunks: list[str], ends: Sequence[int]
    ) -> None: ...
