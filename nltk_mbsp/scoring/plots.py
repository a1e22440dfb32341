"""Plots of confusion tables and learning curves. They need the ``plot`` extra."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from nltk_mbsp.scoring.chunks import ChunkReport
from nltk_mbsp.scoring.experiments import LearningCurve
from nltk_mbsp.scoring.metrics import confusion_labels
from nltk_mbsp.scoring.tokens import TokenReport


def plot_confusion(report: ChunkReport | TokenReport, axes: Any = None, most: int = 15) -> Any:
    """Draw the ``most`` confused labels, shading only the errors. Returns matplotlib's axes."""
    confusion, errors = report.confusion, Counter[str]()
    for pair, count in confusion.items():
        errors.update(dict.fromkeys(pair, count * (pair[0] != pair[1])))
    shown = dict(errors.most_common(most))
    labels = [label for label in confusion_labels(confusion) if label in shown]
    if not labels:
        raise ValueError("the report has nothing to plot")
    counts = np.array([[confusion[gold, guess] for guess in labels] for gold in labels])
    shades = np.sqrt(counts - np.diag(counts.diagonal()))
    axes = axes or _new_axes((7.5, 6.5))
    axes.imshow(shades, cmap="Oranges", vmin=0, vmax=1.5 * max(shades.max(), 1))
    for row, column in zip(*counts.nonzero()):
        axes.text(column, row, counts[row, column], ha="center", va="center", fontsize=8)
    axes.set_xticks(range(len(labels)), labels, rotation=90, parse_math=False)
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set(xlabel="guessed", ylabel="gold")
    return axes


def plot_learning_curve(
    curves: LearningCurve | Mapping[str, LearningCurve], axes: Any = None
) -> Any:
    """Draw one curve, or several by name, with 95% intervals. Returns matplotlib's axes."""
    axes = axes or _new_axes((6.5, 4))
    for name, curve in (curves if isinstance(curves, Mapping) else {"": curves}).items():
        sizes, reports = list(curve.reports), list(curve.reports.values())
        axes.plot(sizes, [100 * report.figure for report in reports], marker="o", label=name)
        axes.fill_between(sizes, *(100 * np.array([r.interval() for r in reports]).T), alpha=0.2)
        axes.set(xscale="log", xlabel="training sentences", ylabel=reports[0].METRIC)
    if isinstance(curves, Mapping):
        axes.legend()
    return axes


def _new_axes(size: tuple[float, float]) -> Any:
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("plots need matplotlib: pip install 'nltk_mbsp[plot]'") from error
    return pyplot.subplots(figsize=size, layout="constrained")[1]
