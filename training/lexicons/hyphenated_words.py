"""Rebuild the tokenizer's list of words whose hyphen stays at a line end."""

import lzma
import re
from collections import Counter
from pathlib import Path

from nltk.corpus import wordnet

from nltk_mbsp.lang.en.tokenizer_lexicon import HYPHENATED_WORDS_PATH
from training.corpora.gold import CORPORA

_HYPHENATED = re.compile(r"[a-z]{2,}-[a-z]{2,}")
_MIN_COUNT = 3
# A hyphenated form that is this much rarer than the joined one is only a variant spelling.
_MAX_JOINED_RATIO = 10
# After these prefixes a hyphen can distinguish two words, so frequency does not decide.
_DISTINGUISHING_PREFIXES = ("re-", "co-")


def find_hyphenated_words() -> list[str]:
    """Return the two-part words of WordNet and the raw corpus that are not mere variants."""
    counts = Counter[str]()
    with lzma.open(CORPORA / "raw/sentences.tsv.xz", "rt", encoding="utf-8") as lines:
        for line in lines:
            counts.update(line.lower().split())
    words = {word for word, count in counts.items() if count >= _MIN_COUNT}
    return sorted(
        word
        for word in filter(_HYPHENATED.fullmatch, words.union(wordnet.all_lemma_names()))
        if word.startswith(_DISTINGUISHING_PREFIXES)
        or counts[word.replace("-", "")] <= _MAX_JOINED_RATIO * counts[word]
    )


if __name__ == "__main__":
    Path(str(HYPHENATED_WORDS_PATH)).write_text(
        "\n".join(find_hyphenated_words()) + "\n", encoding="utf-8"
    )
