from typing import Any

from nltk_mbsp._native.formats.text_buffer import Escaper

def write_records(
    columns: Any, first_number: int, notes: dict[int, str], quoted: Escaper
) -> str: ...
