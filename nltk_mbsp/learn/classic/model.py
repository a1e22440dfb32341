"""A trained classic learner."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nltk_mbsp._native.learn.classic.voting import Voter, build_value_table
from nltk_mbsp.learn.array_types import Keys, Shares
from nltk_mbsp.learn.base import Match, Model, Values
from nltk_mbsp.learn.classic.instance_store import Store
from nltk_mbsp.learn.classic.settings import DECAYS, SPELLED, VOTING
from nltk_mbsp.learn.classic.value_strings import spellings_of
from nltk_mbsp.learn.serialization import Saved

if TYPE_CHECKING:
    from nltk_mbsp.learn.classic.learners import Classic


class Group(NamedTuple):
    """The rows at one distance, and the vote of each of their examples."""

    distance: float
    vote: float
    rows: list[int]
    counts: list[dict[int, int]]  # each row's, by label


class Trace(NamedTuple):
    verdict: Any  # a record of native/voting.pyx's VERDICT
    votes: Shares
    groups: list[Group]


class ClassicModel(Model):
    memory: Voter

    def __init__(self, learner: "Classic", store: Store, *, listing: bool = False) -> None:
        """With ``listing``, k = 1 takes all at distance 0, as TiMBL does to list neighbours."""
        self.learner, self.store, self._listing = learner, store, listing
        self.n_stored = store.n_cells + (store.trie.class_counts.n_groups if store.trie else 0)
        self._spelled = [f for f, metric in enumerate(store.metrics) if metric in SPELLED]
        self.needs_values = bool(self._spelled) and store.table is not None
        self.memory = self.memory_for(lambda feature: {})

    def voting(self, *, listing: bool = False, **changes: Any) -> "ClassicModel":
        """The same memory under another k, decay, alpha, beta, min_frequency or exact_match."""
        if fixed := [name for name in changes if name not in VOTING]:
            raise ValueError(f"{fixed[0]} cannot change after training; train again")
        return ClassicModel(replace(self.learner, **changes), self.store, listing=listing)

    def memory_for(self, values: Values) -> Voter:
        learner, store = self.learner, self.store
        found = [(f, *item) for f in self._spelled for item in values(f).items()]
        features, keys, strings = zip(*found) if found else ((), (), ())
        alone = learner.exact_match or (learner.k == 1 and not self._listing)
        return Voter(
            known=store.known,
            unknown=build_value_table(np.array(keys, np.uint64), np.array(features, np.int32)),
            unseen_strings=spellings_of(strings),
            trie=store.trie,
            rows=store.rows,
            order=store.levels,
            weights=store.weights,
            label_counts=store.label_counts,
            tree_depth=learner.tree_depth(len(store.order)),
            deepest=learner.DEEPEST,
            k=learner.k,
            decay=DECAYS[learner.decay],
            alpha=learner.alpha,
            beta=learner.beta,
            min_frequency=learner.min_frequency,
            shortcut=alone,
            final=learner.exact_match or learner.FINAL_MATCH,
        )

    def trace(self, keys: Keys, values: Values) -> Trace:
        """How one case is decided."""
        return self.trace_in(self.memory_for(values) if self.needs_values else self.memory, keys)

    def trace_in(self, memory: Voter, keys: Keys) -> Trace:
        verdict, votes, groups = memory.trace(np.ascontiguousarray(keys))
        return Trace(verdict, votes, list(map(Group._make, groups)))

    def neighbours(self, keys: Keys, values: Values) -> tuple[list[Match], str]:
        verdict, votes, groups = self.trace(keys, values)
        if verdict["node"] >= 0:
            example = self.store.n_cells + int(verdict["node"])
            return [Match(example, int(verdict["label"]), float(verdict["distance"]), 1.0)], (
                f"the default of {votes.sum():.0f} examples that match on the "
                f"{verdict['depth']} heaviest features"
            )
        assert self.store.table
        starts, labels, counts = self.store.table.cells.arrays
        total = votes.sum()
        matches = [
            Match(cell, int(labels[cell]), group.distance, float(counts[cell] * group.vote / total))
            for group in groups[: verdict["n_voting"]]
            for row in sorted(group.rows)
            for cell in range(starts[row], starts[row + 1])
            if counts[cell]
        ]
        reason = "an exact match" if verdict["exact"] else "the nearest examples"
        return matches, f"{reason}, after a tie" if verdict["tied"] else reason

    def feature_weights(self, keys: Keys) -> list[float]:
        """The same for every case: each feature's share of the weights."""
        weights: list[float] = (self.store.weights / (self.store.weights.sum() or 1)).tolist()
        return weights

    def saved(self) -> Saved:
        settings = asdict(self.learner) | {"metrics": list(self.learner.metrics.items())}
        header = {"learner": self.learner.NAME, "settings": settings}
        return Saved(header).with_parts(store=self.store.saved())
