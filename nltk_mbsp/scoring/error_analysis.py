"""What went wrong: the wrong chunks of a sentence, grouped where they overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from nltk_mbsp.schemes import Span

KINDS = ("missed", "spurious", "wrong label", "boundary", "split", "merged")


@dataclass(frozen=True, repr=False)
class ChunkError:
    """Gold and guessed chunks that overlap but differ. Positions count tokens of the sentence."""

    sentence: int
    start: int
    stop: int
    kind: str
    gold: tuple[Span, ...]
    guessed: tuple[Span, ...]
    words: tuple[str, ...] = field(compare=False)  # from start to stop

    @property
    def types(self) -> list[str]:
        return sorted({kind for _, _, kind in self.gold + self.guessed})

    def to_dict(self) -> dict[str, Any]:
        chunks = {"gold": list(map(list, self.gold)), "guessed": list(map(list, self.guessed))}
        return vars(self) | chunks | {"words": list(self.words)}

    def __repr__(self) -> str:
        gold, guessed = self._bracketed(self.gold), self._bracketed(self.guessed)
        return f"sentence {self.sentence}, token {self.start}, {self.kind}: {gold} -> {guessed}"

    def _bracketed(self, chunks: Sequence[Span]) -> str:
        words = list(self.words)
        for start, stop, kind in chunks:
            words[start - self.start] = f"[{kind} {words[start - self.start]}"
            words[stop - 1 - self.start] += "]"
        return " ".join(words)


def errors_of(
    number: int, words: Sequence[str], gold: Sequence[Span], guessed: Sequence[Span]
) -> Iterator[ChunkError]:
    """Each wrong chunk is in exactly one error."""
    wanted = set(gold)
    groups: list[list[Span]] = []
    stops: list[int] = []
    for chunk in sorted(wanted.symmetric_difference(guessed)):
        if groups and chunk[0] < stops[-1]:
            groups[-1].append(chunk)
            stops[-1] = max(stops[-1], chunk[1])
        else:
            groups.append([chunk])
            stops.append(chunk[1])
    for group, stop in zip(groups, stops):
        lost = tuple(chunk for chunk in group if chunk in wanted)
        made = tuple(chunk for chunk in group if chunk not in wanted)
        start = group[0][0]
        shown = tuple(map(str, words[start:stop]))
        yield ChunkError(number, start, stop, _kind(lost, made), lost, made, shown)


def _kind(gold: Sequence[Span], guessed: Sequence[Span]) -> str:
    if not guessed:
        return "missed"
    if not gold:
        return "spurious"
    if len(gold) == len(guessed) == 1:
        return "wrong label" if gold[0][:2] == guessed[0][:2] else "boundary"
    if len(gold) == 1:
        return "split"
    return "merged" if len(guessed) == 1 else "boundary"
