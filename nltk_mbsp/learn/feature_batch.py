"""Cases to learn from or to decide: their keys, and the strings behind them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp.learn.array_types import Ids, Keys
from nltk_mbsp.learn.feature_templates import Table, Templates


@dataclass(frozen=True)
class Cases:
    templates: Templates
    table: Table
    rows: Ids  # as ``Layout`` describes them
    keys: Keys
    history: Sequence[str] = ()  # each token's label, for features on labels

    @classmethod
    def at(cls, templates: Templates, table: Table, rows: Ids) -> "Cases":
        return cls(templates, table, rows, templates.native.extract_cases(table, rows))

    @classmethod
    def of_tokens(
        cls, templates: Templates, table: Table, ends: Sequence[int], labels: Sequence[str]
    ) -> "Cases":
        keys = templates.native.extract_tokens(table, ends, hash_strings(labels))
        lengths = np.diff([0, *ends])
        stops = np.repeat(np.array(ends, np.int32), lengths)
        rows = np.stack([stops - lengths.repeat(lengths), stops, np.arange(len(keys))], 1)
        return cls(templates, table, rows.astype(np.int32), keys, labels)

    def __len__(self) -> int:
        return len(self.keys)

    def only(self, index: int) -> "Cases":
        one = slice(index, index + 1)
        return Cases(self.templates, self.table, self.rows[one], self.keys[one], self.history)

    def value(self, feature: int, index: int) -> str:
        return self.templates.value(feature, self.table, self.rows[index].tolist(), self.history)

    def values(self, feature: int) -> dict[int, str]:
        keys, firsts = np.unique(self.keys[:, feature], return_index=True)
        return {key: self.value(feature, i) for key, i in zip(keys.tolist(), firsts.tolist())}
