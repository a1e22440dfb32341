"""What (form, tag, lemma) triples say about each word and each tag."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from nltk_mbsp._native.core.normalization import normalize_words
from nltk_mbsp.stages.lemmatizer.edit_scripts import Edit

Triple = tuple[str, str, str]

NO_TAG = ""
# A word also counts under its WordNet tag, and under no tag.
WORDNET = {
    **dict.fromkeys(["NN", "NNS"], "n"),
    **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], "v"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "a"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "r"),
}
ALIASES = {"s": "a", "NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def checked(triples: Iterable[Any]) -> list[Triple]:
    result = []
    for number, triple in enumerate(triples):
        form, tag, lemma = (
            triple if isinstance(triple, tuple | list) and len(triple) == 3 else [0] * 3
        )
        if lemma is None and isinstance(form, str):  # a missing value in a treebank
            continue
        if not (isinstance(form, str) and isinstance(tag, str | None) and isinstance(lemma, str)):
            raise ValueError(
                f"item {number}: expected a (form, tag, lemma) triple of strings, got "
                f"{triple!r:.80}; give one flat list, not a list of sentences"
            )
        if form and not lemma:
            raise ValueError(f"item {number}: {form!r:.60} has an empty lemma; give it one")
        result.append((form, tag or NO_TAG, lemma))
    return result


@dataclass(frozen=True)
class Evidence:
    """Forms are in lower case. Of a word's lemmas the most frequent wins, then the first."""

    edits: dict[str, dict[str, Edit]]  # by tag, then form
    keeps_case: dict[str, dict[str, bool]]  # likewise, where there is evidence

    @classmethod
    def of(cls, triples: list[Triple]) -> "Evidence":
        counts = Counter(triples)
        ends = range(1, len(counts) + 1)
        forms = normalize_words([form for form, _, _ in counts], ends)
        lemmas = normalize_words([lemma for _, _, lemma in counts], ends)
        votes: defaultdict[tuple[str, str], dict[Edit, int]] = defaultdict(dict)
        capitals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for form, lemma, ((_, tag, _), count) in zip(forms, lemmas, counts.items()):
            lower = form.lower()
            edit = Edit.between(lower, lemma.lower())
            for name in dict.fromkeys([NO_TAG, tag, WORDNET.get(tag, tag)]):
                vote = votes[name, lower]
                vote[edit] = vote.get(edit, 0) + count
                # With no tag, a word that is usually in lower case is taken for a common word.
                if form != lower or name == NO_TAG:
                    capitals[name][lower] += count if lemma != lemma.lower() else -count
        edits: dict[str, dict[str, Edit]] = {NO_TAG: {}}
        for (tag, form), vote in votes.items():
            edits.setdefault(tag, {})[form] = max(vote, key=vote.__getitem__)
        return cls(edits, {tag: {f: n > 0 for f, n in capitals[tag].items()} for tag in edits})

    def tag_keeps_case(self, tag: str) -> bool:
        """Whether a new word keeps its capitals. With no tag, it may well be a name."""
        answers = self.keeps_case[tag].values()
        return tag == NO_TAG or 2 * sum(answers) > len(answers)
