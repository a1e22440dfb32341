"""Part-of-speech tagging.

>>> pos_tag(["Owls", "eat", "mice", "."])
[('Owls', 'NNS'), ('eat', 'VBP'), ('mice', 'NNS'), ('.', '.')]
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any

from nltk.metrics import ConfusionMatrix
from nltk.tag.sequential import SequentialBackoffTagger

from nltk_mbsp._native.core.interning import InternedColumn, intern_column
from nltk_mbsp._native.core.normalization import find_escaped_brackets, normalize_words
from nltk_mbsp._native.core.sentence_batches import (
    build_tagged_sentences,
    flatten_tagged,
    flatten_words,
)
from nltk_mbsp._native.stages.nearest_verbs import find_nearest_verbs
from nltk_mbsp._native.stages.sentence_case import classify_sentence_cases
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.tagsets import UNIVERSAL
from nltk_mbsp.learn import LearnedMetric, Learner
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.feature_templates import Layout, Table, Templates
from nltk_mbsp.learn.sequence_labeller import BATCH_SENTENCES, SequenceLabeller
from nltk_mbsp.learn.serialization import Saved, damaged
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.stages import ambitags
from nltk_mbsp.stages.ambitags import Ambitags
from nltk_mbsp.stages.base import LearnedStage
from nltk_mbsp.stages.migrations import rename_clashing_word_lists
from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.parallel import batches, ordered_map, spans_of
from nltk_mbsp.utils.text_input import StrPath

Tagged = list[tuple[str, str]]

COLUMNS = ("word", *ambitags.COLUMNS, "verb_before", "verb_after", "sentence_case")
FEATURES = (
    *("word[0]", "word.lower[0]", "ambitag[0]", "caseless_ambitag[0]", "word.lower.prefix3[0]"),
    *(f"word.lower.suffix{size}[0]" for size in (1, 2, 3, 4)),
    "word.shape[0]+word.prefix0[-1]",  # the second part shows only whether a word is there
    "word.shape[-1]+word.shape[0]+word.shape[1]",
    *(f"word.lower[{offset}]" for offset in (-2, -1, 1, 2)),
    *(f"ambitag[{offset}]" for offset in (-2, -1, 1, 2)),
    *("ambitag[-1]+ambitag[0]", "ambitag[0]+ambitag[1]"),
    *("ambitag[-2]+ambitag[-1]", "ambitag[-1]+ambitag[1]"),
    *("word.lower[-1]+ambitag[0]", "ambitag[0]+word.lower[1]"),
    *("word.lower[-1]+word.lower[0]", "word.lower[0]+word.lower[1]"),
    *("word.lower[0]+ambitag[1]", "ambitag[-1]+word.lower[0]"),
    *("verb_before[0]", "verb_after[0]"),
)
LEARNER = LearnedMetric(own_weight=0.05, temperature=1.5, cell_probes=1, leaf_probes=3)


@dataclass(frozen=True)
class _Trained:
    labeller: SequenceLabeller
    ambitags: Ambitags
    classes: WordClasses
    escapes: bool  # whether the word -LRB- gets the tag -LRB-, as in the treebank, in place of (

    @cached_property
    def _verbs(self) -> dict[str, str]:
        return _verbs_among(self.ambitags.values())

    def table(self, forms: list[str], ends: list[int]) -> Table:
        words = intern_column(forms)
        return _table(words, ends, self.ambitags.columns(words), self._verbs, self.classes)

    def taught(self, lessons: list[Any]) -> "_Trained":
        words, tags, ends = _columns(lessons)
        table = self.table(normalize_words(words, ends), ends)
        return replace(self, labeller=self.labeller.taught(table, ends, tags, (words, tags)))

    def saved(self) -> Saved:
        parts = {"ambitags": self.ambitags.saved(), "classes": self.classes.saved()}
        saved = self.labeller.saved().with_parts(**parts)
        return Saved(saved.header | {"escapes": self.escapes}, saved.arrays)

    def respelled(self, words: list[str], tags: list[str]) -> list[str]:
        if self.escapes:
            for i in find_escaped_brackets(words):
                tags[i] = f"-{words[i][1]}RB-"
        return tags


class MemoryBasedTagger(LearnedStage[_Trained], SequentialBackoffTagger):
    """Tags words by analogy with stored examples: the bundled English ones, or ``train``.

    With ``cutoff_prob``, a tag that has less than that share of the vote is left to ``backoff``.
    """

    STAGE = "tagger"
    assigns = ("tags",)

    _recent: tuple[object, object, list[str], list[Any]] = (None, None, [], [])

    def __init__(
        self,
        train: Iterable[Iterable[tuple[str, str]]] | None = None,
        *,
        model: StrPath | None = None,
        features: Sequence[str] | None = None,
        learner: Learner | None = None,
        word_classes: Mapping[str, Mapping[str, str]] | None = None,
        direction: str | None = None,
        backoff: SequentialBackoffTagger | None = None,
        cutoff_prob: float | None = None,
        threads: int | None = None,
    ) -> None:
        settings = {"features": features, "learner": learner, "word_classes": word_classes}
        self._check_arguments(train, model, threads, direction=direction, **settings)
        if cutoff_prob is not None and not 0 <= cutoff_prob <= 1:
            raise ValueError(f"cutoff_prob must be from 0 to 1, got {cutoff_prob!r}")
        if backoff is not None and not isinstance(backoff, SequentialBackoffTagger):
            raise TypeError(f"backoff must be a SequentialBackoffTagger, got {backoff!r:.80}")
        trained = None
        if train is not None:
            words, tags, ends = _columns(train)
            classes = WordClasses.of(word_classes, COLUMNS)
            names = (*FEATURES, *classes.features([0])) if features is None else features
            templates = Templates(names, Layout(COLUMNS + classes.names), direction)
            forms = normalize_words(words, ends)
            lexicon, columns = Ambitags.train(forms, tags, ends)
            verbs = _verbs_among({*columns[0].values, *lexicon.values()})
            types = intern_column(forms)
            labeller = SequenceLabeller.train(
                templates,
                _table(types, ends, columns, verbs, classes),
                ends,
                tags,
                shown=(words, tags),
                learner=learner or LEARNER,
                threads=threads,
                again=lambda: _table(types, ends, lexicon.columns(types), verbs, classes),
            )
            escapes = "(" in labeller.labels and not find_escaped_brackets(words)
            trained = _Trained(labeller, lexicon, classes, escapes)
        LearnedStage.__init__(self, trained, model, threads)
        SequentialBackoffTagger.__init__(self, backoff)
        saved_cutoff = self.options.pop("cutoff_prob", None)
        had_backoff = self.options.pop("has_backoff", False)
        if model and saved_cutoff is not None and cutoff_prob is None:
            if not isinstance(saved_cutoff, int | float) or not 0 <= saved_cutoff <= 1:
                raise damaged(model, f"cutoff_prob is {saved_cutoff!r:.60}")
            if had_backoff and backoff is None:
                raise ValueError(
                    f"{model} was saved with cutoff_prob={saved_cutoff} and a backoff tagger, "
                    "which is not in the file; pass backoff=, or cutoff_prob=0 to tag without it"
                )
            cutoff_prob = saved_cutoff
        self.cutoff_prob = cutoff_prob

    def saved(self, include_provenance: bool = False) -> Saved:
        saved = super().saved(include_provenance)
        if not self.cutoff_prob:
            return saved
        options = {"cutoff_prob": self.cutoff_prob, "has_backoff": self.backoff is not None}
        return Saved(saved.header | {"options": self.options | options}, saved.arrays)

    @classmethod
    def _restore(cls, saved: Saved) -> _Trained:
        saved = rename_clashing_word_lists(saved, COLUMNS)
        classes = WordClasses.restore(saved.part("classes"))
        labeller = SequenceLabeller.restore(saved, Layout(COLUMNS + classes.names))
        lexicon = Ambitags.restore(saved.part("ambitags"))
        return _Trained(labeller, lexicon, classes, saved.value("escapes", bool))

    def labels(self) -> list[str]:
        """Every tag that the tagger can give."""
        return list(self._state.labeller.labels)

    def tag(self, tokens: Iterable[str]) -> Tagged:
        return self._tag_batch([tokens])[0]

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[Tagged]:
        done = ordered_map(self._tag_batch, batches(sentences, BATCH_SENTENCES), self.threads)
        return list(chain.from_iterable(done))

    def annotate_batch(self, columns: Columns) -> None:
        """Assign ``tags``. The cutoff and the backoff are not used."""
        columns.tags = self._predict_tags(columns.words, columns.forms, columns.ends)

    def _predict_tags(self, words: list[str], forms: list[str], ends: list[int]) -> list[str]:
        state = self._state
        return state.respelled(words, state.labeller.label(state.table(forms, ends), ends))

    def choose_tag(self, tokens: Sequence[str], index: int, history: Sequence[str]) -> str | None:
        # A chain asks token by token, so the sentence's tags are kept. Comparing only the nearby
        # words keeps the whole sentence linear.
        source, state, words, tags = self._recent
        reach = self._state.labeller.reach
        near = slice(max(index - reach, 0), index + reach + 1)
        same = source is tokens and state is self._state and len(words) == len(tokens)
        if not (index and same and words[near] == list(tokens[near])):
            words = flatten_words([tokens])[0]
            tags = self._sure_tags(words, [len(words)])
            self._recent = tokens, self._state, words, tags
        tag: str | None = tags[index]
        return tag

    def confusion(self, gold: Iterable[Tagged]) -> ConfusionMatrix:
        """As NLTK's, but never cached, since ``learn`` changes the answers."""
        sentences = list(gold)
        guessed = self.tag_sents([word for word, _ in sentence] for sentence in sentences)
        both = ([str(tag) for s in some for _, tag in s] for some in (sentences, guessed))
        return ConfusionMatrix(*both)

    def confidences(self, tokens: Iterable[str]) -> list[float]:
        """For each token, its tag's share of the neighbours' votes."""
        words, ends = flatten_words([tokens])
        state = self._state
        return state.labeller.confidences(state.table(normalize_words(words, ends), ends), ends)[1]

    def explain(self, tokens: Iterable[str | tuple[str, str]], index: int) -> Explanation:
        """Why a token gets its tag. Tags that come with the tokens are not used."""
        given, ends = flatten_words([tokens])
        words = [token[0] if isinstance(token, tuple) else token for token in given]
        state = self._state
        return state.labeller.explain(state.table(normalize_words(words, ends), ends), index)

    def learn(self, tagged_sents: Iterable[Iterable[tuple[str, str]]]) -> None:
        """Teach this object: these sentences come out as given, and like contexts follow."""
        self._teach(build_tagged_sentences(*_columns(tagged_sents)))

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in super().__getstate__().items() if k != "_recent"}

    def _tag_batch(self, sentences: Iterable[Iterable[str]]) -> list[Tagged]:
        words, ends = flatten_words(sentences)
        tags = self._sure_tags(words, ends)
        if self.cutoff_prob and self.backoff:
            for start, stop in spans_of(ends):
                sentence, history = words[start:stop], list[Any]()
                for index, tag in enumerate(tags[start:stop]):
                    history.append(tag or self.backoff.tag_one(sentence, index, history))
                tags[start:stop] = history
        return build_tagged_sentences(words, tags, ends)

    def _sure_tags(self, words: list[str], ends: list[int]) -> list[Any]:
        """Each token's tag, or None where it falls short of the cutoff."""
        forms, state = normalize_words(words, ends), self._state
        if not self.cutoff_prob:
            return self._predict_tags(words, forms, ends)
        tags, shares = state.labeller.confidences(state.table(forms, ends), ends)
        tags = state.respelled(words, tags)
        return [tag if share >= self.cutoff_prob else None for tag, share in zip(tags, shares)]


