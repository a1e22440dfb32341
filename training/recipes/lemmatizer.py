"""Lemmas from EWT and GUM, where they can be counted, and from AGID for all other words."""

import re
from collections import Counter
from collections.abc import Iterator

from nltk_mbsp.lemma import MemoryBasedLemmatizer
from nltk_mbsp.utils.text_input import read_lines
from training.corpora.gold import CORPORA

Triple = tuple[str, str, str]

_SLOTS = {
    ("N", 1): ["NNS"],
    ("A", 2): ["JJR", "JJS"],
    ("V", 3): ["VBD", "VBG", "VBZ"],
    ("V", 4): ["VBD", "VBN", "VBG", "VBZ"],
}
_BASES = {"N": "NN", "A": "JJ", "V": "VB"}
_INFLECTED = ("NNS", "NNPS", "VB", "JJR", "JJS", "RBR", "RBS")
_CLITICS = ("n't", "'ll", "'d", "wo", "ca", "sha")
# A form with no mark of doubt, and its variant level.
_SURE = re.compile(r"([a-z']+)<?(?: ([\d.]+))?(?: \{.*\})?")


def build(model: str) -> MemoryBasedLemmatizer:
    return MemoryBasedLemmatizer(triples())


def triples() -> list[Triple]:
    counted = [*treebank_triples("ewt"), *treebank_triples("gum")]
    listed = [triple for _, triple in sorted(agid_triples(), key=lambda item: item[0])]
    function_words = find_function_words(counted)
    return [
        (form, tag, lemma)
        for form, tag, lemma in counted + listed
        if tag != "NNS" or form.lower() not in function_words
    ]


def find_function_words(counted: list[Triple]) -> set[str]:
    """Return the forms that are nearly always pronouns, adverbs, prepositions or auxiliaries.

    AGID lists some as plurals, such as *his* of *hi*, and the corpora have a few as typos.
    """
    counts = Counter(form.lower() for form, _, _ in counted)
    function_counts = Counter(
        form.lower()
        for form, tag, lemma in counted
        if tag.startswith(("PRP", "RB", "IN", "DT", "W")) or lemma in ("be", "have")
    )
    return {form for form, count in function_counts.items() if count > 0.9 * counts[form]}


def treebank_triples(name: str, split: str = "train") -> Iterator[Triple]:
    """Only inflection is undone: *us* stays *us*, and no spelling is corrected."""
    for line in read_lines(CORPORA / name / f"{split}.conllu.gz", "utf-8"):
        cells = line.rstrip("\n").split("\t")
        if len(cells) != 10 or not cells[0].isdigit():
            continue
        _, form, lemma, _, tag, marks, *_ = cells
        misspelt = "Typo=Yes" in marks and lemma not in ("be", "have")  # "it s", "I ve"
        if lemma == "_" or misspelt or tag in ("GW", "XX", "AFX"):
            continue
        clitic = tag in ("MD", "RB", "PRP") and form.lower().replace("’", "'") in _CLITICS
        shortened = (
            "Abbr=Yes" in marks and tag == "NNS" and not form.lower().startswith(lemma.lower())
        )
        if shortened or not (clitic or tag.startswith(_INFLECTED)):
            lemma = form
        if tag in ("NNP", "ADD"):
            yield form, tag, form
        elif tag == "NNPS":
            yield form, tag, lemma.capitalize() if lemma.islower() and form.istitle() else lemma
        else:
            yield form, tag, lemma.lower()


def agid_triples() -> Iterator[tuple[float, Triple]]:
    """Each with a rank. Where no corpus decides between two lemmas, the lower rank does."""
    for line in read_lines(CORPORA / "agid/infl.txt.gz", "latin-1"):
        head, _, rest = line.strip().partition(": ")
        lemma, kind = head.split()
        if not lemma.islower():
            if kind == "N":
                yield 3, (lemma, "NNP", lemma)
            continue
        doubt = 4 * kind.endswith("?")
        slots = rest.split(" | ")
        found = [
            (doubt + 2 * float(match[2] or 0) + 0.5 * (tag == "NNS"), (match[1], tag, lemma))
            for tag, slot in zip(_SLOTS.get((kind[0], len(slots)), []), slots)
            for entry in slot.split(", ")
            if (match := _SURE.fullmatch(entry))
        ]
        if kind[0] == "A" and len({tag for _, (_, tag, _) in found}) < 2:
            found = []  # such as "seer" from "see"
        if found or not doubt:
            yield doubt + 1, (lemma, _BASES[kind[0]], lemma)
        yield from found
        if len(slots) == 3:
            yield from ((r, (form, "VBN", lemma)) for r, (form, tag, _) in found if tag == "VBD")
