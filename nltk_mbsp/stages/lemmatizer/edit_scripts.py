"""The change that turns a word form into its lemma."""

from difflib import SequenceMatcher
from typing import NamedTuple

from nltk_mbsp.learn.serialization import Saved

_LONGEST_COMPARED = 60  # finding a stem inside a word takes quadratic time


class Edit(NamedTuple):
    old_start: str = ""
    new_start: str = ""
    old_end: str = ""
    new_end: str = ""

    @classmethod
    def between(cls, form: str, lemma: str) -> "Edit":
        """Only the ending changes, unless a longer stem lies further in, as in *gemacht*."""
        at = to = size = 0
        while size < len(form) and form[size] == lemma[size : size + 1]:
            size += 1
        if size < min(len(form), len(lemma)) / 2 and len(form + lemma) <= 2 * _LONGEST_COMPARED:
            match = SequenceMatcher(None, form, lemma).find_longest_match()
            if match.size > max(size, 2):
                at, to, size = match
        return cls(form[:at], lemma[:to], form[at + size :], lemma[to + size :])

    def __str__(self) -> str:
        start = f"{self.old_start}- > {self.new_start}-" if self.old_start or self.new_start else ""
        end = f"-{self.old_end} > -{self.new_end}" if self.old_end or self.new_end else ""
        return ", ".join(filter(None, [start, end])) or "unchanged"


UNCHANGED = Edit()


def restore_edits(saved: Saved) -> list[Edit]:
    """Undo a header's flat list of ``edits``. The first one changes nothing."""
    parts = saved.strings("edits")
    edits = [Edit(*parts[i : i + 4]) for i in range(0, len(parts), 4)]
    if len(parts) % 4 or edits[:1] != [UNCHANGED]:
        raise ValueError("its edits are incomplete")
    return edits
