from nltk_mbsp._native.learn.classic.class_counts import ClassCounts
from nltk_mbsp.learn.array_types import Ids

class Trie:
    class_counts: ClassCounts
    arrays: tuple[Ids, Ids, Ids]
    def __init__(
        self, values: Ids, children: Ids, defaults: Ids, class_counts: ClassCounts
    ) -> None: ...
