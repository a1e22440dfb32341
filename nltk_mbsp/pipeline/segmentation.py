"""Sentences and words from users' tokenizers, or from lines and spaces."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from nltk.tokenize.api import TokenizerI

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.pipeline.nltk_adapters import Adapter
from nltk_mbsp.tokenize import LONGEST_SENTENCE, SentenceTokenizer, Tokenizer
from nltk_mbsp.utils.parallel import weighed_batches
from nltk_mbsp.utils.text_input import lines_of


def check_length(words: list[str]) -> list[str]:
    if len(words) > LONGEST_SENTENCE:
        raise ValueError(
            f"a sentence of {len(words):,} tokens is over the limit of {LONGEST_SENTENCE:,}; "
            "split it, or let our tokenizer find the sentences"
        )
    return words


class Segmenter:
    """Sentences from one tokenizer and words from another. Without them, lines and spaces."""

    def __init__(self, words: TokenizerI | None, sentences: TokenizerI | None) -> None:
        self._words = words and _Tokenizer("tokenizer", words)
        self._sentences = sentences and _Tokenizer("sentence_tokenizer", sentences)

    def segment_stream(self, pieces: Iterable[str]) -> Iterator[Columns]:
        for batch in weighed_batches(self._tokenised(pieces), lambda s: len(s[0]), 4000):
            columns, spans = Columns(), []
            for words, places in batch:
                columns.words += words
                columns.ends.append(len(columns.words))
                spans += places
            if len(spans) == len(columns.words):
                columns.spans = np.array(spans, np.int64)
            yield columns

    def _tokenised(
        self, pieces: Iterable[str]
    ) -> Iterator[tuple[list[str], list[tuple[int, int]]]]:
        for number, (start, sentence) in enumerate(self._split(pieces), 1):
            words = self._words.split(sentence) if self._words else sentence.split()
            try:
                check_length(words)
            except ValueError as error:
                unit = "sentence" if self._sentences else "line"
                raise ValueError(f"{unit} {number}: {error}") from None
            if words:
                yield words, [(a + start, b + start) for a, b in _places(words, sentence)]

    def _split(self, pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
        if self._sentences:
            text = "".join(pieces)
            sentences = self._sentences.split(text)
            yield from ((a, s) for s, (a, _) in zip(sentences, _places(sentences, text)))
            return
        start = 0
        for line in lines_of(pieces, "the text"):
            yield start, line
            start += len(line)


class _Tokenizer(Adapter):
    METHODS = ("tokenize",)

    def split(self, text: str) -> list[str]:
        return list(self._call("tokenize", text))


def _places(tokens: list[str], text: str) -> Iterator[tuple[int, int]]:
    """Where the tokens lie. A rewritten one has an empty span, but for NLTK's quotes."""
    stop = 0
    for token in tokens:
        start = text.find(token, stop, stop + len(token) + _LONGEST_GAP)
        if token in ("``", "''") and (quote := _QUOTE.match(text, stop)):
            start, stop = quote.span(1)
        else:
            start, stop = (start, start + len(token)) if start >= 0 else (stop, stop)
        yield start, stop


_LONGEST_GAP = 10_000
_QUOTE = re.compile(r"""\s*("|``|'')""")


def create_segmenter(
    words: TokenizerI | None, sentences: TokenizerI | None
) -> Tokenizer | Segmenter:
    if sentences is True and type(words) is Tokenizer:
        return words
    return Segmenter(words, (words and SentenceTokenizer()) if sentences is True else sentences)
