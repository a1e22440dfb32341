"""The dependencies inside each chunk of one sentence."""

from nltk_mbsp._native.lang.en.chunk_dependencies import Forest, LinkedChunk
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns

__all__ = ["BE", "LinkedChunk", "Phrases"]

BE = frozenset(
    ["be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m", "’s", "’re", "’m"]
)
_AUXILIARIES = BE | frozenset(
    ["have", "has", "had", "having", "'ve", "'d", "’ve", "’d", "do", "does", "did"]
)
_LABELS = {
    "det": "DT WDT",
    "det:predet": "PDT",
    "amod": "JJ JJR JJS VBN VBG VBD",
    "nummod": "CD",
    "compound": "NN NNS NNP NNPS",
    "nmod:poss": "PRP$ WP$",
    "advmod": "RB RBR RBS WRB",
    "case": "IN TO POS",
    "cc": "CC",
    "aux": "MD",
    "compound:prt": "RP",
    "discourse": "UH",
    "expl": "EX",
    "punct": ". , : ( ) `` '' -LRB- -RRB- HYPH NFP",
}
_BY_TAG = {tag: label for label, tags in _LABELS.items() for tag in tags.split()}


class Phrases(Forest):
    """A forest over the words, in which each chunk is one tree."""

    def __init__(self, one: Columns) -> None:
        super().__init__(
            one.words, token_fields.spell(one, token_fields.POS), one.chunks, _BY_TAG, _AUXILIARIES
        )
