"""What mbt says on standard error when it is done."""

import math
import time
from collections import Counter

from nltk_mbsp.timbl.mbt.feature_columns import KNOWN, UNKNOWN


class Report:
    def __init__(self, scored: bool) -> None:
        self._scored, self._start = scored, time.perf_counter()
        self._words, self._right = Counter[str](), Counter[str]()

    def add(self, marks: list[str], tags: list[str], truths: list[str]) -> None:
        self._words.update(marks)
        self._right.update([mark for mark, tag, truth in zip(marks, tags, truths) if tag == truth])

    def __str__(self) -> str:
        words, right, total = self._words, self._right, self._words.total()
        lines = [f"Done: {total} words processed.\n"]
        if self._scored:
            lines.append("Classification Statistics:\n")
            for title, mark in ("Known", KNOWN), ("UnKnown", UNKNOWN):
                score = f"{_share(right[mark], words[mark]):g}  ({right[mark]}/{words[mark]})"
                lines.append(f"  {title} Words:\n\noverall accuracy:        {score}\n")
            share = 100 * _share(right.total(), total)
            lines.append(f"  Total        : {right.total()}\tcorrect from {total} ({share:g} %)")
        else:
            share = 100 * _share(words[UNKNOWN], total)
            lines.append(f"  Known   words: {words[KNOWN]}")
            lines.append(f"  Unknown words: {words[UNKNOWN]} ({share:g} %)")
            lines.append(f"  Total        : {total}")
        return "\n".join([*lines, timing(total, self._start)])


def timing(words: int, start: float) -> str:
    seconds = time.perf_counter() - start
    return f"  Time used: {seconds:.2f}\n  Words/sec: {words / seconds:.0f}"


def _share(part: int, whole: int) -> float:
    return part / whole if whole else math.nan
