"""The arrays of a trained classic learner, and their saved form."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.core.hashing import KeyTable
from nltk_mbsp._native.learn.classic.class_counts import ClassCounts, encode_keys
from nltk_mbsp._native.learn.classic.exact_search import InstanceTable
from nltk_mbsp._native.learn.classic.feature_statistics import ValueFrequencies
from nltk_mbsp._native.learn.classic.trie import Trie
from nltk_mbsp._native.learn.classic.value_distances import ValueStrings
from nltk_mbsp._native.learn.classic.voting import build_value_table
from nltk_mbsp.learn.array_types import Ids, Keys, NamedArrays, Shares
from nltk_mbsp.learn.classic.instances import owners
from nltk_mbsp.learn.classic.settings import IGNORED, METRICS, SPELLED
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.utils.locks import cached_property

_TALLY = ("starts", "labels", "counts")
_TRIE = ("values", "children", "defaults")
_SPELLINGS = ("data", "starts", "numbers")


@dataclass(frozen=True)
class Table:
    """The distinct examples, as native/nearest.pyx searches them."""

    columns: Ids
    cells: ClassCounts
    frequencies: ValueFrequencies
    spellings: ValueStrings


@dataclass(frozen=True)
class Store:
    """Its examples are the table's cells, and then one for each node of the trie."""

    metrics: list[str]
    order: Ids  # the features that count, as TiMBL's tree has them and distances add up
    levels: Ids  # the same, as the table and the trie have them
    weights: Shares
    ranges: Shares
    offsets: Ids
    keys: Keys
    label_counts: NDArray[np.int64]
    table: Table | None
    trie: Trie | None

    @cached_property
    def known(self) -> KeyTable:
        return build_value_table(self.keys, owners(self.offsets))

    @cached_property
    def rows(self) -> InstanceTable | None:
        if (table := self.table) is None:
            return None
        metrics = np.array([METRICS[self.metrics[feature]] for feature in self.levels], np.int32)
        profiles = self._profiles(table.frequencies.class_counts)
        parts = table.columns, table.cells, table.frequencies, table.spellings
        rows = InstanceTable(*parts, metrics, profiles, self.summing)
        weigh(rows, self.levels, self.weights, self.ranges)
        return rows

    @property
    def summing(self) -> Ids:
        """The level of each feature in ``order``."""
        return self.levels.argsort()[self.order.argsort().argsort()].astype(np.int32)

    @property
    def n_cells(self) -> int:
        return len(self.table.cells.arrays[1]) if self.table else 0

    def _profiles(self, values: ClassCounts) -> Ids:
        """Values of one feature with equal class counts share a profile, unless spelling counts."""
        profiles = np.zeros(len(self.keys), np.int32)
        if set(self.metrics) <= {"O", IGNORED}:
            return profiles
        starts, labels, counts = values.arrays
        features = owners(self.offsets)
        # Any mix of the cells will do, so long as sums of it do not collide.
        mixed = (labels.astype(np.uint64) << np.uint64(32) | counts.astype(np.uint64)) + np.uint64(
            1
        )
        for _ in range(3):
            mixed *= np.uint64(0xD6E8FEB86659FD93)
            mixed ^= mixed >> np.uint64(32)
        sums = np.diff(np.pad(mixed.cumsum(), (1, 0))[starts]) + features.astype(np.uint64)
        spelled = np.isin(self.metrics, SPELLED)[features]
        encode_keys(np.where(spelled, np.arange(len(sums), dtype=np.uint64), sums), profiles)
        return profiles

    def saved(self) -> Saved:
        names = "order", "levels", "weights", "ranges", "offsets", "keys", "label_counts"
        arrays: NamedArrays = {name: getattr(self, name) for name in names}
        parts = {}
        if table := self.table:
            parts["table"] = Saved({}, {"columns": table.columns}).with_parts(
                cells=Saved({}, dict(zip(_TALLY, table.cells.arrays))),
                values=Saved({}, dict(zip(_TALLY, table.frequencies.class_counts.arrays))),
                spellings=Saved({}, dict(zip(_SPELLINGS, table.spellings.arrays))),
            )
        if trie := self.trie:
            parts["trie"] = Saved(
                {}, dict(zip(_TRIE + _TALLY, trie.arrays + trie.class_counts.arrays))
            )
        return Saved({"metrics": self.metrics}, arrays).with_parts(**parts)

    @classmethod
    def restore(cls, saved: Saved) -> "Store":
        """The native classes check the ids that they read."""
        metrics, keys = saved.strings("metrics"), saved.array("keys", np.uint64)
        weights, ranges = saved.array("weights", np.float64), saved.array("ranges", np.float64, 2)
        label_counts = saved.array("label_counts", np.int64)
        offsets = saved.ids("offsets", len(metrics) + 1, len(keys) + 1)
        active = [feature for feature, metric in enumerate(metrics) if metric != IGNORED]
        order, levels = (saved.ids(name, len(active), len(metrics)) for name in ("order", "levels"))
        if not (
            set(metrics) <= {*METRICS, IGNORED}
            and sorted(order) == sorted(levels) == active
            and (offsets[0], offsets[-1]) == (0, len(keys))
            and (np.diff(offsets) >= 0).all()
            and ranges.shape == (len(metrics), 2)
            and len(weights) == len(metrics)
            and ((weights >= 0) & np.isfinite(weights)).all()
        ):
            raise ValueError("its features, metrics and weights do not fit each other")

        def tally_of(part: Saved) -> ClassCounts:
            starts, labels, counts = (part.array(name, np.int32) for name in _TALLY)
            return ClassCounts(starts, labels, counts, len(label_counts))

        table = trie = None
        if "table" in saved.header:
            part = saved.part("table")
            spelled = part.part("spellings")
            table = Table(
                part.array("columns", np.int32, 2),
                tally_of(part.part("cells")),
                ValueFrequencies(tally_of(part.part("values")), offsets),
                ValueStrings(
                    spelled.array("data", np.uint8),
                    spelled.array("starts", np.int64),
                    spelled.array("numbers", np.float64),
                ),
            )
        if "trie" in saved.header:
            part = saved.part("trie")
            values, children, defaults = (part.array(name, np.int32) for name in _TRIE)
            trie = Trie(values, children, defaults, tally_of(part))
        features = metrics, order, levels, weights, ranges
        return cls(*features, offsets, keys, label_counts, table, trie)


def weigh(rows: InstanceTable, levels: Ids, weights: Shares, ranges: Shares) -> None:
    with np.errstate(all="ignore"):  # a range may be too wide for a float
        rows.set_weights(weights[levels], (ranges[:, 1] - ranges[:, 0])[levels])
