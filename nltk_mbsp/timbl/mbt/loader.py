"""Reading the tagger that a settings file describes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from nltk_mbsp.timbl.decoding import BASE_DECODER
from nltk_mbsp.timbl.instance_base import InstanceBase
from nltk_mbsp.timbl.instance_base_reader import read_base
from nltk_mbsp.timbl.mbt.case_bases import Base, Bases
from nltk_mbsp.timbl.mbt.engine import Engine
from nltk_mbsp.timbl.mbt.features import Features
from nltk_mbsp.timbl.mbt.settings import Settings
from nltk_mbsp.timbl.mbt.vocabulary import Vocabulary


def load_engine(settings: Settings) -> Engine:
    return engine_of(settings, read_bases(settings))


def read_bases(settings: Settings) -> list[InstanceBase]:
    options = settings.timbl_options()
    decoder = BASE_DECODER.with_encoding(settings.base_encoding)
    if settings.bytewise:  # an affix feature holds one byte of a multibyte character
        decoder = replace(decoder, errors="surrogateescape")
    return [read_base(settings.path(key), own, decoder) for key, own in zip("ku", options)]


def engine_of(settings: Settings, read: list[InstanceBase]) -> Engine:
    read_lines = BASE_DECODER.with_encoding(settings.base_encoding).read_lines
    frequent = read_lines(settings.path("L")) if settings.frequent_words else ()
    vocabulary = Vocabulary(
        _ambitags(read_lines(settings.path("l")), settings.path("l")),
        frozenset(filter(None, frequent)),
        settings.bytewise,
        settings.normalized,
        settings.base_encoding or "utf-8",
    )
    bases = Bases(*(Base(base.model, base.labels) for base in read))
    n_extras = bases.extras_beside(settings.known_pattern) if settings.enriched else 0
    features = Features(settings.known_pattern, settings.unknown_pattern, n_extras)
    return Engine(vocabulary, features, bases, beam=settings.beam)


def _ambitags(lines: Iterable[str], path: Path) -> dict[str, str]:
    ambitags: dict[str, str] = {}
    shared: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        word, _, ambitag = line.replace("\t", " ").rstrip(" ").rpartition(" ")
        if word:
            ambitags[word.rstrip(" ")] = shared.setdefault(ambitag, ambitag)
        elif ambitag:
            raise ValueError(
                f"{path}, line {number}: expected a word and its ambitag, got {line!r:.60}"
            )
    return ambitags
