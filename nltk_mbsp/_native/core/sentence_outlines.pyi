from typing import Any

class ChunkSpan:
    start: int
    stop: int
    chunk_type: str | None

class Outline:
    start: int
    stop: int
    chunks: list[ChunkSpan]
    pnps: list[tuple[int, int, int]]
    relations: list[tuple[int, int, str]]

def split_chunks(labels: list[str] | None, start: int, stop: int) -> list[ChunkSpan]: ...
def build_outlines(columns: Any) -> list[Outline]: ...
