from collections.abc import Iterable

from nltk_mbsp.learn.array_types import Keys

FORMS: dict[str, int]
CUTS: dict[str, int]

def hash_strings(strings: Iterable[str]) -> Keys: ...
def apply_view(text: str, form: int, cut: int = ..., size: int = ...) -> str: ...
