"""The verbs and clauses of a batch, each worked out when first asked for."""

from typing import Any

from nltk_mbsp._native.core.sentence_batches import CollectorPause
from nltk_mbsp._native.lang.en.clause_arguments import Clause, ClauseFinder, flatten_arguments
from nltk_mbsp._native.lang.en.syntax_categories import CategorizedBatch
from nltk_mbsp._native.lang.en.verb_groups import Verb, find_verbs
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.utils.locks import cached_property

_STAGES = {
    "tags": "tagger",
    "chunks": "chunker",
    "pnps": "chunker",
    "lemmas": "lemmatizer",
    "relations": "relation finder",
    "anchors": "attacher",
    "entities": "entity chunker",
}


def needed(columns: Columns, name: str) -> Any:
    """A column. Without it a search would find nothing, and seem to say that nothing is there."""
    if name == "anchors":
        column: Any = columns.pnps if columns.anchored else None
    else:
        column = getattr(columns.with_columns(name), name)
    if column is None and columns.words:
        raise ValueError(
            f"this needs {name}, and the text has none; parse it with the {_STAGES[name]}"
        )
    return column or []


class Clauses:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    @cached_property
    def _grammar(self) -> CategorizedBatch:
        columns = self._columns
        tags, chunks = needed(columns, "tags"), needed(columns, "chunks")
        return CategorizedBatch(columns.words, tags, chunks, columns.ends)

    @cached_property
    def verbs(self) -> list[Verb]:
        return find_verbs(self._grammar)

    def find(self) -> tuple[ClauseFinder, list[Clause]]:
        verbs, relations = self.verbs, needed(self._columns, "relations")
        with CollectorPause():
            finder = ClauseFinder(self._grammar, relations, self._columns.pnps or [])
            return finder, finder.find_clauses(verbs)

    def arguments(self) -> tuple[list[int], list[int]]:
        """``flatten_arguments``. The clauses are gone before the collector could walk them."""
        with CollectorPause():
            return flatten_arguments(self.find()[1])
