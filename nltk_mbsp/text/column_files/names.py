"""The names of columns, in a header row and in ``columns=``."""

import re
from collections.abc import Sequence

from nltk_mbsp import schemes

SKIPPED = "_"
QUADRUPLE_ROLES = ("verb", "noun1", "prep", "noun2", "attachment")

_SYNONYMS = {
    "word": "word token form wordform text",
    "tag": "tag pos postag upos xpos upostag xpostag partofspeech",
    "lemma": "lemma",
    "chunk": "chunk chunktag chunklabel",
    "entity": "entity entities ner nertag netag nerlabel namedentity",
    "label": "label iob bio iobtag biotag",
    "gold": "gold goldlabel goldtag true truelabel ytrue actual reference",
    "guess": "guess guessed pred predicted prediction predictedlabel predlabel predtag ypred",
    "sentence": "sentence sent sentid sentenceid",
    SKIPPED: "id index idx no nr number tokenid wordid docid",
}
_ROLES = {name: role for role, names in _SYNONYMS.items() for name in names.split()}
_ANNOTATION_ROLES = set(_SYNONYMS) - {"word", "sentence", SKIPPED}
_PART_OF_SPEECH = re.compile("part of speech", re.IGNORECASE)


def parse_column_names(columns: str | Sequence[str]) -> list[str]:
    """Return the role of each name in the ``columns`` argument."""
    names = columns.split(",") if isinstance(columns, str) else list(columns)
    roles = []
    for name in names:
        role = name if name in QUADRUPLE_ROLES else isinstance(name, str) and _get_role(name)
        if not role:
            raise ValueError(
                f"columns has the unknown name {name!r:.40}; use {', '.join(_SYNONYMS)} "
                "(which skips a column), separated by commas"
            )
        if role in roles and role != SKIPPED:
            raise ValueError(f"columns names {role!r} twice; write _ for a column to skip")
        roles.append(role)
    return roles


def parse_header(line: str, separator: str | None) -> list[str | None] | None:
    """Return the role of each cell (None if unknown), or None if the line is no header."""
    cells = _PART_OF_SPEECH.sub("pos", line).strip("\r\n").rstrip("\t").split(separator)
    if set(QUADRUPLE_ROLES[1::2]) <= {cell.lower() for cell in cells}:
        return [None] * len(cells)
    if any(map(schemes.is_label, cells)):
        return None
    roles = list(map(_get_role, cells))
    # "words NNS word" is a token with its lemma.
    has_word = roles.count("word") == 1 and not _ANNOTATION_ROLES.isdisjoint(roles)
    return roles if has_word or {"gold", "guess"} <= set(roles) else None


def _get_role(name: str) -> str | None:
    if name.strip() in (SKIPPED, "#", ""):
        return SKIPPED
    key = re.sub(r"[\W_]+", "", name.lower())
    return _ROLES.get(key) or _ROLES.get(key.removesuffix("s"))
