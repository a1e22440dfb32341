"""The stage under both chunkers: tagged tokens in, flat labelled spans out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

from nltk.chunk.api import ChunkParserI
from nltk.tree import Tree

from nltk_mbsp import schemes
from nltk_mbsp._native.core.interning import intern_column
from nltk_mbsp._native.core.normalization import normalize_tags, normalize_words
from nltk_mbsp._native.core.sentence_batches import build_chunk_trees, flatten_tagged
from nltk_mbsp.learn import Learner
from nltk_mbsp.learn.explanation import Explanation
from nltk_mbsp.learn.feature_templates import Layout, Table, Templates
from nltk_mbsp.learn.sequence_labeller import BATCH_SENTENCES, MayFollow, SequenceLabeller
from nltk_mbsp.learn.serialization import Saved, damaged
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.stages.base import LearnedStage, bundled_classes
from nltk_mbsp.text.chunked_input import Chunked as Chunked
from nltk_mbsp.text.chunked_input import read_chunked
from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.parallel import batches, ordered_map, spans_of
from nltk_mbsp.utils.text_input import StrPath

if TYPE_CHECKING:
    from nltk_mbsp.scoring import ChunkReport

Tagged = Iterable[tuple[str, str]]

COLUMNS = ("word", "tag")
CLUSTER = "word_cluster"  # the column of the bundled word list, for the features that name it
DECODERS = ("viterbi", "greedy")
_AS_IOB2 = {"S": "B", "E": "I"}


@dataclass(frozen=True)
class Trained:
    labeller: SequenceLabeller
    classes: WordClasses
    scheme: str
    decode: str

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The chunk type of each IOB2 label."""
        types = [label[2:] for label in self.labeller.labels if label != "O"]
        return {f"{mark}-{kind}": kind for kind in types for mark in "BI"}

    @cached_property
    def _iob2_names(self) -> list[str] | None:
        """On a legal path of these schemes, each label has one reading in IOB2."""
        if self.decode != "viterbi" or self.scheme not in ("IOB2", "IOBES"):
            return None
        return [_AS_IOB2.get(label[0], label[0]) + label[1:] for label in self.labeller.labels]

    def table(self, forms: list[str], tags: list[str]) -> Table:
        return tagged_table(forms, tags, self.classes)

    def iob2(self, table: Table, ends: list[int]) -> list[str]:
        labels = self.labeller.label(table, ends, self._iob2_names)
        return labels if self._iob2_names else _converted(labels, ends, "IOB2")

    def taught(self, lessons: list[Any]) -> "Trained":
        words, tags, labels, ends = gold_columns(lessons, self.scheme)
        table = self.table(normalize_words(words, ends), tags)
        return replace(self, labeller=self.labeller.taught(table, ends, labels, (words, table[1])))

    def saved(self) -> Saved:
        saved = self.labeller.saved().with_parts(classes=self.classes.saved())
        return Saved(saved.header | {"scheme": self.scheme, "decode": self.decode}, saved.arrays)


