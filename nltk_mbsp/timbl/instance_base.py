"""An instance base: a classic model with the strings of its labels and values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from nltk_mbsp.learn.array_types import Ids
from nltk_mbsp.learn.base import Values
from nltk_mbsp.learn.classic.feature_statistics import Statistics
from nltk_mbsp.learn.classic.learners import Classic
from nltk_mbsp.learn.classic.model import ClassicModel
from nltk_mbsp.timbl.instance_reader import Data
from nltk_mbsp.timbl.options import Options
from nltk_mbsp.timbl.weight_files import weighted


@dataclass(frozen=True)
class InstanceBase:
    """The model's keys are the hashes of its strings. Bytes that are not UTF-8 are surrogates."""

    model: ClassicModel
    labels: list[str]
    strings: list[str]  # of the model's values
    symbols: Callable[[], Mapping[str, int]]  # their numbers in a file, which order branches
    statistics: Statistics | None = None

    @classmethod
    def of(cls, model: ClassicModel, labels: list[str], values: Values) -> "InstanceBase":
        """Of a model that was fitted to examples with these label names and values."""
        offsets, strings = model.store.offsets, list[str]()
        for feature, (start, stop) in enumerate(pairwise(offsets)):
            strings += map(values(feature).__getitem__, model.store.keys[start:stop].tolist())
        symbols = {string: number for number, string in enumerate(dict.fromkeys(strings), 1)}
        return cls(model, labels, strings, lambda: symbols)

    @classmethod
    def train(cls, data: Data, options: Options, order: Ids | None = None) -> "InstanceBase":
        learner = learner_for(options, len(data.instances.columns))
        statistics = Statistics(data.instances, learner)
        model = learner.train(statistics, order)[0]
        return cls(model, data.labels, data.strings, cache(data.symbols), statistics)

    @property
    def n_features(self) -> int:
        return self.model.memory.n_features


def learner_for(options: Options, n_features: int) -> Classic:
    if options.weight_file:
        return weighted(options.learner, *options.weight_file, n_features)
    return options.learner
