from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Word = TypeVar("_Word", bound=WordData)
_Chunk = TypeVar("_Chunk", bound=ChunkData)
_Note = tuple[int, int | None, str | None]

class WordData: ...
class ChunkData: ...

def make_words(word_class: type[_Word], sentence: object, columns: Any) -> list[_Word]: ...
def make_chunks(
    chunk_class: type[_Chunk],
    sentence: object,
    words: list[_Word],
    labels: list[str] | None,
    entries: list[_Note],
) -> list[_Chunk]: ...
def make_pnps(
    pnp_class: type[_Chunk], sentence: object, words: list[_Word], spans: list[tuple[int, int, int]]
) -> list[_Chunk]: ...
def collect_word_columns(
    words: list[_Word],
) -> tuple[list[str], list[str], list[str], NDArray[np.int64] | None, list[str]]: ...
def locate_chunks(
    chunks: Sequence[_Chunk], words: list[_Word]
) -> list[tuple[int, int, _Chunk]]: ...
def encode_chunks(chunks: list[tuple[int, int, _Chunk]], length: int) -> list[str]: ...
def collect_entries(chunks: list[tuple[int, int, _Chunk]]) -> list[_Note]: ...
