"""Phrase chunking.

>>> print(MemoryBasedChunker().parse([("Owls", "NNS"), ("hunt", "VBP")]))
(S (NP Owls/NNS) (VP hunt/VBP))
"""

from collections.abc import Iterable, Mapping, Sequence

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.chunk_conventions import convert_to_treebank_nps
from nltk_mbsp.learn import LearnedMetric, Learner
from nltk_mbsp.learn.feature_templates import Table
from nltk_mbsp.stages.span_chunker import CLUSTER, Chunked, SpanChunker, Trained
from nltk_mbsp.utils.parallel import spans_of
from nltk_mbsp.utils.text_input import StrPath

CONVENTIONS = ("conll", "treebank")


def _word(offset: int) -> str:
    """A word with the start of its tag, which keeps the noun *runs* apart from the verb."""
    return f"word.lower[{offset}]+tag.prefix2[{offset}]"


class MemoryBasedChunker(SpanChunker):
    """Groups tagged words into flat phrases: by the bundled English model, or by ``train``.

    ``chunk_types`` restricts the output. ``convention="treebank"`` gives only NPs, drawn as in
    NLTK's treebank_chunk corpus. ``SpanChunker`` has the other arguments.
    """

    STAGE = "chunker"
    assigns = ("chunks",)
    LEARNER = LearnedMetric(k=32, own_weight=0.6, rate=0.01, leaf_size=64, leaf_probes=5)
    FEATURES = (
        *(_word(offset) for offset in (0, -2, -1, 1, 2)),
        *(f"tag[{offset}]" for offset in range(-2, 3)),
        *("tag[-2]+tag[-1]+tag[0]", "tag[0]+tag[1]+tag[2]"),
        *(f"{_word(-1)}+{_word(0)}", f"{_word(0)}+{_word(1)}"),
        *(f"{_word(-1)}+tag[0]", f"tag[0]+{_word(1)}"),
        *(f"{CLUSTER}[{offset}]+tag.prefix2[{offset}]" for offset in (-1, 0, 1)),
    )

    def __init__(
        self,
        train: Iterable[Chunked] | None = None,
        *,
        model: StrPath | None = None,
        convention: str | None = None,
        chunk_types: Iterable[str] | None = None,
        features: Sequence[str] | None = None,
        learner: Learner | None = None,
        word_classes: Mapping[str, Mapping[str, str]] | None = None,
        scheme: str | None = None,
        direction: str | None = None,
        decode: str | None = None,
        threads: int | None = None,
    ) -> None:
        if convention not in (None, *CONVENTIONS):
            raise ValueError(f"convention must be one of {CONVENTIONS}, got {convention!r}")
        super().__init__(
            train,
            model=model,
            chunk_types=chunk_types,
            features=features,
            learner=learner,
            word_classes=word_classes,
            scheme=scheme,
            direction=direction,
            decode=decode,
            threads=threads,
        )
        if convention is not None:
            self.options["convention"] = convention
        treebank = self.options.get("convention") == "treebank"
        if treebank and self.options.setdefault("chunk_types", ["NP"]) != ["NP"]:
            raise ValueError(f"convention='treebank' has only NPs, not {self.chunk_types}")

    def annotate_batch(self, columns: Columns) -> None:
        """Assign ``chunks``."""
        columns.chunks = self._predict_labels(columns.forms, columns.tags or [], columns.ends)

    def _iob2(self, state: Trained, table: Table, ends: list[int]) -> list[str]:
        labels = state.iob2(table, ends)
        if self.options.get("convention") == "treebank":
            for start, stop in spans_of(ends):
                if not state.labeller.was_taught(table, start, stop):
                    convert_to_treebank_nps(labels, table[1], start, stop)
        return labels
