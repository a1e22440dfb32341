"""IB1, IB2, IGTree, TRIBL and TRIBL2."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from nltk_mbsp._native.learn.classic.class_counts import count_classes
from nltk_mbsp.learn.array_types import Ids
from nltk_mbsp.learn.base import Examples, Learner
from nltk_mbsp.learn.classic.feature_statistics import Statistics
from nltk_mbsp.learn.classic.instance_store import Store, Table, weigh
from nltk_mbsp.learn.classic.instances import Instances
from nltk_mbsp.learn.classic.model import ClassicModel, Trace
from nltk_mbsp.learn.classic.settings import IGNORED, WHOLE, Settings, check_integer
from nltk_mbsp.learn.classic.trie_builder import grow_trie
from nltk_mbsp.learn.serialization import Saved


@dataclass(frozen=True, kw_only=True)
class Classic(Settings, Learner):
    """What the five algorithms do alike."""

    NAME: ClassVar[str]
    BY_WEIGHT: ClassVar[bool] = True  # whether the heaviest features come first
    PRUNED: ClassVar[bool] = False  # whether only a pruned tree is kept
    DEEPEST: ClassVar[bool] = False  # whether search stays below the longest match
    FINAL_MATCH: ClassVar[bool] = False  # whether a tie among exact matches stands

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.BY_WEIGHT and self.metric in WHOLE:
            raise ValueError(f"the metric {self.metric} has no order of features; use IB1 or IB2")

    def tree_depth(self, n_levels: int) -> int:
        """How many features are matched in a tree of defaults."""
        return 0

    def fit(self, examples: Examples, threads: int | None = None) -> tuple[ClassicModel, Ids]:
        return self.train(Statistics(Instances.of(examples).sort_values(), self))

    def train(self, statistics: Statistics, order: Ids | None = None) -> tuple[ClassicModel, Ids]:
        """As ``fit``, perhaps with the features in a given order."""
        store, stored, _ = self._store(statistics, order)
        return ClassicModel(self, store), stored

    @classmethod
    def restore(cls, saved: Saved) -> ClassicModel:
        settings: dict[str, Any] = saved.value("settings", dict)
        try:
            settings = {**settings, "metrics": dict(settings["metrics"])}
            learner = cls(**settings)
        except (TypeError, KeyError, OverflowError):
            raise ValueError(f"its settings are not those of {cls.NAME}") from None
        return ClassicModel(learner, Store.restore(saved.part("store")))

    def _store(self, statistics: Statistics, order: Ids | None) -> tuple[Store, Ids, Ids]:
        """With the examples that it stores, and each example's row."""
        data = statistics.instances
        order = statistics.order(self.BY_WEIGHT) if order is None else order
        label_counts = statistics.frequencies.label_counts
        levels = order if self.BY_WEIGHT else statistics.search_order()
        columns, row_of = data.rows(levels)
        cells, stored = data.count_classes(row_of, columns.shape[1])
        table = trie = None
        if not self.PRUNED:
            table = Table(columns, cells, statistics.frequencies, statistics.spellings)
        if depth := self.tree_depth(len(order)):
            trie, witnesses = grow_trie(columns[:depth], cells, label_counts, pruned=self.PRUNED)
            stored = stored[witnesses] if self.PRUNED else np.append(stored, stored[witnesses])
        features = statistics.metrics, order, levels, statistics.weights(), statistics.ranges()
        return Store(*features, data.offsets, data.keys, label_counts, table, trie), stored, row_of


