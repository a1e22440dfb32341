from typing import Any

from nltk_mbsp._native.formats.text_buffer import Escaper

def write_sentences(
    columns: Any,
    first_number: int,
    token: str,
    attributes: list[tuple[str, list[str]]],
    entries: dict[int, list[tuple[int | None, str | None]]],
    markup: Escaper,
) -> str: ...
