from collections.abc import Callable

_Note = tuple[int, int | None, str | None]

def convert_to_iob1(chunks: list[str], ends: list[int]) -> list[str]: ...
def format_pnp_tags(pnps: list[tuple[int, int, int]], length: int) -> list[str]: ...
def format_anchor_tags(
    pnps: list[tuple[int, int, int]], chunks: list[str], ends: list[int]
) -> list[str]: ...
def list_entries(
    relations: list[tuple[int, int, str]], notes: list[_Note], ends: list[int]
) -> list[_Note]: ...
def group_by_chunk(entries: list[_Note]) -> dict[int, list[tuple[int | None, str | None]]]: ...
def format_relation_tags(
    entries: list[_Note],
    chunks: list[str],
    ends: list[int],
    format_tag: Callable[[str, int | None, str | None], str],
    none: str = ...,
) -> list[str]: ...
