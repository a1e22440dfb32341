"""What TiMBL prints: the statistics of a base, and the scores of a test."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

import numpy as np

from nltk_mbsp.learn.classic.learners import Classic
from nltk_mbsp.learn.classic.settings import IGNORED
from nltk_mbsp.timbl.input_formats import Fields, bytes_of, escaped
from nltk_mbsp.timbl.instance_base import InstanceBase
from nltk_mbsp.timbl.instance_base_writer import permutation
from nltk_mbsp.timbl.options import Options
from nltk_mbsp.timbl.predictor import EPSILON, Verdicts

_UNSEEN = -1
_SCALINGS = {None: "None", 0: "Probability", 1: "AddFactor", 2: "LogProbability"}


class Report:
    def __init__(self, labels: list[str], *, searched: bool = True) -> None:
        self._searched = searched
        self._names = list(map(escaped, labels))
        self._ids = {bytes_of(label): number for number, label in enumerate(labels)}
        self._pairs = Counter[tuple[int, int]]()  # of the true class and the answer
        self.tested = self.correct = self._exact = self._ties = self._good_ties = 0

    def add(self, batch: list[Fields], verdicts: Verdicts) -> None:
        truths = [self._ids.get(fields[-1], _UNSEEN) for fields in batch]
        right, tied = verdicts["label"] == truths, verdicts["tied"] > 0
        self._pairs.update(zip(truths, verdicts["label"].tolist()))
        self.tested += len(batch)
        self.correct += int(right.sum())
        self._exact += int((np.abs(verdicts["distance"]) < EPSILON).sum())
        self._ties += int(tied.sum())
        self._good_ties += int((tied & right).sum())

    def percentages(self) -> str:
        share = 100 * self.correct / self.tested
        return f"{share:g}\ntested {self.tested} lines \ncorrect {self.correct} lines \n"

    def lines(self, shown: Collection[str]) -> Iterator[str]:
        if "as" in shown:
            yield from self._class_scores("cs" in shown)
        exact = f", of which {self._exact} exact matches " if self._exact and self._searched else ""
        accuracy = f"{self.correct / self.tested:f}  ({self.correct}/{self.tested})"
        yield f"overall accuracy:        {accuracy}{exact}"
        if self._ties:
            ties, verb = (
                (f"were {self._ties} ties", "were") if self._ties > 1 else ("was 1 tie", "was")
            )
            good = f"{self._good_ties} ({100 * self._good_ties / self._ties:.2f}%)"
            yield f"There {ties} of which {good} {verb} correctly resolved"
        if "cm" in shown:
            yield from ("", "Confusion Matrix:")
            yield " " * 8 + "".join(f"{name:>6} " for name in self._names)
            yield " " * 8 + "-" * 7 * len(self._names)
            for truth, name in [*enumerate(self._names), (_UNSEEN, "-*-")]:
                row = "".join(f"{self._pairs[truth, i]:6} " for i in range(len(self._names)))
                yield f"{name:>6} | {row}"
            yield ""

    def _class_scores(self, each: bool) -> Iterator[str]:
        true, given = Counter[int](), Counter[int]()
        for (truth, answer), count in self._pairs.items():
            true[truth] += count
            given[answer] += count
        if each:
            yield "Scores per Value Class:"
            yield "class  |\tTP\tFP\tTN\tFN\tprecision\trecall(TPR)\tFPR\t\tF-score\t\tAUC"
        f_scores, areas = {}, {}
        for label, name in enumerate(self._names):
            hits = self._pairs[label, label]
            wrong, missed = given[label] - hits, true[label] - hits
            others = self.tested - true[label]
            precision, recall = _ratio(hits, given[label]), _ratio(hits, true[label])
            fallout = _ratio(wrong, others)
            f_scores[label] = _ratio(2 * precision * recall, precision + recall)
            areas[label] = (1 + recall - fallout) / 2
            if each:
                scores = precision, recall, fallout, f_scores[label], areas[label]
                counts = "".join(f"   \t{n}" for n in (wrong, others - wrong, missed))
                cells = "".join(" \t (nan)\t" if math.isnan(s) else f" \t{s:.5f}" for s in scores)
                yield f"{name:>6} |    \t{hits}{counts}{cells}"
        known = self.tested - true[_UNSEEN]
        for title, found in ("F-Score beta=1, {}: ", f_scores), ("AUC, {}:            ", areas):
            found = {label: score for label, score in found.items() if not math.isnan(score)}
            micro = _ratio(sum(score * true[label] for label, score in found.items()), known)
            yield f"{title.format('microav')}{micro:f}"
            yield f"{title.format('macroav')}{_ratio(sum(found.values()), len(found)):f}"


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def list_settings(learner: Classic, options: Options) -> dict[str, object]:
    """Return the settings that decide a prediction, by TiMBL's names."""
    return {
        "ALGORITHM": learner.NAME,
        "WEIGHTING": "ud" if options.weight_file else options.learner.weighting,
        "BIN_SIZE": learner.bins,
        "DECAY": learner.decay,
        "DECAYPARAM_A": f"{learner.alpha:#.6g}",
        "DECAYPARAM_B": f"{learner.beta:#.6g}",
        "NORMALISATION": _SCALINGS[options.scaling],
        "NORM_FACTOR": f"{options.addition:#.6g}",
        "VERBOSITY": "+".join(sorted(options.verbosity)).upper(),
        "EXACT_MATCH": str(learner.exact_match).lower(),
        "GLOBAL_METRIC": learner.metric,
        "MVD_LIMIT": learner.min_frequency,
        "NEIGHBORS": learner.k,
    }


def format_settings(settings: Mapping[str, object]) -> str:
    rows = "".join(f"{name:20} : {value}\n" for name, value in settings.items())
    return f"Current Experiment Settings :\n{rows}"


def description(base: InstanceBase) -> Iterator[str]:
    yield f"Number of Features: {base.n_features}"
    if statistics := base.statistics:
        yield f"Lines of data     : {statistics.instances.counts.sum()}"
        yield f"DB Entropy        : {statistics.frequencies.compute_entropy():#.8g}"
        yield f"Number of Classes : {len(base.labels)}"
        yield "\nFeats\tVals\tInfoGain\tGainRatio"
        rows = zip(statistics.metrics, statistics.sizes, *map(statistics.weights, ("ig", "gr")))
        for number, (metric, size, gain, ratio) in enumerate(rows, 1):
            row = " (ignored)" if metric == IGNORED else f"{size:7}\t{gain:#.8g}\t{ratio:#.8g}"
            yield f"{number:5}{row}"
    yield f"\nFeature Permutation :\n{permutation(base)}"
    yield f"Algorithm     : {base.model.learner.NAME}"
    for number, weight in enumerate(base.model.store.weights, 1):
        yield f"Feature {number}\t : {weight:.15f}"
