class LinkedChunk:
    start: int
    stop: int
    chunk_type: str
    head: int
    last: int

class Forest:
    words: list[str]
    tags: list[str]
    heads: list[int]
    labels: list[str]
    chunks: list[LinkedChunk]
    def __init__(
        self,
        words: list[str],
        tags: list[str],
        chunks: list[str] | None,
        default_labels: dict[str, str],
        auxiliaries: frozenset[str],
    ) -> None: ...
    def find_root(self, token: int) -> int: ...
    def attach(self, token: int, head: int, label: str = "") -> bool: ...
