"""The settings that the classic learners share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nltk_mbsp._native.learn.classic.exact_search import Metric
from nltk_mbsp._native.learn.classic.voting import Decay

METRICS = {
    "O": Metric.OVERLAP,
    "M": Metric.VALUE_DIFFERENCE,
    "J": Metric.JEFFREY,
    "S": Metric.JENSEN_SHANNON,
    "N": Metric.NUMERIC,
    "L": Metric.LEVENSHTEIN,
    "DC": Metric.DICE,
    "C": Metric.COSINE,
    "D": Metric.DOT,
}
IGNORED = "I"
WHOLE = ("C", "D")  # these compare whole examples
NUMERIC = ("N", *WHOLE)
SPELLED = ("L", "DC", *NUMERIC)
WEIGHTINGS = ("nw", "gr", "ig", "x2", "sv")
DECAYS = {
    "Z": Decay.EQUAL,
    "ID": Decay.INVERSE_DISTANCE,
    "IL": Decay.INVERSE_LINEAR,
    "ED": Decay.EXPONENTIAL,
}
# These shape only the vote, so a trained model can take new ones.
VOTING = ("k", "decay", "alpha", "beta", "min_frequency", "exact_match")
MOST = 10**9


@dataclass(frozen=True, kw_only=True)
class Settings:
    """``metrics`` gives single features, counted from 0, another metric than ``metric``.

    ``weighting`` is a name, or a weight for each feature. ``k`` counts distances, not examples.
    The decay ``"ED"`` is ``exp(-alpha * distance ** beta)``. M, J and S treat values seen under
    ``min_frequency`` times as O does. With ``exact_match``, equal examples vote alone for any k.
    Numeric features are cut into ``bins`` to be weighted.
    """

    k: int = 1
    metric: str = "O"
    metrics: Mapping[int, str] = field(default_factory=dict)
    weighting: str | Sequence[float] = "gr"
    decay: str = "Z"
    alpha: float = 1.0
    beta: float = 1.0
    min_frequency: int = 1
    exact_match: bool = False
    bins: int = 20

    def __post_init__(self) -> None:
        for name, least in ("k", 1), ("min_frequency", 1), ("bins", 2):
            check_integer(name, getattr(self, name), least)
        for name in "alpha", "beta":
            _check_number(name, getattr(self, name))
        _check_choice("decay", self.decay, list(DECAYS))
        _check_metric(self.metric)
        if not isinstance(self.metrics, Mapping):
            raise ValueError(f"metrics must be a dict such as {{0: 'N'}}, got {self.metrics!r:.60}")
        for feature, metric in self.metrics.items():
            check_integer("a feature in metrics", feature, 0)
            _check_metric(metric)
            if metric not in (IGNORED, self.metric) and (metric in WHOLE or self.metric in WHOLE):
                raise ValueError(
                    f"the metrics {self.metric} and {metric} do not mix: C and D compare whole "
                    "examples, so they combine only with I"
                )
        object.__setattr__(self, "metrics", dict(self.metrics))
        if isinstance(self.weighting, str) or not hasattr(self.weighting, "__iter__"):
            _check_choice("weighting", self.weighting, WEIGHTINGS)
        else:
            object.__setattr__(self, "weighting", tuple(map(float, self.weighting)))
            for weight in self.weighting:
                _check_number("a weight", weight)

    def metrics_of(self, n_features: int) -> list[str]:
        if beyond := [feature for feature in self.metrics if feature >= n_features]:
            raise ValueError(
                f"a metric is given for feature number {beyond[0] + 1} (position {beyond[0]}), "
                f"but there are only {n_features} features"
            )
        metrics = [self.metrics.get(feature, self.metric) for feature in range(n_features)]
        if set(metrics) <= {IGNORED}:
            raise ValueError("every feature is ignored; keep at least one")
        return metrics


def check_integer(name: str, value: object, least: int) -> None:
    if not (isinstance(value, int) and least <= value <= MOST):
        raise ValueError(f"{name} must be an integer from {least} to {MOST}, got {value!r:.60}")


def _check_number(name: str, value: object) -> None:
    if not (isinstance(value, int | float) and 0 <= value < math.inf):
        raise ValueError(f"{name} must be a finite number of 0 or more, got {value!r:.60}")


def _check_metric(metric: object) -> None:
    if metric == "E":
        raise ValueError("the metric E is not offered, as TiMBL's is not Euclidean; use N")
    _check_choice("a metric", metric, [*METRICS, IGNORED])


def _check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, got {value!r:.60}")
