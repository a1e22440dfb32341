from collections.abc import Iterable, Sequence
from typing import Any

def flatten_words(sentences: Iterable[Iterable[Any]]) -> tuple[list[str], list[int]]: ...
def flatten_tagged(
    sentences: Iterable[Iterable[Any]],
) -> tuple[list[tuple[str, str]], list[str], list[str], list[int]]: ...
def build_tagged_sentences(
    words: list[str], tags: list[str], ends: Sequence[int]
) -> list[list[tuple[str, str]]]: ...
def build_chunk_trees(
    tree_class: type,
    pairs: list[tuple[str, str]],
    labels: list[str],
    ends: Sequence[int],
    chunk_types: dict[str, str],
) -> list[Any]: ...

class CollectorPause:
    def __enter__(self) -> None: ...
    def __exit__(self, *error: object) -> None: ...
