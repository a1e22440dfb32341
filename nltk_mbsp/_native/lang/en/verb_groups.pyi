from nltk_mbsp._native.lang.en.syntax_categories import CategorizedBatch

FORMS: tuple[str, ...]

class Verb:
    start: int
    stop: int
    head: int
    particle: int
    negated: bool
    @property
    def form(self) -> str: ...

def find_verbs(batch: CategorizedBatch) -> list[Verb]: ...
