"""Penn Treebank tags as universal categories, and as WordNet's."""

from collections.abc import Callable

_WORDNET = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_UNIVERSAL = {
    "NOUN": "NN NNS NNP NNPS",
    "VERB": "MD VB VBD VBG VBN VBP VBZ",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$",
    "DET": "DT EX PDT WDT",
    "ADP": "IN",
    "NUM": "CD",
    "CONJ": "CC",
    "PRT": "POS RP TO",
    ".": ". , : ( ) -LRB- -RRB- `` '' # $",
    "X": "FW LS SYM UH",
}

UNIVERSAL = {tag: category for category, tags in _UNIVERSAL.items() for tag in tags.split()}
PENN_TAGS = frozenset(UNIVERSAL) | {"ADD", "AFX", "GW", "HYPH", "NFP", "XX"}
UPOS_TAGS = frozenset(_UNIVERSAL) | {"AUX", "CCONJ", "INTJ", "PART", "PROPN", "PUNCT", "SCONJ"}


def wordnet_lemma(lemmatize: Callable[[str, str], str], word: str, tag: str) -> str:
    """Ask a ``WordNetLemmatizer``, which takes only its own tags and knows no capitals."""
    cased = word if tag.startswith("NNP") else word.lower()
    kind = tag if tag in ("n", "v", "a", "r", "s") else _WORDNET.get(tag[:2]) if tag else "n"
    return lemmatize(cased, kind) if kind else cased