@dataclass(frozen=True, kw_only=True)
class IB1(Classic):
    """The examples at the k nearest distances vote."""

    NAME = "IB1"
    BY_WEIGHT = False

    def leave_one_out(
        self, statistics: Statistics, *, sloppy: bool = False, listing: bool = False
    ) -> tuple[ClassicModel, Iterator[Trace]]:
        """The model, and each example's fate without itself.

        ``sloppy`` keeps the weights, ranges and class distributions of the whole set. The model
        lacks an example until the next one is asked for.
        """
        data = statistics.instances
        if data.counts.sum() < 2:
            raise ValueError("leave-one-out needs at least two examples")
        store, _, row_of = self._store(statistics, None)
        model = ClassicModel(self, store, listing=listing)

        def traces() -> Iterator[Trace]:
            assert store.rows
            for example, (row, label) in enumerate(zip(row_of, data.labels)):
                store.rows.add(row, label, -1)
                statistics.add(example, -1, describe=not sloppy)
                if not sloppy:
                    weigh(store.rows, store.levels, statistics.weights(), statistics.ranges())
                yield model.trace(data.keys[data.columns[:, example]], lambda feature: {})
                store.rows.add(row, label, 1)
                statistics.add(example, 1)
            weigh(store.rows, store.levels, store.weights, store.ranges)

        return model, traces()


@dataclass(frozen=True, kw_only=True)
class IB2(Classic):
    """IB1 that stores the first ``bootstrap`` examples, and then only those that it gets wrong."""

    NAME = "IB2"
    BY_WEIGHT = False

    bootstrap: int = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        check_integer("bootstrap", self.bootstrap, 1)

    def train(self, statistics: Statistics, order: Ids | None = None) -> tuple[ClassicModel, Ids]:
        data = statistics.instances
        # Every example has its place from the start, but counts only once it is stored.
        store, _, row_of = self._store(statistics, order)
        memory, rows = ClassicModel(self, store).memory, store.rows
        assert rows and store.table
        later = range(self.bootstrap, len(row_of))
        for example in later:
            rows.add(row_of[example], data.labels[example], -data.counts[example])
        kept = list(range(len(row_of) - len(later)))
        for example in later:
            case = data.keys[data.columns[None, :, example]]
            if memory.predict(case)[0]["label"][0] != data.labels[example]:
                rows.add(row_of[example], data.labels[example], data.counts[example])
                statistics.add(example, data.counts[example], describe=False)
                kept.append(example)
        for example in kept[self.bootstrap :]:
            statistics.add(example, 0)

        used, groups = np.unique(row_of[kept], return_inverse=True)
        cells, firsts = count_classes(
            groups.astype(np.int32), len(used), data.labels[kept], data.n_labels, data.counts[kept]
        )
        table = replace(store.table, columns=store.table.columns.take(used, 1), cells=cells)
        store = replace(store, table=table, weights=statistics.weights())
        return ClassicModel(self, store), np.array(kept, np.int32)[firsts]


@dataclass(frozen=True, kw_only=True)
class IGTree(Classic):
    """A pruned decision tree that tests the features from the heaviest down."""

    NAME = "IGTree"
    PRUNED = True

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, only in ("k", 1), ("decay", "Z"), ("metric", "O"):
            if (value := getattr(self, name)) != only:
                raise ValueError(f"IGTree has no neighbours, so no {name}={value!r}; use TRIBL")
        if other := set(self.metrics.values()) - {"O", "N", IGNORED}:
            raise ValueError(f"IGTree has no neighbours, so no metric {min(other)}; use TRIBL")

    def tree_depth(self, n_levels: int) -> int:
        return n_levels


@dataclass(frozen=True, kw_only=True)
class TRIBL(Classic):
    """A tree on the ``depth`` heaviest features, and IB1 on the rest."""

    NAME = "TRIBL"
    FINAL_MATCH = True

    depth: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        check_integer("depth", self.depth, 1)

    def tree_depth(self, n_levels: int) -> int:
        if self.depth > n_levels:
            raise ValueError(f"TRIBL's depth {self.depth} is more than its {n_levels} features")
        return self.depth


@dataclass(frozen=True, kw_only=True)
class TRIBL2(Classic):
    """A tree for as long as the features match, and IB1 on the rest."""

    NAME = "TRIBL2"
    DEEPEST = FINAL_MATCH = True
