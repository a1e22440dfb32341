"""What ``explain`` returns."""

from dataclasses import dataclass

_SHOWN = 8


@dataclass(frozen=True)
class Neighbour:
    """A stored example. Bundled models hold no text, so there it has no sentence and index."""

    word: str
    tag: str
    label: str
    distance: float
    vote: float
    sentence: int | None = None
    index: int | None = None


@dataclass(frozen=True)
class Feature:
    name: str
    value: str
    weight: float


@dataclass(frozen=True, repr=False)
class Explanation:
    """One decision: ``votes`` are shares, ``features`` weightiest first, ``neighbours`` nearest."""

    label: str
    votes: dict[str, float]
    features: list[Feature]
    neighbours: list[Neighbour]
    reason: str

    def __repr__(self) -> str:
        votes = ", ".join(f"{label} {share:.0%}" for label, share in self.votes.items())
        lines = [f"{self.label}, by {self.reason}", f"votes: {votes}", "features:"]
        lines += [f"  {f.weight:6.2f}  {f.name} = {f.value}" for f in self.features[:_SHOWN]]
        lines.append(f"neighbours ({len(self.neighbours)}), with distance and vote:")
        for n in self.neighbours[:_SHOWN]:
            place = "" if n.sentence is None else f"  (sentence {n.sentence}, token {n.index})"
            lines.append(f"  {n.distance:6.2f}  {n.vote:4.0%}  {n.label}  {n.word}/{n.tag}{place}")
        return "\n".join(lines)
