"""Conversion of noun phrases from CoNLL-2000's convention to that of treebank_chunk."""

from collections.abc import Sequence

from nltk_mbsp import schemes


def convert_to_treebank_nps(labels: list[str], tags: Sequence[str], start: int, stop: int) -> None:
    """Join a possessive to its owner, and leave conjunctions and prepositions out of NPs."""
    for first, end, kind in schemes.spans(labels[start:stop]):
        first, end = start + first, start + end
        if kind != "NP":
            continue
        if tags[first] == "POS" and first > start and labels[first - 1].endswith("-NP"):
            labels[first] = "I-NP"
        outside = ("CC", "IN", "TO", ",") if "CC" in tags[first + 1 : end] else ("IN", "TO")
        for i in range(first, end - 1):
            if tags[i] in outside:
                labels[i], labels[i + 1] = "O", "B-NP"
                if tags[i] == "IN" and tags[first].startswith(("RB", "JJR")):  # more than
                    labels[first:i] = ["O"] * (i - first)
