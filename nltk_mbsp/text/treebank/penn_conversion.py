"""From Penn Treebank trees to chunks, roles and anchors.

>>> tree = Tree.fromstring("(S (NP-SBJ (NNS Owls)) (VP (VBP eat) (NP (NNS mice))))")
>>> treebank_columns([tree]).relations
[(0, 1, 'SBJ'), (2, 1, 'OBJ')]
"""

from collections.abc import Iterable, Iterator

from nltk import Tree

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.text import Text
from nltk_mbsp.text.treebank.gold_annotation import Annotation, annotated_columns
from nltk_mbsp.text.treebank.penn_chunks import tree_chunks
from nltk_mbsp.text.treebank.penn_constituents import CLAUSES, NOMINAL, Constituents, Node

# Of a phrase's function tags, the first in this order is its role.
_FUNCTIONS = ("SBJ", "PRD", "TMP", "LOC", "DIR", "EXT", "PRP", "CLR", "PUT", "DTV")
_SAME_AS = {"PUT": "LOC", "DTV": "CLR"}
_ADVERBIAL = {"ADV", "PRP", "TMP", "MNR", "LOC", "NOM", "SBJ", "TPC"}
_LONGEST_CHAIN = 8  # of traces, which a faulty tree can join in a circle
_MOST_ROLES = 200_000  # each subject of a list has a role to each verb of a list


def from_treebank(trees: Iterable[Tree]) -> Text:
    """Gold sentences from Penn trees, such as ``nltk.corpus.treebank.parsed_sents()``."""
    return Text.from_columns(treebank_columns(trees))


def treebank_columns(trees: Iterable[Tree]) -> Columns:
    """The trees' words, without traces, and their tags, chunks, relations and anchored PNPs."""
    if isinstance(trees, Tree | str):
        raise TypeError(f"expected a list of trees, got {trees!s:.60}; put one tree in a list")
    return annotated_columns(map(tree_annotation, trees))


def tree_annotation(tree: Tree) -> Annotation:
    parsed = Constituents(tree)
    sentence = Annotation(parsed.words, parsed.tags, tree_chunks(parsed))
    for node in parsed.phrases:
        if node.kind == "VP" or node.kind in CLAUSES:
            verbs = _verbs(node)
            for argument, role in _arguments(node):
                heads = _heads(_filled(argument))
                if len(sentence.roles) + len(heads) * len(verbs) > _MOST_ROLES:
                    raise ValueError(
                        f"the tree that starts {' '.join(parsed.words[:10])!r:.80} is over the "
                        f"limit of {_MOST_ROLES:,} relations; split it"
                    )
                sentence.roles += [(head, verb, role) for head in heads for verb in verbs]
        if node.kind in ("PP", "WHPP") and not node.is_empty and (hosts := _hosts(node)):
            before = [host for host in hosts if host < node.start]
            for preposition in (c.start for c in node.children if c.is_word):
                sentence.anchors[preposition] = before[-1] if before else hosts[0]
    # An extraposed or fronted PP belongs where its trace is.
    for node in parsed.phrases:
        moved = node.filler
        if node.is_empty and moved and moved.kind in ("PP", "WHPP") and (hosts := _hosts(node)):
            sentence.anchors |= {c.start: hosts[0] for c in moved.children if c.is_word}
    return sentence


def _verbs(node: Node) -> list[int]:
    """The main verbs of a clause or verb phrase: past its auxiliaries, one for each conjunct."""
    if lower := node.having("VP") or ([] if node.kind == "VP" else node.having(*CLAUSES)):
        own = [] if node.kind == "VP" or node.having("VP") else _own_verbs(node)
        return own or [verb for phrase in lower for verb in _verbs(phrase)]
    return _own_verbs(node)


def _own_verbs(node: Node) -> list[int]:
    return [c.start for c in node.children if c.is_verb]


def _arguments(node: Node) -> Iterator[tuple[Node, str]]:
    for child in node.children:
        role = next((name for name in _FUNCTIONS if name in child.functions), None)
        if role == "SBJ" and child.is_empty and child.trace != "*T*" and not _is_complement(node):
            continue  # only a complement's missing subject is fixed by the grammar
        if role:
            yield child, _SAME_AS.get(role, role)
        elif node.kind != "VP":
            continue
        elif child.kind == "NP" and not child.functions and child.trace != "*":
            yield child, "OBJ"  # the trace * is a passive's, whose filler is the subject
        elif child.kind == "S" and _is_complement(child) and not _is_finite(child):
            for part in child.children:
                if "SBJ" in part.functions and (not part.is_empty or part.trace == "*T*"):
                    yield part, "OBJ"
                elif "PRD" in part.functions:
                    yield part, "PRD"


def _is_complement(clause: Node) -> bool:
    under = clause.parent.kind if clause.parent else ""
    return under in ("VP", "ADJP") and not _ADVERBIAL.intersection(clause.functions)


def _is_finite(node: Node) -> bool:
    if node.having("VBD", "VBP", "VBZ", "MD"):
        return True
    return any(map(_is_finite, node.having("VP", "S")[:1]))


def _filled(node: Node) -> Node:
    """What a trace stands for. An unspoken relative pronoun stands for the noun before it."""
    for _ in range(_LONGEST_CHAIN):
        if not node.is_empty:
            break
        if node.filler:
            node = node.filler
        elif node.kind == "WHNP" and node.parent and (noun := node.parent.parent):
            node = next(iter(noun.having("NP")), node) if noun.kind == "NP" else node
    return node


def _heads(node: Node) -> list[int]:
    """A phrase's head word, or one for each conjunct. A clause has none but its conjunction."""
    if node.is_word:
        return [node.start]
    content = [c for c in node.content if c.kind not in ("CC", "CONJP", "POS")]
    words = [c for c in content if c.is_word or c.kind in ("NML", "NX", "QP")]
    if node.kind == "VP" or node.kind in CLAUSES or not content:
        return []
    if node.kind == "SBAR":
        return [c.start for c in words[:1]]
    alike = NOMINAL if node.kind in NOMINAL else {node.kind, "WH" + node.kind}
    phrases = [c for c in content if c.kind in alike or node.kind == "UCP"]
    if node.kind in ("PP", "WHPP") and words:
        return [words[0].start]
    if words and not (phrases and words[-1].kind in ("RB", "DT")):
        return _heads(words[-1])
    owned = [c for c in phrases if not (c.children and c.children[-1].kind == "POS")]
    conjuncts = owned if node.having("CC", "CONJP") else owned[:1]
    return [head for c in conjuncts or content[-1:] for head in _heads(c)]


def _hosts(phrase: Node) -> list[int]:
    """The head words of what a PP modifies."""
    node = phrase.parent
    while node is not None:
        if node.kind == "VP" or node.kind in CLAUSES:
            hosts = _verbs(node)
        elif node.kind in ("SBAR", "SBARQ"):
            hosts = [verb for clause in node.having(*CLAUSES) for verb in _verbs(clause)]
        elif node.kind in NOMINAL or node.kind in ("ADJP", "ADVP"):
            hosts = [head for head in _heads(node) if not phrase.start <= head < phrase.stop]
        else:
            hosts = []
        if hosts:
            return hosts
        node = node.parent
    return []
