"""Sets of words that the tokenizer keeps whole."""

import re
from collections.abc import Iterable

from nltk_mbsp._native.tokenizer.sentence_splitter import SentenceSplitter
from nltk_mbsp._native.tokenizer.token_rules import TokenRules
from nltk_mbsp.lang.en.tokenizer_lexicon import VOCABULARY, is_hyphenated_word


class Range(list[str]):
    """A list of words, and ``patterns``: regular expressions that match further whole words.

    >>> versions = Range(["Yahoo!"], patterns=[r"v\\d+:\\w+"])
    >>> "Yahoo!" in versions, "v2:beta" in versions, "v2" in versions
    (True, True, False)
    """

    def __init__(
        self, words: Iterable[str] = (), patterns: Iterable[str | re.Pattern[str]] = ()
    ) -> None:
        for name, value in (("words", words), ("patterns", patterns)):
            if isinstance(value, str | re.Pattern):
                raise TypeError(f"{name} must be a list: write [{value!r}]")
        super().__init__(words)
        self.patterns = [re.compile(pattern) for pattern in patterns]

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and (
            super().__contains__(word) or any(re.fullmatch(each, word) for each in self.patterns)
        )


class _Predefined(Range):
    """What one of the scanner's own rules recognises, and whatever the user adds."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def __contains__(self, word: object) -> bool:
        rules = TokenRules(VOCABULARY, True, self.name == "biomedical")
        scanner = SentenceSplitter(rules, False, None, is_hyphenated_word)
        return super().__contains__(word) or (
            isinstance(word, str) and scanner.get_range_name(word) == self.name
        )


abbreviations: Range = _Predefined("abbreviations")
numeric: Range = _Predefined("numeric")
URI: Range = _Predefined("URI")
entities: Range = _Predefined("entities")
biomedical: Range = _Predefined("biomedical")
PREDEFINED = (abbreviations, numeric, URI, entities, biomedical)

# Where a word may stop: before punctuation that runs to the next space, or before 's.
_ENDING = re.compile(r"(?:['’][sS])?\W{0,8}\Z")
_LONGEST_ENDING = 10


class Protector:
    """A copy of some ranges' words and patterns, which the scanner asks about each word."""

    def __init__(self, ranges: Iterable[Range]) -> None:
        self.words: set[str] = set()
        self.patterns: list[re.Pattern[str]] = []
        for each in ranges:
            if not isinstance(each, Range):
                raise TypeError(f"expected a list of ranges, found {each!r}: use [Range([...])]")
            for word in each:
                if not isinstance(word, str) or word.split() != [word]:
                    raise ValueError(f"a word in a range is a string without spaces, not {word!r}")
            self.words.update(each)
            self.patterns.extend(map(re.compile, each.patterns))

    def __bool__(self) -> bool:
        return bool(self.words or self.patterns)

    def __call__(self, run: str) -> int:
        """The length of the longest listed word that starts this run of non-spaces, or 0."""
        for stop in range(len(run), max(0, len(run) - _LONGEST_ENDING - 1), -1):
            if _ENDING.match(run, stop):
                word = run[:stop]
                if word in self.words or any(each.fullmatch(word) for each in self.patterns):
                    return stop
        return 0
