from collections.abc import Callable

class Splitter:
    def __call__(self, line: str) -> list[str]: ...

def split_lines(
    lines: list[str], split: Callable[[str], list[str]], get_role: Callable[[int, list[str]], str]
) -> tuple[list[str], list[int], list[int]]: ...
