"""``parse`` and its shortcuts."""

from collections.abc import Iterable, Iterator

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.core.token_fields import ALL, LEMMA, POS
from nltk_mbsp.mbsp import config, decision_log, event_pipeline, parser_cache, tokenizer
from nltk_mbsp.mbsp.tokens import TokenString

Input = str | bytes


def _parsed(
    string: Input, tokenize: bool, wanted: Iterable[str], encoding: str | None
) -> Iterator[Columns]:
    text = [str(tokenizer.raw_text(string, encoding))]
    segmenter = tokenizer.current() if tokenize else parser_cache.loaded()
    for batch in event_pipeline.run(segmenter.segment_stream(text), set(wanted)):
        if config.log:
            decision_log.record_decisions(batch)
        yield batch


def parse(
    string: Input,
    tokenize: bool = True,
    tags: bool = True,
    chunks: bool = True,
    relations: bool = True,
    anchors: bool = True,
    lemmata: bool = True,
    encoding: str | None = None,
) -> TokenString:
    """A sentence a line, with the tags asked for and any that a handler added.

    Without ``tokenize``, each line is one sentence with spaces between its tokens. ``encoding``
    is for bytes, and is ``config.encoding`` by default.
    """
    switches = (True, tags, chunks, chunks, relations, anchors, lemmata)
    wanted = [name for name, on in zip(ALL, switches) if on]
    return event_pipeline.written(_parsed(string, tokenize, wanted, encoding), wanted)


def tokenize(string: Input, encoding: str | None = None) -> TokenString:
    return parse(string, True, False, False, False, False, False, encoding)


def tag(
    string: Input, tokenize: bool = True, lemmata: bool = False, encoding: str | None = None
) -> TokenString:
    return parse(string, tokenize, True, False, False, False, lemmata, encoding)


def chunk(
    string: Input, tokenize: bool = True, lemmata: bool = False, encoding: str | None = None
) -> TokenString:
    return parse(string, tokenize, True, True, False, False, lemmata, encoding)


def lemmatize(string: Input, tokenize: bool = True, encoding: str | None = None) -> str:
    """The lemmas, a sentence a line."""
    return "\n".join(
        " ".join((batch.lemmas or [])[start:stop])
        for batch in _parsed(string, tokenize, [LEMMA], encoding)
        for start, stop in batch.sentence_bounds()
    )


def lemma(word: Input, encoding: str | None = None) -> str:
    """The lemma of a word's usual reading."""
    words = str.split(tokenizer.raw_text(word, encoding))
    alone = Columns(words, list(range(1, len(words) + 1)))
    return " ".join(event_pipeline.apply(alone, ["lemmatizer"]).lemmas or [])


def _tagged(prefix: str, string: Input, lemmatize: bool, encoding: str | None) -> list[str]:
    return [
        word
        for batch in _parsed(string, True, [LEMMA if lemmatize else POS], encoding)
        for word, tag in zip((lemmatize and batch.lemmas) or batch.words, batch.tags or ())
        if tag.startswith(prefix)
    ]


def nouns(string: Input, lemmatize: bool = False, encoding: str | None = None) -> list[str]:
    return _tagged("NN", string, lemmatize, encoding)


def verbs(string: Input, lemmatize: bool = False, encoding: str | None = None) -> list[str]:
    return _tagged("VB", string, lemmatize, encoding)


def adjectives(string: Input, lemmatize: bool = False, encoding: str | None = None) -> list[str]:
    return _tagged("JJ", string, lemmatize, encoding)
