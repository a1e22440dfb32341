"""Text of kinds that the treebanks lack, with model-labelled tags and chunks."""

from functools import cache

from nltk.corpus import gutenberg, inaugural, webtext, wordnet

from nltk_mbsp import Tokenizer
from nltk_mbsp.utils.parallel import spans_of
from training import teachers
from training.corpora.gold import gold, rows

Labelled = list[tuple[str, str, str]]

# The benchmarks read other books.
_BOOKS = (
    *("austen-emma", "bryant-stories", "burgess-busterbrown", "carroll-alice"),
    *("chesterton-thursday", "edgeworth-parents"),
)
_BOOK_CHARACTERS = 250_000
_LONGEST = 60  # tokens; longer sentences are mostly several that were not split


@cache
def model_labelled(source: str) -> list[Labelled]:
    """``books``, ``speeches``, ``web``, ``dictionary``, or a corpus such as ``conll2000``."""
    if source in _TEXTS:
        split = map(Tokenizer().segment, _TEXTS[source]())
        sentences = [tuple(some.words[a:b]) for some in split for a, b in spans_of(some.ends)]
        sentences = list(dict.fromkeys(s for s in sentences if 1 < len(s) <= _LONGEST))
    else:
        sentences = [[word for (word,) in sentence] for sentence in rows(gold(source), "words")]
    labels = teachers.labels_of("syntax", sentences)
    return [[(word, *two) for word, two in zip(*both)] for both in zip(sentences, labels)]


def _books() -> list[str]:
    # These files mark italics with underscores.
    return [gutenberg.raw(f"{name}.txt")[:_BOOK_CHARACTERS].replace("_", "") for name in _BOOKS]


def _speeches() -> list[str]:
    return [inaugural.raw(name) for name in inaugural.fileids() if name >= "1900"]


def _web() -> list[str]:
    """Every line stands alone. Overheard talk comes without its speaker."""
    lines = [line for name in ("firefox", "wine") for line in _lines(name)]
    return lines + [line.partition(": ")[2] for line in _lines("overheard")]


def _lines(name: str) -> list[str]:
    return webtext.raw(f"{name}.txt").splitlines()


def _dictionary() -> list[str]:
    """WordNet's examples, which show rare words in short clauses. Most get a capital and a stop."""
    examples = [text for sense in wordnet.all_synsets() for text in sense.examples()]
    return [
        text[0].upper() + text[1:] + "." if number % 4 and text[-1].isalpha() else text
        for number, text in enumerate(filter(None, examples))
    ]


_TEXTS = {"books": _books, "speeches": _speeches, "web": _web, "dictionary": _dictionary}
