"""A Penn tree with its labels taken apart, its words numbered and its traces resolved."""

import re
from dataclasses import dataclass, field

from nltk import Tree

from nltk_mbsp.text.treebank.gold_annotation import PUNCTUATION

NOMINAL = {"NP", "WHNP", "NX", "NML", "NAC", "QP"}
CLAUSES = {"S", "SQ", "SINV"}
DEEPEST_TREE = 200  # the rules recurse, and real trees stay under 50


@dataclass(eq=False)
class Node:
    kind: str  # a phrase's category or a word's tag
    functions: list[str] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    parent: "Node | None" = None
    start: int = 0
    stop: int = 0
    trace: str = ""  # in a phrase that is only an empty element: *T*, *, 0 and so on
    filler: "Node | None" = None

    @property
    def is_empty(self) -> bool:
        return self.start == self.stop

    @property
    def is_word(self) -> bool:
        return not self.children and not self.is_empty

    @property
    def is_verb(self) -> bool:
        return self.is_word and self.kind.startswith(("VB", "MD", "TO", "AUX", "BES", "HVS"))

    @property
    def content(self) -> list["Node"]:
        """The children that are neither empty nor punctuation."""
        return [c for c in self.children if not c.is_empty and c.kind not in PUNCTUATION]

    def having(self, *kinds: str) -> list["Node"]:
        return [c for c in self.children if c.kind in kinds and not c.is_empty]


class Constituents:
    def __init__(self, tree: Tree) -> None:
        self.words: list[str] = []
        self.tags: list[str] = []
        self.phrases: list[Node] = []
        self._indexed: dict[str, Node] = {}
        self._traces: list[tuple[Node, str]] = []
        self.root = self._read(tree, None, 0)
        for node, index in self._traces:
            node.filler = self._indexed.get(index)

    def _read(self, tree: Tree, parent: Node | None, depth: int) -> Node:
        if not isinstance(tree, Tree):
            raise ValueError(
                f"expected a Penn tree with a tag over each word, as in (NN cat), got {tree!r:.60}"
            )
        if depth > DEEPEST_TREE:
            raise ValueError(f"the tree is more than {DEEPEST_TREE} levels deep")
        label = str(tree.label())
        node = Node(label, parent=parent, start=len(self.words))
        if len(tree) and all(isinstance(leaf, str) for leaf in tree):
            if label != "-NONE-":
                self.words.append(" ".join(tree))  # NLTK splits a word at a thin space
                self.tags.append(label)
            elif parent is not None and not parent.trace:
                parent.trace, _, index = tree[0].partition("-")
                self._traces.append((parent, index))
        else:
            node.kind, *parts = re.sub(r"=\d+|\|[A-Z]+", "", label).split("-")
            node.functions = [part for part in parts if not part.isdigit()]
            self._indexed |= {part: node for part in parts if part.isdigit()}
            self.phrases.append(node)
            node.children = [self._read(child, node, depth + 1) for child in tree]
        node.stop = len(self.words)
        return node