class SpanChunker(LearnedStage[Trained], ChunkParserI):
    """A subclass names its stage, and its default features and learner."""

    requires = ("tags",)

    FEATURES: ClassVar[tuple[str, ...]]
    LEARNER: ClassVar[Learner]

    def __init__(
        self,
        train: Iterable[Chunked] | None = None,
        *,
        model: StrPath | None = None,
        chunk_types: Iterable[str] | None = None,
        features: Sequence[str] | None = None,
        learner: Learner | None = None,
        word_classes: Mapping[str, Mapping[str, str]] | None = None,
        scheme: str | None = None,
        direction: str | None = None,
        decode: str | None = None,
        threads: int | None = None,
    ) -> None:
        settings = {"features": features, "learner": learner, "word_classes": word_classes}
        experiment = {"scheme": scheme, "direction": direction, "decode": decode}
        self._check_arguments(train, model, threads, **settings, **experiment)
        if isinstance(chunk_types, str):
            raise TypeError(f"chunk_types must be a list: use [{chunk_types!r}]")
        trained = None
        if train is not None:
            scheme, decode = scheme or "IOBES", decode or "viterbi"
            may_follow = _legal_steps(scheme, decode)
            classes = WordClasses.of(word_classes, COLUMNS)
            names = (
                (*self.FEATURES, *classes.features([-1, 0, 1])) if features is None else features
            )
            if CLUSTER not in classes.names and CLUSTER in str(names):
                classes |= bundled_classes("clusters")
            templates = Templates(names, Layout(COLUMNS + classes.names), direction)
            words, tags, labels, ends = gold_columns(train, scheme)
            if set(labels) == {"O"}:
                raise ValueError("the training set has no chunks: every label is O")
            table = tagged_table(normalize_words(words, ends), tags, classes)
            labeller = SequenceLabeller.train(
                templates,
                table,
                ends,
                labels,
                shown=(words, table[1]),
                learner=learner or self.LEARNER,
                threads=threads,
                may_follow=may_follow,
                always=["O"],  # so that every sentence has a legal path
            )
            trained = Trained(labeller, classes, scheme, decode)
        wanted = None if chunk_types is None else list(chunk_types)
        super().__init__(trained, model, threads, chunk_types=wanted)
        known = sorted(set(self._state.kinds.values()))
        wanted = self.options.get("chunk_types", known)
        if not isinstance(wanted, list) or any(kind not in known for kind in wanted):
            problem = f"chunk_types must be among {known}, got {wanted!r:.80}"
            raise damaged(model, problem) if model and chunk_types is None else ValueError(problem)

    @classmethod
    def _restore(cls, saved: Saved) -> Trained:
        classes = WordClasses.restore(saved.part("classes"))
        scheme, decode = saved.value("scheme", str), saved.value("decode", str)
        layout = Layout(COLUMNS + classes.names)
        labeller = SequenceLabeller.restore(saved, layout, _legal_steps(scheme, decode))
        schemes.spans(labeller.labels)  # refuses labels that are not chunk labels
        return Trained(labeller, classes, scheme, decode)

    @property
    def chunk_types(self) -> list[str]:
        """The types of chunk that this object gives."""
        return sorted(self.options.get("chunk_types", set(self._state.kinds.values())))

    def parse(self, tokens: Tagged) -> Tree:
        """A flat tree whose leaves are the (word, tag) pairs as given."""
        return self._parse_batch([tokens])[0]

    def parse_sents(self, sents: Iterable[Tagged]) -> Iterator[Tree]:
        done = ordered_map(self._parse_batch, batches(sents, BATCH_SENTENCES), self.threads)
        return chain.from_iterable(done)

    def parse_one(self, sent: Tagged) -> Tree:
        return self.parse(sent)

    def parse_all(self, sent: Tagged) -> list[Tree]:
        return [self.parse(sent)]

    def _predict_labels(self, forms: list[str], tags: list[str], ends: list[int]) -> list[str]:
        """Return the IOB2 labels of the selected chunk types."""
        state = self._state
        labels = self._iob2(state, state.table(forms, tags), ends)
        if (wanted := self.options.get("chunk_types")) is None:
            return labels
        kept = {label for label, kind in state.kinds.items() if kind in wanted}
        return [label if label in kept else "O" for label in labels]

    def accuracy(self, gold: Iterable[Chunked]) -> "ChunkReport":
        """A ``ChunkScore`` over the chunk types that occur in ``gold``."""
        from nltk_mbsp.scoring import score_chunker

        return score_chunker(self, gold)

    def confidences(self, tokens: Tagged) -> list[tuple[int, int, str, float]]:
        """Each chunk's start, stop, type, and the least share of the vote among its tokens."""
        _, words, tags, ends = flatten_tagged([tokens])
        forms, state = normalize_words(words, ends), self._state
        shares = state.labeller.confidences(state.table(forms, tags), ends)[1]
        chunks = schemes.spans(self._predict_labels(forms, tags, ends))
        return [(start, stop, kind, min(shares[start:stop])) for start, stop, kind in chunks]

    def explain(self, tokens: Tagged, index: int) -> Explanation:
        """Why a token gets its label, which is in the model's scheme."""
        _, words, tags, ends = flatten_tagged([tokens])
        state = self._state
        return state.labeller.explain(
            state.table(normalize_words(words, ends), tags), index, state.classes
        )

    def learn(self, sents: Iterable[Chunked]) -> None:
        """Teach this object: these sentences come out as given, and like contexts follow."""
        words, tags, labels, ends = gold_columns(sents, "IOB2")
        tokens = list(zip(words, tags, labels))
        self._teach([tokens[start:stop] for start, stop in spans_of(ends)])

    def _iob2(self, state: Trained, table: Table, ends: list[int]) -> list[str]:
        return state.iob2(table, ends)

    def _parse_batch(self, sents: Iterable[Tagged]) -> list[Tree]:
        pairs, words, tags, ends = flatten_tagged(sents)
        labels = self._predict_labels(normalize_words(words, ends), tags, ends)
        return build_chunk_trees(Tree, pairs, labels, ends, self._state.kinds)


def tagged_table(forms: list[str], tags: list[str], classes: WordClasses) -> Table:
    """The columns that ``COLUMNS`` and the classes name."""
    words = intern_column(forms)
    return [words, intern_column(normalize_tags(tags)), *classes.columns(words)]


def gold_columns(
    sents: Iterable[Chunked], scheme: str
) -> tuple[list[str], list[str], list[str], list[int]]:
    """The words, tags, labels and sentence ends of chunked sentences."""
    tagged, labels = [], []
    for number, sentence in enumerate(sents):
        try:
            pairs, chunks = read_chunked(sentence)
        except ValueError as error:
            raise ValueError(f"sentence {number}: {error}") from None
        tagged.append(pairs)
        labels += schemes.encode(chunks, len(pairs), scheme)
    _, words, tags, ends = flatten_tagged(tagged)
    return words, tags, labels, ends


def _legal_steps(scheme: str, decode: str) -> MayFollow | None:
    if decode not in DECODERS:
        raise ValueError(f"decode must be one of {DECODERS}, got {decode!r}")
    schemes.check_scheme(scheme)
    return partial(schemes.may_follow, scheme=scheme) if decode == "viterbi" else None


def _converted(labels: list[str], ends: list[int], scheme: str) -> list[str]:
    return [
        x for start, stop in spans_of(ends) for x in schemes.convert(labels[start:stop], scheme)
    ]
