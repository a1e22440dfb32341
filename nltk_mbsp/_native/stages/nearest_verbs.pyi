from collections.abc import Sequence

from nltk_mbsp._native.core.interning import InternedColumn

def find_nearest_verbs(
    column: InternedColumn, ends: Sequence[int], verb_tags: dict[str, str]
) -> tuple[InternedColumn, InternedColumn]: ...
