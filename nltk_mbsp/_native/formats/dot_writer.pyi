from collections.abc import Callable
from typing import Any

from nltk_mbsp._native.formats.text_buffer import Escaper

def write_graphs(
    columns: Any,
    first_number: int,
    tags: list[str],
    labels: dict[int, list[str]],
    style: str,
    anchor_style: str,
    get_fill_color: Callable[[str], str],
    quoted: Escaper,
) -> str: ...
