"""A treebank's sentence as links between words, and how those become links between chunks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from nltk_mbsp._native.core.normalization import normalize_words
from nltk_mbsp._native.stages.phrase_sequence import PhraseSequence
from nltk_mbsp.core.columns import Columns, Pnp, Relation
from nltk_mbsp.schemes import Span, encode

# The chunk that a word belongs to: its type, and a number that sets it apart from its neighbours.
Owner = tuple[str, int] | None

PUNCTUATION = {",", ".", ":", "``", "''", "(", ")", "-LRB-", "-RRB-", "HYPH", "NFP", "PUNCT"}
_NEVER_AT_AN_EDGE = PUNCTUATION | {"CC", "CCONJ"}


@dataclass
class Annotation:
    """One sentence. Its links join words, so they hold for any chunking of it."""

    words: list[str]
    tags: list[str]
    chunks: list[str]  # IOB2
    roles: list[tuple[int, int, str]] = field(default_factory=list)  # head word, verb, role
    anchors: dict[int, int] = field(default_factory=dict)  # from a preposition to a head word
    lemmas: list[str] | None = None


def chunk_labels(owners: Sequence[Owner], tags: Sequence[str]) -> list[str]:
    """IOB2 labels: a run of words with one owner is a chunk, less the punctuation at its edges."""
    chunks: list[Span] = []
    for owner, run in groupby(range(len(owners)), owners.__getitem__):
        if owner is not None:
            kept = [i for i in run if owner[0] == "CONJP" or tags[i] not in _NEVER_AT_AN_EDGE]
            if kept:
                chunks.append((kept[0], kept[-1] + 1, owner[0]))
    return encode(chunks, len(owners), "IOB2")


def annotated_columns(sentences: Iterable[Annotation]) -> Columns:
    """The sentences as one batch, with each link moved to the chunks that hold its words."""
    words: list[str] = []
    tags: list[str] = []
    chunks: list[str] = []
    lemmas: list[str] = []
    ends: list[int] = []
    roles: list[tuple[int, int, str]] = []
    anchors: dict[int, int] = {}
    for sentence in sentences:
        start = len(words)
        words += sentence.words
        tags += sentence.tags
        chunks += sentence.chunks
        lemmas += sentence.lemmas or []
        ends.append(len(words))
        roles += [(start + head, start + verb, role) for head, verb, role in sentence.roles]
        anchors |= {start + mark: start + head for mark, head in sentence.anchors.items()}
    first = list(range(len(words)))
    for i, label in enumerate(chunks):
        if label.startswith("I-"):
            first[i] = first[i - 1]
    pnps: list[Pnp] = []
    for start, stop, _ in PhraseSequence(
        normalize_words(words, ends), tags, chunks, ends
    ).find_pnps():
        heads = (anchors[i] for i in range(start, stop) if i in anchors)
        outside = (first[i] for i in heads if chunks[i] != "O" and not start <= i < stop)
        pnps.append((start, stop, next(outside, -1)))
    linked = {
        (first[verb], first[head]): role
        for head, verb, role in reversed(roles)
        if chunks[first[verb]] == "B-VP" and chunks[head][2:] not in ("", "VP")
    }
    relations = _spread_over_pnps(linked, pnps, chunks)
    return Columns(
        words,
        ends,
        None,
        tags,
        chunks,
        lemmas or None,
        relations=relations,
        pnps=pnps,
        anchored=True,
    )


def _spread_over_pnps(
    linked: dict[tuple[int, int], str], pnps: list[Pnp], chunks: list[str]
) -> list[Relation]:
    """A preposition's role is also that of its noun: *on/PP-LOC the mat/NP-LOC*."""
    members: dict[int, list[int]] = {}
    for start, stop, _ in pnps:
        if "B-VP" not in chunks[start:stop]:
            firsts = [i for i in range(start, stop) if chunks[i] in ("B-PP", "B-NP")]
            members |= {i: firsts for i in firsts if chunks[i] == "B-PP"}
    spread = {
        (verb, member): role
        for (verb, head), role in linked.items()
        for member in members.get(head, ())
    }
    return [(head, verb, role) for (verb, head), role in sorted((spread | linked).items())]
