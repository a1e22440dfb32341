"""CoNLL-U, with the shallow dependencies as its tree and the chunk tags in MISC."""

from collections.abc import Sequence

from nltk_mbsp._native.formats import row_writer
from nltk_mbsp._native.formats.text_buffer import Escaper
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns, map_distinct
from nltk_mbsp.lang.en.dependency_arcs import arcs

_CATEGORIES = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "AUX": "MD",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$ WDT EX",
    "DET": "DT PDT",
    "ADP": "IN RP TO",
    "NUM": "CD",
    "CCONJ": "CC",
    "PART": "POS",
    "INTJ": "UH",
    "SYM": "SYM # $",
    "PUNCT": ". , : ( ) `` '' -LRB- -RRB- HYPH",
}
_BY_TAG = {tag: name for name, tags in _CATEGORIES.items() for tag in tags.split()} | {"": "_"}
_BY_USE = {("IN", "mark"): "SCONJ", ("TO", "mark"): "PART"} | {
    (tag, label): "AUX" for tag in _CATEGORIES["VERB"].split() for label in ("aux", "cop")
}


def _field(value: str) -> str:
    """The format has no escapes, and allows no white space but a single inner space."""
    return " ".join(value.split()) or "_"


_FIELD = Escaper(_field, " ")


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    words, tags = columns.words, token_fields.spell(columns, token_fields.POS)
    heads, labels = arcs(columns)
    joined = [False] * len(words)
    if columns.spans is not None and words:
        joined[:-1] = (columns.spans[:-1, 1] == columns.spans[1:, 0]).tolist()
    longest = max((stop - start for start, stop in columns.sentence_bounds()), default=0)
    numerals = [str(number) for number in range(longest + 1)]
    ids, parents, openings, ends = [], [], [], []
    for number, (start, stop) in enumerate(columns.sentence_bounds(), first):
        if start < stop:  # the format has no empty sentences
            joined[stop - 1] = False
            ids += numerals[1 : stop - start + 1]
            parents += [numerals[h - start + 1 if h >= 0 else 0] for h in heads[start:stop]]
            text = "".join(
                [w if j else w + " " for w, j in zip(words[start:stop], joined[start:stop])]
            )
            openings.append(f"# sent_id = {number}\n# text = {_field(text)}\n")
            ends.append(stop)
    categories = map_distinct(_category, list(zip(tags, labels)))
    marks = (
        token_fields.spell(columns, name, iob2=True)
        for name in (token_fields.CHUNK, token_fields.ENTITY)
    )
    misc = map_distinct(lambda extra: _misc(*extra), list(zip(*marks, joined)))
    lemmas, blank = token_fields.spell(columns, token_fields.LEMMA), ["_"] * len(words)
    values = [ids, words, lemmas, categories, tags, blank, parents, labels, blank, misc]
    return row_writer.join_rows(values, ends, "\t", "\n", [_FIELD] * 10, openings, "\n\n")


def _category(use: tuple[str, str]) -> str:
    return _BY_USE.get(use) or _BY_TAG.get(use[0], "X")


def _misc(chunk: str, entity: str, joined: bool) -> str:
    items = [f"{name}={x}" for name, x in (("Chunk", chunk), ("NER", entity)) if x != "O"]
    return "|".join(items + ["SpaceAfter=No"] * joined) or "_"
