"""The style that every report shares: lines and tables, as text or as HTML."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any


def percent(share: float | None) -> str:
    # round() removes the division's error: 23/160 is 14.375%, but 100 * (23 / 160) is less.
    return "-" if share is None else f"{round(100 * float(share), 10):.2f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True, repr=False)
class Table:
    """The first ``names`` columns are aligned left. A float is a share, shown as a percentage."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | int | float | None]]
    names: int = 1

    def _cells(self) -> list[list[str]]:
        return [[_cell(value) for value in row] for row in (self.header, *self.rows)]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells)]
        aligns = ["<" if at < self.names else ">" for at in range(len(widths))]
        lines = (
            "  ".join(f"{cell:{align}{width}}" for cell, align, width in zip(row, aligns, widths))
            for row in cells
        )
        return "\n".join(line.rstrip() for line in lines)

    def _repr_html_(self) -> str:
        def line(row: list[str], element: str) -> str:
            cells = (
                f'<{element} style="text-align:{"left" if at < self.names else "right"}">'
                f"{escape(cell)}</{element}>"
                for at, cell in enumerate(row)
            )
            return f"<tr>{''.join(cells)}</tr>"

        header, *rows = self._cells()
        body = "".join(line(row, "td") for row in rows)
        return f"<table><thead>{line(header, 'th')}</thead><tbody>{body}</tbody></table>"


def _cell(value: str | int | float | None) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else percent(value)


class Report(ABC):
    """Prints as tables, in a terminal and in a notebook."""

    @abstractmethod
    def blocks(self) -> list[str | Table]:
        """What is printed, in order."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The figures, ready for JSON. Scores are shares from 0 to 1."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.blocks()))

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        parts = (
            f"<p>{escape(block)}</p>" if isinstance(block, str) else block._repr_html_()
            for block in self.blocks()
        )
        # The classes stop Jupyter from reading the text between two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
