"""Newer treebanks in the classic Penn conventions, which ``nltk.pos_tag`` and CoNLL-2000 follow."""

from itertools import accumulate

from nltk_mbsp import schemes
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.utils.parallel import spans_of

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_TAGS = {"HYPH": ":", "ADD": "NN", "AFX": "JJ", "GW": "NN", "XX": "NN", "SU": "SYM"}
_TAGS |= dict.fromkeys(["-LRB-", "-LSB-", "-LCB-"], "(")
_TAGS |= dict.fromkeys(["-RRB-", "-RSB-", "-RCB-"], ")")
_MARKS = {"-": ":", "--": ":", "—": ":", "–": ":", "...": ":", "…": ":", ";": ":", "%": "NN"}


def classic(gold: Columns, join_every: int = 1) -> Columns:
    """Map the tags, and in every n-th sentence join the words that were split at hyphens."""
    words, tags = [_BRACKETS.get(word, word) for word in gold.words], gold.tags
    starts = [
        i
        for n, (start, stop) in enumerate(spans_of(gold.ends))
        for i in range(start, stop)
        if n % join_every
        or not any(start < j < stop - 1 and _joins(words, tags, j) for j in (i - 1, i))
    ]
    groups = list(zip(starts, [*starts[1:], len(words)]))
    number = [n for n, (a, b) in enumerate(groups) for _ in range(a, b)] + [len(groups)]
    new = Columns(["".join(words[a:b]) for a, b in groups], [number[end] for end in gold.ends])
    new.tags = [
        _tag(words[a], tags[a]) if b - a == 1 else _joined_tag(tags, a, b) for a, b in groups
    ]
    if gold.lemmas is not None:
        new.lemmas = ["".join(gold.lemmas[a:b]) for a, b in groups]
    if gold.entities is not None:
        new.entities = _joined_labels(gold.entities, groups, new.ends)
    if gold.chunks is not None:
        new.chunks = _joined_labels(gold.chunks, groups, new.ends)
        _move_links(gold, new, number)
    return new


def _joins(words: list[str], tags: list[str], i: int) -> bool:
    return (
        (words[i], tags[i]) == ("-", "HYPH")
        and words[i - 1][-1:].isalnum()
        and words[i + 1][:1].isalnum()
    )


def _tag(word: str, tag: str) -> str:
    if tag == "IN" and word.lower() == "to":
        return "TO"
    if tag in (",", "NFP", "HYPH", "SYM") and word in _MARKS:
        return _MARKS[word]
    if tag == "NFP":
        return ":" if set(word) <= set(".-") else "SYM"
    return _TAGS.get(tag, tag)


def _joined_tag(tags: list[str], start: int, stop: int) -> str:
    parts, following = tags[start:stop:2], "".join(tags[stop : stop + 1])
    last = _TAGS.get(parts[-1], parts[-1])
    if set(parts) == {"CD"} or (last.startswith("NNP") and parts[0].startswith("NNP")):
        return last
    if parts[0] == "AFX" and not last.startswith("NNP"):
        return last
    if following.startswith(("NN", "JJ")) or last in ("JJ", "VBN"):
        return "JJ"
    return last if last.startswith(("NN", "VB", "RB", "UH", "JJ")) else "NN"


def _joined_labels(labels: list[str], groups: list[tuple[int, int]], ends: list[int]) -> list[str]:
    """A joined word is in the chunk of its last part."""
    joined = [
        "B" + labels[b - 1][1:] if "B" + labels[b - 1][1:] in labels[a:b] else labels[b - 1]
        for a, b in groups
    ]
    return [x for a, b in spans_of(ends) for x in schemes.convert(joined[a:b], "IOB2")]


def _move_links(gold: Columns, new: Columns, number: list[int]) -> None:
    """Links to a chunk that was swallowed by a joined word are dropped."""
    firsts = list(accumulate((i * (x[0] != "I") for i, x in enumerate(new.chunks)), max))

    def moved(token: int) -> int:
        kept = token >= 0 and new.chunks[number[token]][2:] == gold.chunks[token][2:]
        return firsts[number[token]] if kept else -1

    if gold.relations is not None:
        links = {(moved(verb), moved(argument), role) for argument, verb, role in gold.relations}
        new.relations = [
            (a, v, role) for v, a, role in sorted(links) if -1 not in (a, v) and a != v
        ]
    if gold.pnps is not None:
        pnps = [(moved(a), number[b - 1] + 1, moved(anchor)) for a, b, anchor in gold.pnps]
        new.pnps, new.anchored = [pnp for pnp in pnps if pnp[0] >= 0], gold.anchored
