"""TiMBL's weight files."""

import math
from dataclasses import replace

from nltk_mbsp.learn.classic.feature_statistics import Statistics
from nltk_mbsp.learn.classic.learners import Classic
from nltk_mbsp.learn.classic.settings import IGNORED, WEIGHTINGS
from nltk_mbsp.learn.classic.value_strings import number_of
from nltk_mbsp.timbl.decoding import CONFIG_DECODER
from nltk_mbsp.utils.file_output import writing
from nltk_mbsp.utils.text_input import StrPath


def weights_beside(base: StrPath) -> str:
    """The file for the weights of an IGTree, whose base does not hold them."""
    return f"{base}.wgt"


def weights_text(statistics: Statistics) -> str:
    frequencies = statistics.frequencies
    head = (
        f"# DB Entropy: {frequencies.compute_entropy():g}\n"
        f"# Classes: {len(frequencies.label_counts)}\n"
        f"# Lines of data: {frequencies.label_counts.sum()}\n"
    )
    return head + "".join(
        weights_section(name, statistics.weights(name).tolist(), statistics.metrics)
        for name in ("nw", "gr", "ig", "sv", "x2")
    )


def weights_section(name: str, weights: list[float], metrics: list[str]) -> str:
    shown = ("Ignore" if m == IGNORED else f"{weight:.15g}" for weight, m in zip(weights, metrics))
    rows = "".join(f"{number}\t{weight}\n" for number, weight in enumerate(shown, 1))
    return f"# {name}\n# Fea.\tWeight\n{rows}#\n"


def write_text(path: StrPath, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode())


def weighted(learner: Classic, path: StrPath, section: str, n_features: int) -> Classic:
    """The learner with the weights in one section of a file, or in a file without sections."""
    sections: dict[str | None, dict[int, float | None]] = {}
    current = None
    for number, line in enumerate(CONFIG_DECODER.read_lines(path), 1):
        words = line.split()
        if words[:1] == ["#"] and len(words) == 2 and words[1] in (*WEIGHTINGS, "sd"):
            current = words[1]
        elif words and words[0][0] != "#" and current in (None, section):
            weight = None if words[-1] == "Ignore" else number_of(words[-1])
            feature = number_of(words[0])
            if len(words) != 2 or feature not in range(1, n_features + 1):
                raise ValueError(
                    f"{path}, line {number}: expected a feature from 1 to {n_features} and its "
                    f"weight, got {line.strip()!r:.60}"
                )
            if weight is not None and not 0 <= weight < math.inf:
                raise ValueError(f"{path}, line {number}: {words[1]!r:.60} is not a weight from 0")
            sections.setdefault(current, {})[int(feature) - 1] = weight
    weights = sections.get(section) or sections.get(None, {})
    if missing := [feature for feature in range(n_features) if feature not in weights]:
        raise ValueError(f"{path} has no {section} weight for feature {missing[0] + 1}; list all")
    ignored = {feature: IGNORED for feature, weight in weights.items() if weight is None}
    return replace(
        learner,
        weighting=[weights[feature] or 0.0 for feature in range(n_features)],
        metrics={**learner.metrics, **ignored},
    )
