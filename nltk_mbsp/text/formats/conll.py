"""CoNLL columns: a token a line, with IOB2 chunk tags, and a blank line after each sentence."""

from collections.abc import Iterable, Sequence

from nltk_mbsp._native.formats import row_writer
from nltk_mbsp._native.formats.text_buffer import Escaper
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.formats import escaping

_WORD = Escaper(escaping.escape, " &")
_TAG = Escaper(lambda value: escaping.escape(value) if value else "O", " &")


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    names = token or token_fields.order_of(columns)
    values = [token_fields.spell(columns, name, iob2=True) for name in names]
    escapers = [_WORD if name == token_fields.WORD else _TAG for name in names]
    return row_writer.join_rows(values, columns.ends, " ", "\n", escapers, None, "\n\n")


def read(lines: Iterable[str], token: Sequence[str] | None = None) -> list[token_fields.Piece]:
    """Without ``token``, the columns are the first of the manual's seven tags, then entities."""
    names = None if token is None else token_fields.check_order(token)
    values: list[str] = []
    numbers: list[int] = []
    ends = []
    for number, line in enumerate(lines, 1):
        if not (row := line.split()):
            ends.append(len(numbers))
            continue
        names = names or list(token_fields.STANDARD[: len(row)])
        if len(row) != len(names):
            raise ValueError(
                f"line {number}: {line.strip()!r:.80} has {len(row)} columns, not the "
                f"{len(names)} of {' '.join(names)}; name the columns with token="
            )
        values += row
        numbers.append(number)
    names = names or [token_fields.WORD]
    named = {name: escaping.unescaped(values[i :: len(names)]) for i, name in enumerate(names)}
    try:
        return [(token_fields.read(named, sorted({*ends, len(numbers)} - {0})), names)]
    except token_fields.InvalidTagError as error:
        raise ValueError(f"line {numbers[error.token]}: {error}") from None
