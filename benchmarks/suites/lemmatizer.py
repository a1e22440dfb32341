"""The bundled lemmatizer against WordNet's, on EWT test with the bundled tagger's tags."""

from collections.abc import Iterator

from nltk.stem import WordNetLemmatizer

from benchmarks.harness import SHARED, Row, timed
from nltk_mbsp.lemma import MemoryBasedLemmatizer
from nltk_mbsp.tag import MemoryBasedTagger
from nltk_mbsp.utils.text_input import read_lines

_WORDNET = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def gold_lemmas(split: str) -> list[list[tuple[str, str, str]]]:
    text = "".join(read_lines(SHARED / f"corpora/ewt/{split}.conllu.gz", "utf-8"))
    blocks = ([line.split("\t") for line in b.split("\n")] for b in text.strip().split("\n\n"))
    return [[(c[1], c[4], c[2]) for c in block if c[0].isdigit()] for block in blocks]


def accuracy(gold: list[list[tuple[str, str, str]]], guessed: list[list[str]]) -> float:
    """Over common nouns, verbs and adjectives without digits, ignoring case."""
    right = [
        guess.lower() == lemma.lower()
        for sentence, guesses in zip(gold, guessed)
        for (word, tag, lemma), guess in zip(sentence, guesses)
        if (tag in ("NN", "NNS") or tag[:2] in ("VB", "JJ")) and not any(map(str.isdigit, word))
    ]
    return 100 * sum(right) / len(right)


def run() -> Iterator[Row]:
    gold = gold_lemmas("test")
    tagged = MemoryBasedTagger().tag_sents([word for word, _, _ in s] for s in gold)
    ours, wordnet = MemoryBasedLemmatizer(threads=1), WordNetLemmatizer().lemmatize

    def peer(sentences: list[list[tuple[str, str]]]) -> list[list[str]]:
        return [[wordnet(w.lower(), _WORDNET.get(t[:2], "n")) for w, t in s] for s in sentences]

    us, them = (timed(work, lambda: tagged, rounds=5) for work in (ours.lemmatize_sents, peer))
    yield Row(
        "Lemmas, EWT test",
        "WordNetLemmatizer",
        sum(map(len, gold)),
        us.seconds,
        them.seconds,
        accuracy(gold, us.result),
        accuracy(gold, them.result),
    )
