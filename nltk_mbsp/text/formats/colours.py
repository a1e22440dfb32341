"""The colours that DOT and SVG share."""

INK = "#1f2933"
FAINT = "#616e7c"
ROLE = "#1d4ed8"
ANCHOR = "#b45309"

_FILLS = {"NP": "#dbeafe", "VP": "#fee2e2", "PP": "#fef3c7", "ADJP": "#dcfce7", "ADVP": "#ede9fe"}


def fill(kind: str) -> str:
    return _FILLS.get(kind, "#e5e7eb")