def _verbs_among(ambitags: Iterable[str]) -> dict[str, str]:
    """The usual tag of each ambitag that is mostly a verb, in tag sets that say so with V or MD."""
    usual = {ambitag: ambitag.partition("|")[0] for ambitag in ambitags}
    return {ambitag: tag for ambitag, tag in usual.items() if tag.startswith(("V", "MD", "AUX"))}


def _table(
    forms: InternedColumn,
    ends: list[int],
    ambitags: list[InternedColumn],
    verbs: dict[str, str],
    classes: WordClasses,
) -> Table:
    far = [*find_nearest_verbs(ambitags[0], ends, verbs), classify_sentence_cases(forms, ends)]
    return [forms, *ambitags, *far, *classes.columns(forms)]


def _columns(tagged_sents: Iterable[Iterable[Any]]) -> tuple[list[str], list[str], list[int]]:
    pairs, words, tags, ends = flatten_tagged(tagged_sents)
    for pair in pairs:
        if not isinstance(pair[1], str):
            raise ValueError(f"every word needs a string for its tag, but got {pair!r:.80}")
    return words, tags, ends


def pos_tag(tokens: Iterable[str], tagset: str | None = None, lang: str = "eng") -> Tagged:
    """``nltk.pos_tag``, on the bundled model."""
    return _in_tagset(_english(tagset, lang).tag(tokens), tagset)


def pos_tag_sents(
    sentences: Iterable[Iterable[str]], tagset: str | None = None, lang: str = "eng"
) -> list[Tagged]:
    """``nltk.pos_tag_sents``, on the bundled model."""
    return [_in_tagset(tagged, tagset) for tagged in _english(tagset, lang).tag_sents(sentences)]


@cache
def _english(tagset: str | None, lang: str) -> MemoryBasedTagger:
    if lang != "eng":
        raise NotImplementedError(
            f"only English (lang='eng') is bundled, not {lang!r}; "
            "train another language with MemoryBasedTagger(tagged_sents)"
        )
    if tagset not in (None, "universal"):
        raise ValueError(f"tagset must be None (Penn Treebank) or 'universal', got {tagset!r}")
    return MemoryBasedTagger()


def _in_tagset(tagged: Tagged, tagset: str | None) -> Tagged:
    return [(word, UNIVERSAL[tag]) for word, tag in tagged] if tagset else tagged
