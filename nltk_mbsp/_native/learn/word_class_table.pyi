from collections.abc import Sequence

from nltk_mbsp.learn.array_types import Ids, Keys

class WordClassTable:
    def __init__(self, keys: Keys, entries: Ids, values: list[str], lower: bool) -> None: ...
    def look_up(self, words: Sequence[str], defaults: list[str] | None = None) -> list[str]: ...
