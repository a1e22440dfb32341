"""Inputs that the suites share. No model was trained or tuned on these novels."""

import gzip
from functools import cache

import conllu
from nltk.corpus import gutenberg

from benchmarks.harness import SHARED


def ewt_tagged(split):
    with gzip.open(SHARED / f"corpora/ewt/{split}.conllu.gz", "rt", encoding="utf-8") as file:
        return [
            [(token["form"], token["xpos"]) for token in sentence if isinstance(token["id"], int)]
            for sentence in conllu.parse_incr(file)
        ]


def novel_text(characters):
    """The start of three novels, in equal parts."""
    names = ["austen-persuasion.txt", "chesterton-brown.txt", "melville-moby_dick.txt"]
    return "\n\n".join(gutenberg.raw(name)[: characters // 3] for name in names)


@cache
def novel_sentences(tokens):
    from nltk import sent_tokenize, word_tokenize

    text = novel_text(int(4.8 * tokens))
    return [word_tokenize(sentence, preserve_line=True) for sentence in sent_tokenize(text)]
