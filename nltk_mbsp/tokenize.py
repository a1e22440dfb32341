"""Words and sentences, with their places in the text."""

import reprlib
from collections.abc import Iterable, Iterator

import numpy as np
from nltk.tokenize.api import TokenizerI

from nltk_mbsp._native.tokenizer.lexer import LONGEST_TOKEN
from nltk_mbsp._native.tokenizer.sentence_splitter import LONGEST_SENTENCE, SentenceSplitter
from nltk_mbsp._native.tokenizer.token_rules import TokenRules
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.tokenizer_lexicon import VOCABULARY, is_hyphenated_word
from nltk_mbsp.ranges import PREDEFINED, Protector, Range
from nltk_mbsp.utils.parallel import spans_of

__all__ = [
    "LONGEST_SENTENCE",
    "LONGEST_TOKEN",
    "Range",
    "SentenceTokenizer",
    "Tokenizer",
    "sent_tokenize",
    "word_tokenize",
]

_Batch = tuple[list[str], list[int], bytearray]

# The scanner copies what it is fed, so it gets a long text a little at a time.
_BLOCK = 1 << 15

_FULL_FORMS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"wo": "will", "ca": "can", "sha": "shall"}


class _Scanner(TokenizerI):
    def __init__(
        self,
        *,
        ranges: Iterable[Range] = (),
        strip_markup: bool = False,
        penn: bool = True,
        biomedical: bool = False,
    ) -> None:
        self._protector = Protector([*PREDEFINED, *ranges]) or None
        self._strip_markup, self._penn, self._biomedical = strip_markup, penn, biomedical

    def _scan(self, pieces: Iterable[str], treebank_quotes: bool = False) -> Iterator[_Batch]:
        rules = TokenRules(VOCABULARY, self._penn, self._biomedical)
        segmenter = SentenceSplitter(rules, self._strip_markup, self._protector, is_hyphenated_word)
        for piece in pieces:
            if not isinstance(piece, str):
                raise TypeError(
                    f"expected a string, not the {type(piece).__name__} {reprlib.repr(piece)}; "
                    "decode bytes, and pass texts one at a time"
                )
            for start in range(0, len(piece), _BLOCK):
                segmenter.feed(piece[start : start + _BLOCK], False)
                while batch := segmenter.take_batch(treebank_quotes):
                    yield batch
        segmenter.feed("", True)
        while batch := segmenter.take_batch(treebank_quotes):
            yield batch

    def tokenize(self, s: str) -> list[str]:
        return [s[start:stop] for start, stop in self.span_tokenize(s)]


class Tokenizer(_Scanner):
    """Splits text of any number of sentences into words, by the Penn Treebank's conventions.

    >>> Tokenizer().tokenize("Dr. Lee doesn't owe $4.50.")
    ['Dr.', 'Lee', 'does', "n't", 'owe', '$', '4.50', '.']

    ``ranges`` lists further words to keep whole. ``strip_markup`` skips HTML and XML tags.
    ``penn=False`` splits units from numbers, and ``segment`` then spells contractions out.
    ``biomedical`` keeps names such as 1',2'-diol whole.
    """

    def span_tokenize(self, s: str) -> Iterator[tuple[int, int]]:
        for _, _, spans in self._scan([s]):
            offsets = iter(memoryview(spans).cast("q"))
            yield from zip(offsets, offsets)

    def segment(self, text: str) -> Columns:
        """Words, sentence ends and spans. A word broken at a line end is joined."""
        words: list[str] = []
        ends: list[int] = []
        spans = bytearray()
        for more_words, more_ends, more_spans in self._scan([text]):
            ends += [len(words) + end for end in more_ends]
            words += more_words
            spans += more_spans
        return self._columns(words, ends, spans)

    def segment_stream(self, pieces: Iterable[str]) -> Iterator[Columns]:
        """``segment`` of the joined pieces, in batches of whole sentences and bounded memory.

        Spans count from the start of the stream, and ``ends`` from the start of the batch.
        """
        for batch in self._scan([pieces] if isinstance(pieces, str) else pieces):
            yield self._columns(*batch)

    def _columns(self, words: list[str], ends: list[int], spans: bytearray) -> Columns:
        if not self._penn:
            _spell_out(words, ends)
        return Columns(words, ends, np.frombuffer(spans, np.int64).reshape(-1, 2))


class SentenceTokenizer(_Scanner):
    """Splits text into sentences. It takes the options of ``Tokenizer``.

    >>> SentenceTokenizer().tokenize("“We won.” They left.")
    ['“We won.”', 'They left.']
    """

    def span_tokenize(self, s: str) -> Iterator[tuple[int, int]]:
        for _, ends, spans in self._scan([s]):
            offsets = memoryview(spans).cast("q")
            for first, end in spans_of(ends):
                yield offsets[2 * first], offsets[2 * end - 1]


def _spell_out(words: list[str], ends: list[int]) -> None:
    """Turn "wo n't" into "will not". 's and 'd stay, since each has several full forms."""
    for first, end in spans_of(ends):
        for i in range(first + 1, end):
            if full := _FULL_FORMS.get(words[i].lower().replace("’", "'")):
                words[i] = _cased(full, words[i])
                if full == "not" and (verb := _BEFORE_NOT.get(words[i - 1].lower())):
                    words[i - 1] = _cased(verb, words[i - 1])


def _cased(word: str, model: str) -> str:
    return word.upper() if model.isupper() else word.title() if model[0].isupper() else word


_WORDS, _SENTENCES = Tokenizer(), SentenceTokenizer()


def word_tokenize(text: str, language: str = "english", preserve_line: bool = False) -> list[str]:
    """Like ``nltk.word_tokenize``: straight double quotes become `` and ''.

    ``preserve_line`` changes nothing: words and sentences are found in the same pass.
    """
    _require_english(language)
    words: list[str] = []
    for more, _, _ in _WORDS._scan([text], treebank_quotes=True):
        words += more
    return words


def sent_tokenize(text: str, language: str = "english") -> list[str]:
    """Like ``nltk.sent_tokenize``."""
    _require_english(language)
    return _SENTENCES.tokenize(text)


def _require_english(language: str) -> None:
    if language != "english":
        raise ValueError(
            f"only language='english' is bundled, not {language!r}; give that language's "
            "abbreviations to Tokenizer(ranges=[Range([...])]), or train nltk's PunktTrainer"
        )
