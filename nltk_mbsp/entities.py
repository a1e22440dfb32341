"""Named entities.

>>> print(ne_chunk([("Maria", "NNP"), ("visited", "VBD"), ("Paris", "NNP"), (".", ".")]))
(S (PERSON Maria/NNP) visited/VBD (LOCATION Paris/NNP) ./.)
"""

from collections.abc import Iterable, Iterator
from functools import cache

from nltk.tree import Tree

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.entity_patterns import add_patterns
from nltk_mbsp.learn import LearnedMetric
from nltk_mbsp.stages.span_chunker import SpanChunker, Tagged


class EntityChunker(SpanChunker):
    """Finds names in tagged words: by the bundled English model, or by ``train``.

    The bundled types are PERSON, ORGANIZATION and LOCATION. ``SpanChunker`` has the arguments.
    """

    STAGE = "entities"
    assigns = ("entities",)
    LEARNER = LearnedMetric(own_weight=0.05, temperature=2.5, k=48, cell_probes=4, leaf_probes=8)
    FEATURES = (
        *("word[0]", "word.lower[0]"),
        *(f"word.lower[{offset}]" for offset in (-2, -1, 1, 2)),
        *(f"word.shape[{offset}]" for offset in (-1, 0, 1)),
        *(f"word.lower.suffix{size}[0]" for size in (2, 3, 4)),
        *("word.prefix3[0]", "word.prefix4[0]", "word.prefix5[0]"),
        *("tag[0]", "tag[-1]+tag[0]+tag[1]"),
        "word.shape[-1]+word.shape[0]+word.shape[1]",
        "word.shape[-2]+word.shape[-1]+word.shape[0]",
        "word.shape[0]+word.shape[1]+word.shape[2]",
        *("word.lower[-1]+word.shape[0]", "word.shape[0]+word.lower[1]"),
        "word.lower[-2]+word.shape[-1]+word.shape[0]",
        "word.shape[0]+word.shape[1]+word.lower[2]",
        *("word[-1]+word[0]", "word[0]+word[1]"),
        *("word[-1]+word.shape[0]", "word.shape[0]+word[1]"),
        *("word.shape[0]+word.suffix5[0]", "word.shape[0]+word.lower.suffix3[1]"),
        "word.shape[0]+word.shape[1]+word.shape[2]+word.lower[3]",
        "word.lower[-3]+word.shape[-2]+word.shape[-1]+word.shape[0]",
        *("word.lower[-2]+word.lower[-1]", "word.lower[1]+word.lower[2]"),
    )

    def annotate_batch(self, columns: Columns) -> None:
        """Assign ``entities``: the model's names, and DATE, TIME, MONEY and PERCENT by patterns."""
        forms, tags, ends = columns.forms, columns.tags or [], columns.ends
        labels = self._predict_labels(forms, tags, ends)
        add_patterns(labels, forms, tags, ends)
        columns.entities = labels


def ne_chunk(tagged_tokens: Tagged, binary: bool = False) -> Tree:
    """``nltk.ne_chunk``, on the bundled model. With ``binary``, every name is an ``NE``."""
    return _relabelled(_english().parse(tagged_tokens), binary)


def ne_chunk_sents(tagged_sentences: Iterable[Tagged], binary: bool = False) -> Iterator[Tree]:
    """``nltk.ne_chunk_sents``, on the bundled model."""
    return (_relabelled(tree, binary) for tree in _english().parse_sents(tagged_sentences))


@cache
def _english() -> EntityChunker:
    return EntityChunker()


def _relabelled(tree: Tree, binary: bool) -> Tree:
    if binary:
        for child in tree:
            if isinstance(child, Tree):
                child.set_label("NE")
    return tree
