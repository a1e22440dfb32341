from collections.abc import Iterator, Mapping

from nltk_mbsp._native.learn.classic.trie import Trie
from nltk_mbsp.learn.array_types import Ids

def format_tree(
    trie: Trie,
    order: Ids,
    labels: list[bytes],
    values: list[bytes],
    hashed: bool,
    on_leaves: bool,
    on_all: bool,
) -> Iterator[bytes]: ...
def read_tree(
    data: bytes, hashed: bool, labels: Mapping[bytes, int], values: list[Mapping[bytes, int]]
) -> tuple[Ids, Ids]: ...
