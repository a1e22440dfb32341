"""Chunk labels: IOB1, IOB2, IOE1, IOE2, IOBES, BILOU and BMES.

>>> convert(["I-NP", "I-NP", "B-NP", "O"], "IOBES")
['B-NP', 'E-NP', 'S-NP', 'O']
"""

from collections.abc import Iterable, Sequence

SCHEMES = ("IOB1", "IOB2", "IOE1", "IOE2", "IOBES", "BILOU", "BMES")

# BILOU and BMES are IOBES with other prefixes. Each table maps a prefix of IOBES to the scheme's.
_IOBES_VARIANTS: dict[str, dict[str, str]] = {
    "IOBES": {},
    "BILOU": {"E": "L", "S": "U"},
    "BMES": {"I": "M"},
}
_IOBES_PREFIXES = {"B": "B", "I": "I", "E": "E", "S": "S", "L": "E", "U": "S", "M": "I"}

# A chunk's start, stop and type.
Span = tuple[int, int, str]


def check_scheme(scheme: str) -> str:
    if scheme not in SCHEMES:
        raise ValueError(f"scheme must be one of {SCHEMES}, got {scheme!r}")
    return scheme


def is_label(label: object) -> bool:
    return isinstance(label, str) and (
        label == "O"
        or (
            label[:1] in _IOBES_PREFIXES
            and (len(label) == 1 or (label[1] == "-" and len(label) > 2))
        )
    )


def split_label(label: str) -> tuple[str, str]:
    """Return a label's prefix, as in IOBES, and its type, which is empty for a bare prefix."""
    if is_label(label):
        return _IOBES_PREFIXES.get(label[0], "O"), label[2:]
    raise ValueError(f"{label!r:.60} is not a chunk label such as O, B-NP or I-NP")


def spans(labels: Iterable[str]) -> list[Span]:
    """The chunks of one sentence in any scheme. As in conlleval, any mark may start a chunk."""
    found: list[Span] = []
    start, open_kind, position = 0, None, -1
    for position, label in enumerate(labels):
        mark, kind = split_label(label)
        if open_kind is not None and (mark in "OBS" or kind != open_kind):
            found.append((start, position, open_kind))
            open_kind = None
        if mark != "O" and open_kind is None:
            start, open_kind = position, kind
        if mark in "ES":
            found.append((start, position + 1, kind))
            open_kind = None
    return found if open_kind is None else [*found, (start, position + 1, open_kind)]


def strict_spans(labels: Sequence[str], scheme: str) -> list[Span]:
    """Only the chunks that are marked as ``scheme`` requires."""
    marks = {"O", *check_scheme(scheme).rstrip("12")}
    for label in labels:
        split_label(label)
        if label[0] not in marks:
            raise ValueError(f"{label!r:.60} is not a label of {scheme}")
    edged = [None, *labels, None]
    return [
        (start, stop, kind)
        for start, stop, kind in spans(labels)
        if _well_formed(edged[start], labels[start], labels[stop - 1], edged[stop + 1], scheme)
    ]


def _well_formed(before: str | None, first: str, last: str, after: str | None, scheme: str) -> bool:
    """Where every chunk is marked, a chunk's neighbours cannot spoil it."""
    if scheme not in ("IOB1", "IOE1"):
        before = after = None
    opens = scheme.startswith("IOE") or may_follow(before, first, scheme)
    return opens and (scheme in ("IOB1", "IOB2") or may_follow(last, after, scheme))


def encode(chunks: Sequence[Span], length: int, scheme: str) -> list[str]:
    """A label for each token, from chunks that are in order."""
    if prefixes := _IOBES_VARIANTS.get(check_scheme(scheme)):
        return [prefixes.get(x[0], x[0]) + x[1:] for x in encode(chunks, length, "IOBES")]
    labels = ["O"] * length
    for number, (start, stop, kind) in enumerate(chunks):
        tail = f"-{kind}" if kind else ""
        labels[start:stop] = ["I" + tail] * (stop - start)
        follows = number > 0 and chunks[number - 1][1:] == (start, kind)
        if scheme in ("IOB2", "IOBES") or (scheme == "IOB1" and follows):
            labels[start] = "B" + tail
        elif scheme == "IOE1" and follows:
            labels[start - 1] = "E" + tail
        if scheme in ("IOE2", "IOBES"):
            labels[stop - 1] = ("S" if scheme == "IOBES" and stop - start == 1 else "E") + tail
    return labels


def convert(labels: Sequence[str], scheme: str) -> list[str]:
    """One sentence's labels, from any scheme into ``scheme``."""
    return encode(spans(labels), len(labels), scheme)


def may_follow(earlier: str | None, later: str | None, scheme: str) -> bool:
    """Whether ``scheme`` allows these labels side by side. None is the edge of the sentence."""
    (first, first_kind), (second, second_kind) = (split_label(x or "O") for x in (earlier, later))
    same = first != "O" != second and first_kind == second_kind
    if any(x and x[0] not in "O" + check_scheme(scheme) for x in (earlier, later)):
        return False
    if check_scheme(scheme) in _IOBES_VARIANTS:
        return (first in "BI") == (second in "IE") and (same or first not in "BI")
    needs_same = {"IOB1": second == "B", "IOB2": second == "I", "IOE1": first == "E"}
    return same or not needs_same.get(scheme, first == "I")
