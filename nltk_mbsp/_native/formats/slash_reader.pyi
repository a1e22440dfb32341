from collections.abc import Callable

def split_columns(
    text: str, width: int, unescape: Callable[[str], str]
) -> tuple[list[list[str]], list[int]]: ...
