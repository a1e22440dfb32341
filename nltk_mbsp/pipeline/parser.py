"""The shallow parser: a tokenizer and a sequence of stages, run on batches of sentences.

>>> print(ShallowParser().analyze("Owls slept.")[0].chunks)
[Chunk('Owls/NP-SBJ-1'), Chunk('slept/VP-1')]
"""

import hashlib
import pickle
import secrets
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, pairwise

from nltk.chunk.api import ChunkParserI
from nltk.classify.api import ClassifierI
from nltk.parse.api import ParserI
from nltk.stem.api import StemmerI
from nltk.tag.api import TaggerI
from nltk.tokenize.api import TokenizerI
from nltk.tree import Tree

from nltk_mbsp._native.core.sentence_batches import flatten_words
from nltk_mbsp.core.columns import Columns, concatenate
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.pipeline.assembly import ValidatedStage, build_stages, check_requirements
from nltk_mbsp.pipeline.multiword_expressions import Expressions, MultiwordChunker
from nltk_mbsp.pipeline.registry import STAGES
from nltk_mbsp.pipeline.segmentation import check_length, create_segmenter
from nltk_mbsp.pp_attach import PnpFinder
from nltk_mbsp.stages.base import DEFAULT_MODEL, MODELS
from nltk_mbsp.text import Text
from nltk_mbsp.text.nltk_conversion import nested_trees
from nltk_mbsp.tokenize import Tokenizer
from nltk_mbsp.utils.parallel import check_threads, map_among, ordered_map, weighed_batches
from nltk_mbsp.utils.text_input import StrPath

# A short text has small batches, for the threads to share. Those of a long one grow, since each
# stage's model must be reloaded into the CPU's cache once for each batch.
BATCH_TOKENS, _MAX_BATCH_TOKENS = 4000, 16_000


