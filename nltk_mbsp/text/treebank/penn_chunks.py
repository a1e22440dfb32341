"""The chunks of a Penn tree, drawn as in CoNLL-2000: each phrase from its start to its head."""

from itertools import pairwise

from nltk_mbsp.text.treebank.gold_annotation import Owner, chunk_labels
from nltk_mbsp.text.treebank.penn_constituents import CLAUSES, NOMINAL, Constituents, Node

_TYPES = {"WHADVP": "ADVP", "WHADJP": "ADJP", "WHPP": "PP"} | dict.fromkeys(NOMINAL, "NP")
_TYPES |= {kind: kind for kind in ("ADJP", "ADVP", "PP", "SBAR", "PRT", "CONJP", "INTJ", "LST")}
_MODIFIERS = {"ADJP", "ADVP", "WHADJP", "WHADVP", "QP", "NML", "NX", "NAC", "UCP", "JJP"}


def tree_chunks(tree: Constituents) -> list[str]:
    owners: list[Owner] = [None] * len(tree.words)
    _claim(tree.root, None, owners)
    return chunk_labels(owners, tree.tags)


def _claim(node: Node, joined: Owner, owners: list[Owner]) -> None:
    """Give each word its chunk. ``joined`` is the chunk of a phrase that takes this one in."""
    if node.is_word:
        owners[node.start] = joined
        return
    inside: list[Node] = []
    kind = _TYPES.get(node.kind, "VP")
    if joined and joined[0] != "VP":
        inside = _in_modifier(node)
    elif node.kind == "VP" or (joined and node.kind == "S"):
        inside = _in_verb_group(node)
    elif node.kind in CLAUSES:
        # The adverb of "isn't he" joins its verb, but that of "is he not" stands apart.
        inside = [
            child
            for before, child in pairwise([node, *node.children])
            if child.is_verb or (child.kind == "RB" and before.is_verb and node.kind != "S")
        ]
    elif joined:
        inside = node.children
    elif kind in ("PP", "SBAR"):
        inside = [c for c in node.children if c.is_word]
    elif node.kind in _TYPES:
        inside = _up_to_head(node)
    elif node.kind == "UCP":
        kind, inside = "ADJP", [c for c in node.children if c.is_word]
    owner = joined or (kind, id(node))
    taken = set(inside)
    for child in node.children:
        _claim(child, owner if child in taken else None, owners)
        if child.kind in NOMINAL and child.children and child.children[-1].kind == "POS":
            # A possessive marker starts the chunk of the thing possessed.
            owners[child.stop - 1] = owner if kind == "NP" else owners[child.stop - 1]


def _is_possessor(node: Node) -> bool:
    return bool(node.children) and node.children[-1].kind == "POS"


def _in_modifier(node: Node) -> list[Node]:
    return [
        c
        for c in node.children
        if c.is_word or (c.kind in _MODIFIERS | {"NP", "VP", "PRT"} and not _is_possessor(c))
    ]


def _up_to_head(node: Node) -> list[Node]:
    content = [c for c in node.content if c.kind not in ("CC", "POS")]
    heads = [c for c in content if c.is_word or c.kind in ("NML", "NX", "QP")]
    phrases = [c for c in content if _TYPES.get(c.kind) == _TYPES[node.kind] and c not in heads]
    if any(not _is_possessor(c) for c in phrases) and not (heads and heads[-1] is content[-1]):
        return [c for c in heads if c.kind != "RB"]
    if not heads and node.kind in NOMINAL:
        heads = [c for c in content if c.kind in _MODIFIERS][:1]
    if not heads:
        return [c for c in node.children if c.is_word and node.kind == "CONJP"]
    stop = node.stop if node.kind == "CONJP" else heads[-1].stop
    return [
        c
        for c in node.children
        if c.stop <= stop and (c.is_word or (c.kind in _MODIFIERS and not _is_possessor(c)))
    ]


def _in_verb_group(node: Node) -> list[Node]:
    """Verbs, the adverbs among them, and a complement with no subject: *may want to leave*."""
    verbs = node.having("VP")[:1] + [c for c in node.children if c.is_verb]
    if not verbs and not node.having("VP"):
        verbs = [c for c in node.content[:1] if c.is_word]
    stop = max((c.stop for c in verbs), default=0)
    return verbs + [
        c
        for c in node.children
        if (c.stop <= stop and (c.is_word or c.kind == "ADVP"))
        or (c.kind == "S" and c.start == stop and _is_bare_complement(c))
    ]


def _is_bare_complement(clause: Node) -> bool:
    return clause.functions in ([], ["CLR"]) and [c.kind for c in clause.content] == ["VP"]
