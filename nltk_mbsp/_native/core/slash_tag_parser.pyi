_Entry = tuple[int | None, str | None]

class InvalidTagError(ValueError):
    token: int
    def __init__(self, message: str, token: int = 0) -> None: ...

def convert_to_iob2(
    labels: list[str], ends: list[int], forms: dict[str, tuple[bool, str, str, str]]
) -> list[str]: ...
def parse_relations(
    tags: list[str], chunks: list[str], ends: list[int], entries: dict[str, tuple[_Entry, ...]]
) -> tuple[list[tuple[int, int, str]], list[tuple[int, int | None, str | None]]]: ...
def parse_pnps(
    labels: list[str],
    anchors: list[str],
    chunks: list[str] | None,
    ends: list[int],
    names: dict[str, list[str]],
) -> list[tuple[int, int, int]]: ...