class ShallowParser(ParserI):
    """Tokenize, tag, chunk and lemmatize text, and find its roles and anchors.

    Each stage argument is True for the model's own stage, None or False to omit it and the stages
    that require it, or any object of its NLTK interface.

    Parameters
    ----------
    model : str or path-like, default "english"
        A bundled model's name, or a directory of saved stages such as ``tagger.npz``.
    threads : int, optional
        The number of threads. The default is one for each core.
    tokenizer : TokenizerI or bool or None, default True
        Without one, each line is a sentence of tokens between spaces.
    sentence_tokenizer : TokenizerI or bool or None, default True
        Without one, each line is a sentence.
    tagger : TaggerI or bool or None, default True
        Assigns parts of speech.
    chunker : ChunkParserI or bool or None, default True
        Assigns chunks.
    lemmatizer : StemmerI or bool or None, default True
        Assigns lemmas. NLTK's ``WordNetLemmatizer`` also works.
    relations : ParserI or bool or None, default True
        Assigns roles. Another parser must yield a ``DependencyGraph``.
    attacher : ClassifierI or bool or None, default True
        Attaches PNPs. Another classifier gets quadruples.
    entities : ChunkParserI or bool or None, default True
        Runs only when entities are first read.
    multiwords : iterable or mapping, optional
        Expressions that stay in one chunk. A mapping gives each one's chunk type.
    extra_stages : iterable of Stage, optional
        Your own stages, which run after the others.
    """

    def __init__(
        self,
        model: StrPath = DEFAULT_MODEL,
        threads: int | None = None,
        *,
        tokenizer: TokenizerI | bool | None = True,
        sentence_tokenizer: TokenizerI | bool | None = True,
        tagger: TaggerI | Stage | bool | None = True,
        chunker: ChunkParserI | Stage | bool | None = True,
        lemmatizer: StemmerI | Stage | bool | None = True,
        relations: ParserI | Stage | bool | None = True,
        attacher: ClassifierI | Stage | bool | None = True,
        entities: ChunkParserI | Stage | bool | None = True,
        multiwords: Expressions | None = None,
        extra_stages: Iterable[Stage] = (),
    ) -> None:
        self.threads = check_threads(threads)
        if tokenizer is True:
            tokenizer = Tokenizer(biomedical=model == "biomedical")
        self._segmenter = create_segmenter(tokenizer, sentence_tokenizer)
        arguments = {"tagger": tagger, "chunker": chunker, "lemmatizer": lemmatizer}
        arguments |= {"relations": relations, "attacher": attacher, "entities": entities}
        self._stages = build_stages(model, arguments)
        self._plan_stages(multiwords, extra_stages)

    def _plan_stages(self, multiwords: Expressions | None, extra_stages: Iterable[Stage]) -> None:
        """Divide the stages into those that run on every batch and those that are deferred."""
        if multiwords is not None:
            self._stages["chunker"] = MultiwordChunker(self._stages.get("chunker"), multiwords)
        extras = list(map(ValidatedStage, extra_stages))
        required = {column for stage in extras for column in stage.requires}
        deferred = {
            name: stage
            for name, stage in self._stages.items()
            if STAGES[name].is_deferred and required.isdisjoint(stage.assigns)
        }
        self._deferred_stages = tuple(deferred.values())
        self._eager_stages = [x for name, x in self._stages.items() if name not in deferred]
        if "chunker" in self._stages and "attacher" not in self._stages:
            self._eager_stages.append(PnpFinder())
        for extra in extras:
            check_requirements(type(extra.stage).__name__, extra, self._eager_stages)
            self._eager_stages.append(extra)
        self._needs_documents = any(stage.needs_documents for stage in self._eager_stages)

    @property
    def stages(self) -> list[str]:
        """The names of the built-in stages after the tokenizer, in order."""
        return list(self._stages)

    def get_stage(self, name: str) -> Stage | None:
        """Return the built-in stage ``name``, or None if the parser omits it."""
        return self._stages.get(name)

    def analyze(self, text: str) -> Text:
        """Parse raw text.

        Parameters
        ----------
        text : str
            One document.

        Returns
        -------
        Text
            The parsed sentences, whose spans index ``text``.
        """
        return Text.from_batches(self.stream([_validate_text(text)]))

    def analyze_sents(self, sents: Iterable[Iterable[str]]) -> Text:
        """Parse sentences that are already tokenized.

        Parameters
        ----------
        sents : iterable of list of str
            The sentences of one document.

        Returns
        -------
        Text
            A parsed sentence for each one.
        """
        return Text.from_batches(self._parse_tokenized(sents))

    def pipe(self, documents: Iterable[str]) -> Iterator[Text]:
        """Parse many documents lazily, in order and in batches.

        Parameters
        ----------
        documents : iterable of str
            Raw texts.

        Yields
        ------
        Text
            What ``analyze`` gives for each document.
        """
        if isinstance(documents, str):
            raise TypeError(f"expected documents, got the string {documents!r:.60}; use analyze")
        return map(Text.from_batches, self.stream_documents(documents))

    def parse(self, sent: Iterable[str]) -> Iterator[Tree]:
        """Parse one sentence, as NLTK's ``ParserI`` does.

        Parameters
        ----------
        sent : list of str
            The words.

        Yields
        ------
        Tree
            The sentence's ``nltk_tree()``.
        """
        return iter([self.analyze_sents([sent])[0].nltk_tree()])

    def parse_sents(self, sents: Iterable[Iterable[str]]) -> Iterator[Iterator[Tree]]:
        """Parse many sentences in batches.

        Parameters
        ----------
        sents : iterable of list of str
            The sentences.

        Yields
        ------
        iterator of Tree
            What ``parse`` gives for each sentence.
        """
        for columns in self._parse_tokenized(sents):
            yield from (iter([tree]) for tree in nested_trees(columns))

    def stream(self, pieces: Iterable[str]) -> Iterator[Columns]:
        """Parse one text, given in pieces that may be cut anywhere, into batches of sentences."""
        return ordered_map(self.parse_columns, self.segment_stream(pieces), self.threads)

    def stream_documents(self, documents: Iterable[str]) -> Iterator[list[Columns]]:
        """Yield the parsed batches of each document."""

        def generate_batches() -> Iterator[Columns | None]:
            for document in documents:
                yield from self.segment_stream([_validate_text(document)])
                yield None

        batches: list[Columns] = []
        run = partial(ordered_map, threads=self.threads)
        sizes = count_tokens, BATCH_TOKENS, _MAX_BATCH_TOKENS
        for batch in map_among(self.parse_together, generate_batches(), Columns, run, *sizes):
            if batch is None:
                yield batches
                batches = []
            else:
                batches.append(batch)

    def segment_stream(self, pieces: Iterable[str]) -> Iterator[Columns]:
        """Tokenize one text, given in pieces, into the batches that the stages get."""
        batches = self._segmenter.segment_stream(pieces)
        groups = weighed_batches(batches, count_tokens, 0, _MAX_BATCH_TOKENS)
        return self._join_document(x[0] if len(x) == 1 else concatenate(x) for x in groups)

    def parse_columns(self, columns: Columns, stages: Iterable[str] | None = None) -> Columns:
        """Run the stages on a batch, in place; only the built-in ``stages``, if they are named."""
        for stage in (
            self._eager_stages if stages is None else map(self._stages.__getitem__, stages)
        ):
            stage.annotate_batch(columns)
        columns.deferred_stages = self._deferred_stages
        columns.clear_cache()
        return columns

    def parse_together(self, batches: list[Columns]) -> list[Columns]:
        """Apply ``parse_columns`` to each batch, with one call of each stage for all of them."""
        if len(batches) == 1:
            return [self.parse_columns(batches[0])]
        joined = self.parse_columns(concatenate(batches))
        firsts = accumulate((len(batch.ends) for batch in batches), initial=0)
        return [joined.slice_sentences(first, last) for first, last in pairwise(firsts)]

    def _parse_tokenized(self, sents: Iterable[Iterable[str]]) -> Iterator[Columns]:
        sentences = (check_length(flatten_words([sentence])[0]) for sentence in sents)
        groups = weighed_batches(sentences, lambda s: len(s) + 1, BATCH_TOKENS, _MAX_BATCH_TOKENS)
        batches = self._join_document(Columns(*flatten_words(group)) for group in groups)
        return ordered_map(self.parse_columns, batches, self.threads)

    def _join_document(self, batches: Iterator[Columns]) -> Iterator[Columns]:
        """Yield one document's batches: as one batch, if a stage needs whole documents."""
        if not self._needs_documents:
            yield from batches
        elif (document := concatenate(batches)).ends:
            document.document_ends = [len(document.words)]
            yield document

    def compute_fingerprint(self) -> str:
        """Return a hash that differs between parsers that may give different results."""
        bundled = [(path.name, path.stat().st_size) for path in sorted(MODELS.glob("*/*.npz"))]
        try:
            data = pickle.dumps([bundled, self._segmenter, self._stages, self._eager_stages])
        except (pickle.PicklingError, TypeError, AttributeError):
            return secrets.token_hex()  # nothing is known of a stage that cannot be pickled
        return hashlib.sha256(data).hexdigest()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self._stages)}>"


def _validate_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a string, got {text!r:.60}; analyze_sents takes lists of words")
    return text


def count_tokens(columns: Columns) -> int:
    """Return the number of tokens in a batch."""
    return len(columns.words)
