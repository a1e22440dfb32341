"""A picture of each sentence: chunks in a row, roles as arcs above, and anchors below."""

from collections.abc import Iterator, Sequence

from nltk_mbsp._native.formats.svg_writer import SvgWriter
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.formats import colours, escaping

_ROOT = (
    '<svg xmlns="http://www.w3.org/2000/svg"{} font-family="DejaVu Sans Mono, Menlo, Consolas, '
    f'monospace" font-size="11" text-anchor="middle" fill="{colours.INK}">\n'
)
# A stream's header is written before its size is known. So each sentence is fitted to a band
# of fixed size, and sets the document's height to its own lower edge.
_PAGE, _BAND = 1400, 260
HEADER = _ROOT.format(' class="parses"')
FOOTER = "</svg>\n"


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    bands = []
    for number, (shapes, width, height) in enumerate(_drawings(columns), first):
        top, scale = (number - 1) * _BAND, min(1, _PAGE / width, _BAND / height)
        bands.append(
            f"<style>svg:root.parses{{width:{_PAGE}px;height:{top + _BAND}px}}</style>\n"
            f'<rect y="{top}" width="{_PAGE}" height="{_BAND}" fill="white"/>\n'
            f'<g transform="translate(0 {top}) scale({scale:.4g})">\n{shapes}</g>\n'
        )
    return "".join(bands)


def picture(columns: Columns) -> str:
    """A whole document at its natural size."""
    groups, widest, top = [], 1, 0
    for shapes, width, height in _drawings(columns):
        groups.append(f'<g transform="translate(0 {top})">\n{shapes}</g>\n')
        widest, top = max(widest, width), top + height
    size = f' width="{widest}" height="{top or 1}"'
    root = _ROOT.format(f'{size} viewBox="0 0 {widest} {top or 1}"')
    return f'{root}<rect{size} fill="white"/>\n{"".join(groups)}{FOOTER}'


def _drawings(columns: Columns) -> Iterator[tuple[str, int, int]]:
    """Each sentence's shapes, width and height."""
    painter = SvgWriter(escaping.visible, escaping.markup, colours)
    for shapes, up, width, height in painter.draw_sentences(
        columns, token_fields.spell(columns, token_fields.POS)
    ):
        yield f'<g transform="translate(0 {up})">\n{shapes[:-1]}\n</g>\n', width, height
