"""Sentences with PERSON, ORGANIZATION and LOCATION labels, for the bundled entity chunker."""

import re
from itertools import accumulate

from nltk_mbsp import schemes
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.utils.parallel import spans_of
from nltk_mbsp.utils.text_input import read_lines
from training import teachers
from training.corpora.conventions import classic
from training.corpora.gold import CORPORA, gold, rows

TYPES = {"PER": "PERSON", "ORG": "ORGANIZATION", "LOC": "LOCATION"}
_GUM_TYPES = {"person": "PERSON", "organization": "ORGANIZATION", "place": "LOCATION"}
_BRACKET = re.compile(r"\((?P<opens>\d+)-(?P<kind>[a-z]+)[^()]*(?P<shut>\))?|(?P<closes>\d+)\)")


def model_labelled(name: str) -> list[str]:
    """Labels for ``gold(name)``. A sentence with no proper noun is taken to name nothing."""
    sentences = rows(gold(name), "words", "tags")
    named = [i for i, s in enumerate(sentences) if any(tag.startswith("NNP") for _, tag in s)]
    labels = teachers.labels_of("names", [_well_cased(sentences[i]) for i in named])
    found = dict(zip(named, labels))
    return [x for i, s in enumerate(sentences) for x in _renamed(found.get(i, ["O"] * len(s)))]


def _well_cased(sentence: list[tuple[str, ...]]) -> list[str]:
    """The teacher knows only edited news, so the gold tags mend the capitals for it."""
    words = []
    for word, tag in sentence:
        if tag.startswith("NNP"):
            careless = word.islower() or (word.isupper() and len(word) > 4)
            words.append(word.capitalize() if careless else word)
        else:
            words.append(word.lower() if word.isupper() and len(word) > 1 else word)
    return words


def _renamed(labels: list[str]) -> list[str]:
    return [label[:2] + TYPES[label[2:]] if label[2:] in TYPES else "O" for label in labels]


def _blocks(name: str) -> list[list[list[str]]]:
    text = "".join(read_lines(CORPORA / name, "utf-8"))
    blocks = ([line.split("\t") for line in b.split("\n")] for b in text.strip().split("\n\n"))
    return [[cells for cells in block if cells[0].isdigit()] for block in blocks]


def uner(split: str) -> Columns:
    """Universal NER's labels on EWT, on its own tokens."""
    blocks = _blocks(f"uner-ewt/{split}.iob2.gz")
    tokens = [cells for block in blocks for cells in block]
    ends = list(accumulate(map(len, blocks)))
    return Columns([c[1] for c in tokens], ends, entities=_renamed([c[2] for c in tokens]))


def gum_names() -> list[str]:
    """Labels for ``gold("gum")``: the names within GUM's mentions, which are whole phrases."""
    blocks = _blocks("gum/train.conllu.gz")
    tokens = [cells for block in blocks for cells in block]
    ends = list(accumulate(map(len, blocks)))
    labels = [x for a, b in spans_of(ends) for x in _names(tokens[a:b])]
    words, tags = [c[1] for c in tokens], [c[4] for c in tokens]
    return classic(Columns(words, ends, tags=tags, entities=labels)).entities


def _names(tokens: list[list[str]]) -> list[str]:
    proper = [cells[4].startswith("NNP") for cells in tokens]
    labels = ["O"] * len(tokens)
    for first, last, kind in sorted(_mentions(tokens), key=lambda m: m[0] - m[1]):
        head = next(i for i in range(first, last) if not first < int(tokens[i][6]) <= last)
        if (
            kind not in _GUM_TYPES
            or not proper[head]
            or (kind, tokens[head][4]) == ("person", "NNPS")
        ):
            continue
        start, stop = head, head + 1
        while kind != "person" and start > first and proper[start - 1]:  # a title is no name
            start -= 1
        while stop < last and (
            proper[stop] or (stop + 1 < last and proper[stop + 1] and _links(tokens[stop][1], kind))
        ):
            stop += 1
        if set(labels[start:stop]) == {"O"}:
            size = stop - start
            labels[start:stop] = schemes.encode([(0, size, _GUM_TYPES[kind])], size, "IOB2")
    return labels


def _links(word: str, kind: str) -> bool:
    return word == "-" or (kind != "person" and word in ("of", "&", "for"))


def _mentions(tokens: list[list[str]]) -> list[tuple[int, int, str]]:
    mentions, open_ones = [], {}
    for i, cells in enumerate(tokens):
        marks = "".join(m[7:] for m in cells[9].split("|") if m.startswith("Entity="))
        for match in _BRACKET.finditer(marks):
            if match["shut"]:
                mentions.append((i, i + 1, match["kind"]))
            elif match["opens"]:
                open_ones.setdefault(match["opens"], []).append((i, match["kind"]))
            elif open_ones.get(match["closes"]):
                start, kind = open_ones[match["closes"]].pop()
                mentions.append((start, i + 1, kind))
    return mentions
