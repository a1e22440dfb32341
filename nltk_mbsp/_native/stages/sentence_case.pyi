from collections.abc import Sequence

from nltk_mbsp._native.core.interning import InternedColumn

def classify_sentence_cases(words: InternedColumn, ends: Sequence[int]) -> InternedColumn: ...
