"""MBT as an NLTK tagger."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from nltk.tag.api import TaggerI

from nltk_mbsp import learn
from nltk_mbsp._native.core.sentence_batches import build_tagged_sentences, flatten_words
from nltk_mbsp.learn.base import Learner
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.sequence_labeller import BATCH_SENTENCES
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.stages.base import TrainableComponent
from nltk_mbsp.timbl.mbt.corpus import Corpus, checked_token
from nltk_mbsp.timbl.mbt.engine import Engine
from nltk_mbsp.timbl.mbt.loader import load_engine
from nltk_mbsp.timbl.mbt.settings import Settings
from nltk_mbsp.timbl.mbt.trainer import Recipe, Training
from nltk_mbsp.utils.parallel import batches, ordered_map, spans_of
from nltk_mbsp.utils.text_input import StrPath

# A word, or a word with its extra fields.
Token = str | Sequence[str]


class MBTTagger(TrainableComponent[Engine], TaggerI):
    """MBT's algorithm: trained on ``train``, or from a ``model`` or an Mbtg ``settings`` file.

    For extra input columns, make each token a tuple: ``(word, extra, ...)``.
    ``base_encoding`` is the encoding of the files that ``settings`` names; the default is UTF-8.
    """

    STAGE = "mbt"

    def __init__(
        self,
        train: Iterable[Iterable[Sequence[Token]]] | None = None,
        *,
        model: StrPath | None = None,
        settings: StrPath | None = None,
        base_encoding: str | None = None,
        known_pattern: str | None = None,
        unknown_pattern: str | None = None,
        known_learner: Learner | None = None,
        unknown_learner: Learner | None = None,
        threshold: float | None = None,
        frequent_words: int | None = None,
        rare_count: int | None = None,
        beam: int | None = None,
        threads: int | None = None,
    ) -> None:
        recipe: dict[str, Any] = {
            "known_pattern": known_pattern,
            "unknown_pattern": unknown_pattern,
            "threshold": threshold,
            "frequent_words": frequent_words,
            "rare_count": rare_count,
        }
        learners = {"known_learner": known_learner, "unknown_learner": unknown_learner}
        self._check_arguments(train, model, threads, **recipe, **learners)
        if [train is None, model is None, settings is None].count(False) != 1:
            raise ValueError("give one of tagged sentences, model= or settings=; none is bundled")
        if base_encoding is not None and settings is None:
            raise ValueError(
                "base_encoding applies to the files of settings=; give both or neither"
            )
        engine = None if settings is None else load_engine(Settings.read(settings, base_encoding))
        if train is not None:
            given = Recipe(**{name: value for name, value in recipe.items() if value is not None})
            training = Training(given, Corpus.of(*_tagged_tokens(train)))
            both = known_learner or learn.IGTree(), unknown_learner or learn.IB1()
            engine = training.engine(*both, threads)
        super().__init__(engine, model, threads)
        if beam is not None:
            self._trained = self._trained.with_beam(beam)
            self._state = self._trained.taught(self._lessons)

    @classmethod
    def _restore(cls, saved: Saved) -> Engine:
        return Engine.restore(saved)

    def labels(self) -> list[str]:
        """Every tag that the tagger can give."""
        return self._state.labels

    def ambitag(self, word: str) -> str | None:
        """The word's usual tags, joined by semicolons, or None if the word is unknown."""
        vocabulary = self._state.vocabulary
        return vocabulary.ambitags.get(vocabulary.normalize(word))

    def tag(self, tokens: Iterable[Token]) -> list[tuple[Any, str]]:
        return self._tag_batch([tokens])[0]

    def tag_sents(self, sentences: Iterable[Iterable[Token]]) -> list[list[tuple[Any, str]]]:
        done = ordered_map(self._tag_batch, batches(sentences, BATCH_SENTENCES), self.threads)
        return list(chain.from_iterable(done))

    def explain(self, tokens: Iterable[Token], index: int) -> Explanation:
        """Why a token gets its tag, by the features of the base that it goes to."""
        return self._state.explain(self._batch(*flatten_words([tokens])), index)

    def learn(self, tagged_sents: Iterable[Iterable[Sequence[Token]]]) -> None:
        """Teach this object: these sentences come out as given, and like contexts follow."""
        tokens, ends = _tagged_tokens(tagged_sents)
        self._teach([tokens[start:stop] for start, stop in spans_of(ends)])

    def _tag_batch(self, sentences: Iterable[Iterable[Any]]) -> list[list[tuple[Any, str]]]:
        tokens, ends = flatten_words(sentences)
        tags = self._state.tag(self._batch(tokens, ends)).tags if tokens else []
        return build_tagged_sentences(tokens, tags, ends)

    def _batch(self, tokens: list[Any], ends: list[int]) -> Corpus:
        width = 1 + self._state.features.n_extras
        plain = width == 1 and set(map(type, tokens)) <= {str}
        return Corpus.of(zip(tokens) if plain else (checked_token(t, width) for t in tokens), ends)


def _tagged_tokens(sentences: Iterable[Iterable[Any]]) -> tuple[list[Any], list[int]]:
    """A token is ``(word, extra, ..., tag)``, or ``((word, extra, ...), tag)``."""
    tokens, ends = flatten_words(sentences)
    if not all(isinstance(token, tuple | list) and len(token) > 1 for token in tokens):
        raise ValueError("expected sentences of (word, tag) pairs")
    flat = [(*t[0], *t[1:]) if isinstance(t[0], tuple | list) else t for t in tokens]
    return [checked_token(token, max(len(flat[0]), 2)) for token in flat], ends
