"""Both patterns as one set of templates: the word, the switch, and a part for each base."""

from nltk_mbsp.learn.feature_templates import LABEL, Layout, Templates
from nltk_mbsp.timbl.mbt.corpus import Corpus
from nltk_mbsp.timbl.mbt.feature_columns import word_columns
from nltk_mbsp.timbl.mbt.feature_patterns import BOUNDARY, pattern_features
from nltk_mbsp.timbl.mbt.vocabulary import Vocabulary

# The places of the word, which only lessons read, and of the switch: as features and as columns.
WORD, SWITCH = 0, 1


def parts_of(n_known: int, n_unknown: int) -> tuple[slice, slice]:
    """Where the features of the two bases lie."""
    middle = SWITCH + 1 + n_known
    return slice(SWITCH + 1, middle), slice(middle, middle + n_unknown)


class Features:
    def __init__(self, known_pattern: str, unknown_pattern: str, n_extras: int) -> None:
        self.patterns, self.n_extras = (known_pattern, unknown_pattern), n_extras
        extras = [f"extra{number}" for number in range(1, n_extras + 1)]
        known, unknown = (
            pattern_features(pattern) + [f"{name}[0]" for name in extras]
            for pattern in self.patterns
        )
        names = ["token[0]", "known[0]", *known, *unknown]
        self.parts = parts_of(len(known), len(unknown))
        columns = dict.fromkeys(name.partition("[")[0] for name in names)
        self._on_words = [name for name in columns if name not in (LABEL, *extras)]
        self.templates = Templates(names, Layout((*self._on_words, *extras), boundary=BOUNDARY))

    def described(self, corpus: Corpus, vocabulary: Vocabulary) -> list[list[str]]:
        """The layout's columns for the corpus's distinct tokens."""
        width = 1 + self.n_extras
        words, *extras = corpus.map_fields(vocabulary.normalize, width).fields[:width]
        return [*word_columns(self._on_words, words, vocabulary), *extras]
