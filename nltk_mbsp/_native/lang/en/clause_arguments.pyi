from collections.abc import Iterable

from nltk_mbsp._native.lang.en.syntax_categories import CategorizedBatch
from nltk_mbsp._native.lang.en.verb_groups import Verb

class Clause:
    verb: Verb
    subjects: list[tuple[int, int, int]]
    objects: list[tuple[int, int, int]]
    indirect: list[tuple[int, int, int]]
    pnps: list[tuple[int, int, int]]
    copular: bool

class ClauseFinder:
    def __init__(
        self,
        batch: CategorizedBatch,
        relations: Iterable[tuple[int, int, str]],
        pnps: Iterable[tuple[int, int, int]],
    ) -> None: ...
    def find_clauses(self, verbs: list[Verb]) -> list[Clause]: ...
    def extend_over_pnps(self, stop: int) -> int: ...

def flatten_arguments(clauses: list[Clause]) -> tuple[list[int], list[int]]: ...
