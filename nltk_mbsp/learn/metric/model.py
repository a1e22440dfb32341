"""A trained LearnedMetric. native/metric.pyx and native/index.pyx describe its arrays."""

import numpy as np

from nltk_mbsp._native.learn.metric.ivf_index import IvfIndex
from nltk_mbsp._native.learn.metric.row_sum_vectorizer import RowSumVectorizer
from nltk_mbsp._native.learn.metric.vector_memory import VectorMemory
from nltk_mbsp.learn.array_types import Ids, Keys
from nltk_mbsp.learn.base import Match, Model, Values
from nltk_mbsp.learn.serialization import Saved

_INDEX_NUMBERS = ("n_labels", "cell_probes", "leaf_probes", "k")
_INDEX_IDS = ("cell_sizes", "leaf_sizes", "pure_labels", "pure_counts", "weights")
_INDEX_VECTORS = ("cell_centres", "leaf_centres", "vectors")


class MetricModel(Model):
    memory: VectorMemory

    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self._unit = saved.value("unit", float)
        self._labels = saved.array("labels", np.uint16)
        self._settled = saved.array("settled_keys", np.uint64)
        self._settled_counts = saved.ids("settled_counts", len(self._settled), 2**31)
        self.n_stored = len(self._labels) + len(self._settled)
        self.index = IvfIndex(
            labels=self._labels,
            **{name: saved.value(name, int) for name in _INDEX_NUMBERS},
            **{name: saved.array(name, np.int32) for name in _INDEX_IDS},
            **{name: saved.array(name, np.int8, 2) for name in _INDEX_VECTORS},
        )
        self.vectorizer = RowSumVectorizer(
            value_counts=saved.array("value_counts", np.int32),
            fingerprints=saved.array("marks", np.uint32),
            rows=saved.array("row_steps", np.int8).cumsum(dtype=np.int32),
            table=saved.array("table", np.int8, 2),
            multipliers=saved.array("multipliers", np.int16),
            origin=saved.array("origin", np.int16),
        )
        labels = saved.ids("settled_labels", len(self._settled), self.index.n_labels)
        self.memory = VectorMemory(self.index, self.vectorizer, self._settled, labels)

    def neighbours(self, keys: Keys, values: Values) -> tuple[list[Match], str]:
        arrays = self._saved.arrays
        for i in np.flatnonzero(self._settled == keys[0]).tolist():
            witness = Match(len(self._labels) + i, int(arrays["settled_labels"][i]), 0.0, 1.0)
            return [witness], f"a settled focus, in {self._settled_counts[i]} examples like this"
        point = self.vectorizer.locate_case(keys)[0]
        leaves, least, limit = self.index.trace(point)
        sizes = arrays["leaf_sizes"]
        stops = sizes.cumsum()
        found = np.concatenate([np.arange(stops[i] - sizes[i], stops[i]) for i in leaves])
        distances = ((arrays["vectors"][found].astype(np.int32) - point) ** 2).sum(1)
        if limit:
            found, distances = found[distances < limit], distances[distances < limit]
            votes = arrays["weights"][distances - least].astype(float)
            reason = "an exact match" if least == 0 else "the nearest examples"
        else:
            # The few examples that a pure leaf keeps speak for all those of their label.
            count = arrays["pure_counts"][leaves[0]]
            usual = self._labels[found] == arrays["pure_labels"][leaves[0]]
            votes = np.where(usual, count / max(usual.sum(), 1), 1.0)
            reason = f"a pure leaf of {count + (~usual).sum()} examples"
        votes /= votes.sum()
        return [
            Match(
                int(found[i]),
                int(self._labels[found[i]]),
                self._real(distances[i]),
                float(votes[i]),
            )
            for i in distances.argsort(kind="stable")
        ], reason

    def feature_weights(self, keys: Keys) -> list[float]:
        """Each feature's share of the way from an all-unknown case to this one."""
        arrays = self._saved.arrays
        if keys[0] in self._settled:
            return [1.0] + [0.0] * (len(keys) - 1)
        rows = self.vectorizer.locate_case(keys)[1]
        moves = arrays["table"][rows].astype(np.int64) * arrays["multipliers"][:, None]
        along = (moves * moves.sum(0)).sum(1)
        weights: list[float] = (along / max(along.sum(), 1)).tolist()
        return weights

    def saved(self) -> Saved:
        return self._saved

    def save_in_canonical_order(self) -> tuple[Saved, Ids]:
        """Sort each leaf by vector. The exceptions of a pure leaf must stay first."""
        arrays = self._saved.arrays
        leaves = np.arange(len(arrays["leaf_sizes"])).repeat(arrays["leaf_sizes"])
        has_leaf_label = self._labels == arrays["pure_labels"][leaves]
        vectors = arrays["vectors"].view(np.uint64).T
        order = np.lexsort((self._labels, *vectors, has_leaf_label, leaves))
        examples = {name: arrays[name][order] for name in ("vectors", "labels")}
        witnesses = np.arange(len(order), self.n_stored)
        saved = Saved(self._saved.header, arrays | examples)
        return saved, np.concatenate([order, witnesses]).astype(np.int32)

    def _real(self, distance: int) -> float:
        return float(distance) * self._unit * self._unit
