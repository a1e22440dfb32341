"""Word classes for the bundled models."""

import re
from collections import defaultdict
from functools import cache

from nltk_mbsp.utils.text_input import read_lines
from training.corpora.gold import CORPORA

_SLOTS = {"N": ["NNS"], "A": ["JJR", "JJS"], "V": ["VBD", "VBG", "VBZ"]}
_BASES = {"N": "NN", "A": "JJ", "V": "VB"}


@cache
def inflection_classes() -> dict[str, str]:
    """The tags that AGID allows for each word in lower case, such as ``NNS VBZ``."""
    tags: defaultdict[str, set[str]] = defaultdict(set)
    for line in read_lines(CORPORA / "agid/infl.txt.gz", "latin-1"):
        head, _, forms = line.partition(": ")
        lemma, kind = head.split()
        slots = [re.sub(r"\{.*?\}", "", slot).split(",") for slot in forms.split("|")]
        if lemma[0].isupper():
            tags[lemma.lower()].add("NNP")
            continue
        tags[lemma].add(_BASES[kind[0]] + kind[1:])
        names = _SLOTS[kind[0]] if len(slots) != 4 else ["VBD", "VBN", "VBG", "VBZ"]
        for name, slot in zip(names, slots if len(slots) == len(names) else []):
            for form in slot:
                if (word := form.split()[0]).isalpha():
                    tags[word].add(name)
    return {word: " ".join(sorted(some)) for word, some in tags.items()}
