"""The two case bases, and the model that sends each word to one of them."""

from dataclasses import dataclass

import numpy as np

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp._native.learn.memory import Memory
from nltk_mbsp._native.timbl.case_base_router import Router
from nltk_mbsp.learn.array_types import Ids, Keys
from nltk_mbsp.learn.base import Match, Model, Values
from nltk_mbsp.learn.classifier import restore_model
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.timbl.mbt.feature_columns import KNOWN
from nltk_mbsp.timbl.mbt.feature_patterns import pattern_features
from nltk_mbsp.timbl.mbt.features import SWITCH, parts_of

KNOWN_KEY = int(hash_strings([KNOWN])[0])


@dataclass(frozen=True)
class Base:
    model: Model
    labels: list[str]

    def save_in_canonical_order(self) -> tuple[Saved, Ids]:
        model, order = self.model.save_in_canonical_order()
        return Saved({"labels": self.labels}).with_parts(model=model), order

    @classmethod
    def restore(cls, saved: Saved) -> "Base":
        base = cls(restore_model(saved.part("model")), saved.strings("labels"))
        if base.model.memory.n_labels != len(base.labels):
            raise ValueError("its labels do not fit its memory")
        return base


class Bases(Model):
    """Its rows and its labels are laid out as native/routing.pyx describes."""

    def __init__(self, known: Base, unknown: Base) -> None:
        self.known, self.unknown = known, unknown
        self.labels = known.labels + unknown.labels
        self.memory = Router(KNOWN_KEY, known.model.memory, unknown.model.memory)
        self.n_stored = known.model.n_stored + unknown.model.n_stored
        self.needs_values = known.model.needs_values or unknown.model.needs_values
        self.parts = parts_of(known.model.memory.n_features, unknown.model.memory.n_features)

    def extras_beside(self, known_pattern: str) -> int:
        """How many extra columns the bases were made with."""
        return max(self.known.model.memory.n_features - len(pattern_features(known_pattern)), 0)

    def memory_for(self, values: Values) -> Memory:
        known, unknown = (
            base.model.memory_for(shifted(values, part.start))
            for base, part in zip((self.known, self.unknown), self.parts)
        )
        return Router(KNOWN_KEY, known, unknown)

    def neighbours(self, keys: Keys, values: Values) -> tuple[list[Match], str]:
        base, part = self._asked(keys)
        matches, reason = base.model.neighbours(keys[part], shifted(values, part.start))
        if base is self.known:
            return matches, reason
        examples, labels = self.known.model.n_stored, len(self.known.labels)
        return [Match(m.example + examples, m.label + labels, *m[2:]) for m in matches], reason

    def feature_weights(self, keys: Keys) -> list[float]:
        weights, (base, part) = [0.0] * len(keys), self._asked(keys)
        weights[part] = base.model.feature_weights(keys[part])
        return weights

    def _asked(self, keys: Keys) -> tuple[Base, slice]:
        if keys[SWITCH] == KNOWN_KEY:
            return self.known, self.parts[0]
        return self.unknown, self.parts[1]

    def saved(self) -> Saved:
        return self.save_in_canonical_order()[0]

    def save_in_canonical_order(self) -> tuple[Saved, Ids]:
        known, known_order = self.known.save_in_canonical_order()
        unknown, unknown_order = self.unknown.save_in_canonical_order()
        order = np.concatenate([known_order, unknown_order + len(known_order)])
        return Saved({}).with_parts(known=known, unknown=unknown), order

    @classmethod
    def restore(cls, saved: Saved) -> "Bases":
        return cls(Base.restore(saved.part("known")), Base.restore(saved.part("unknown")))


def shifted(values: Values, first: int) -> Values:
    """The values of the features from ``first`` on."""
    return lambda feature: values(first + feature)
