from collections.abc import Iterable, Sequence

SYMBOLS: tuple[str, ...]

class PhraseSequence:
    def __init__(
        self, forms: Sequence[str], tags: Sequence[str], chunks: Sequence[str], ends: Iterable[int]
    ) -> None: ...
    def find_pnps(self) -> list[tuple[int, int, int]]: ...
