from types import ModuleType
from typing import Any

from nltk_mbsp._native.formats.text_buffer import Escaper

class SvgWriter:
    def __init__(self, visible: Escaper, markup: Escaper, colours: ModuleType) -> None: ...
    def draw_sentences(self, columns: Any, tags: list[str]) -> list[tuple[str, int, int, int]]: ...
