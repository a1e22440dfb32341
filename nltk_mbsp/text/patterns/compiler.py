"""From a pattern's tree to the automaton's steps."""

import numpy as np

from nltk_mbsp._native.text.pattern_automaton import (
    ACCEPT,
    AT_END,
    AT_START,
    CAPTURE,
    CONSUME,
    FORK,
    JUMP,
)
from nltk_mbsp.text.patterns.parser import Reader
from nltk_mbsp.text.patterns.syntax_tree import (
    Capture,
    Choice,
    Edge,
    Item,
    Node,
    PatternError,
    Repeat,
    Series,
)

MOST_STEPS = 5000


class Program:
    def __init__(self, source: str) -> None:
        reader = Reader(source)
        self.source, self.names = source, reader.names
        self.items: dict[Item, int] = {}
        # What each MARK stands for: a capture's start (None), its end, or an item that has links.
        self.marks: dict[int, str | Item | None] = {}
        self._steps: list[list[int]] = []
        self._emit(reader.tree)
        self._add(ACCEPT)
        self.steps = np.array(self._steps, np.int32)

    def _add(self, kind: int, operand: int = 0) -> list[int]:
        self._steps.append([kind, operand, 0])
        return self._steps[-1]

    def _mark(self, meaning: str | Item | None) -> None:
        self.marks[len(self._steps)] = meaning
        self._add(CAPTURE)

    def _fork(self) -> list[int]:
        return self._add(FORK, len(self._steps) + 1)

    def _emit(self, node: Node) -> None:
        match node:
            case Item():
                if node.links:
                    self._mark(node)
                self._add(CONSUME, self.items.setdefault(node, len(self.items)))
            case Edge():
                self._add(AT_START if node.at_start else AT_END)
            case Series():
                for part in node.parts:
                    self._emit(part)
            case Capture():
                self._mark(None)
                self._emit(node.body)
                self._mark(node.name)
            case Choice():
                self._choose(node.options)
            case Repeat():
                self._repeat(node)

    def _choose(self, options: list[Node]) -> None:
        exits = []
        for option in options[:-1]:
            fork = self._fork()
            self._emit(option)
            exits.append(self._add(JUMP))
            fork[2] = len(self._steps)
        self._emit(options[-1])
        for jump in exits:
            jump[1] = len(self._steps)

    def _repeat(self, node: Repeat) -> None:
        forks, loop = [], 0
        for count in range(node.least + 1 if node.most is None else node.most):
            if count >= node.least:
                loop = len(self._steps)
                forks.append(self._fork())
            self._emit(node.body)
            if count and len(self._steps) > MOST_STEPS:
                problem = f"this repeat takes the pattern over {MOST_STEPS:,} steps; count less"
                raise PatternError(problem, self.source, node.position)
        if node.most is None:
            self._add(JUMP, loop)
        for fork in forks:
            fork[2] = len(self._steps)
            if node.lazy:
                fork[1], fork[2] = fork[2], fork[1]
