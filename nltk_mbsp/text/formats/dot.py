"""Graphviz: a graph for each sentence, with its chunks over its words."""

from collections.abc import Sequence

from nltk_mbsp._native.formats.dot_writer import write_graphs
from nltk_mbsp._native.formats.text_buffer import Escaper
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.formats import colours
from nltk_mbsp.text.formats.escaping import visible

# Graphviz reads backslash escapes and HTML entities in a label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
# It also refuses a quoted string of 16 kB, and a node of 65,535 points.
_LINE = 200
_STYLE = f"""\
  graph [nodesep=0.15, ranksep=0.4];
  node [fontname=Helvetica, fontsize=12, fontcolor="{colours.INK}", shape=box, penwidth=0,
        style="rounded,filled", fillcolor="{colours.fill("")}", width=0.3, height=0.3];
  edge [color="{colours.FAINT}", arrowhead=none, fontname=Helvetica, fontsize=10];"""
_ANCHOR_STYLE = f'style=dashed, arrowhead=normal, color="{colours.ANCHOR}", constraint=false'


def _lines(value: str) -> str:
    """What stands between a label's first and last quote."""
    shown = visible(value)
    lines = (shown[i : i + _LINE].translate(_ESCAPES) for i in range(0, len(shown), _LINE))
    return '" + "\\n'.join(lines)


_QUOTED = Escaper(_lines, '\\"&', _LINE)


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    chunks, tags = columns.chunks or [], token_fields.spell(columns, token_fields.POS)
    labels: dict[int, list[str]] = {}
    for start, verb_id, role in token_fields.entries_of(columns) if chunks else ():
        labels.setdefault(start, []).append(
            token_fields.relation_tag(chunks[start][2:], verb_id, role)
        )
    return write_graphs(columns, first, tags, labels, _STYLE, _ANCHOR_STYLE, colours.fill, _QUOTED)
