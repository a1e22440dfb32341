"""MBSP's slash strings: a sentence a line, ``cats/NNS/I-NP/O/O/O/cat`` a token."""

from bisect import bisect_right
from collections.abc import Sequence

from nltk_mbsp._native.formats import row_writer, slash_reader
from nltk_mbsp._native.formats.text_buffer import Escaper
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.formats import escaping


def escape(value: str) -> str:
    """A word as it stands in a slash string. ``escapes.unescape`` is the reverse."""
    return escaping.escape(value).replace("/", "&slash;")


_WORD = Escaper(escape, " /&")
_TAG = Escaper(lambda value: escape(value) if value else "O", " /&")


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    """Each sentence ends in a newline. By default, tokens have the tags that ``columns`` has."""
    names = token or token_fields.order_of(columns)
    values = [token_fields.spell(columns, name) for name in names]
    escapers = [_WORD if name == token_fields.WORD else _TAG for name in names]
    return row_writer.join_rows(values, columns.ends, "/", " ", escapers, None, "\n")


def cut(text: str, names: Sequence[str]) -> tuple[list[list[str]], list[int]]:
    """The values of each tag, and the token after each sentence. Blank lines are skipped."""
    try:
        return slash_reader.split_columns(str(text), len(names), escaping.unescape)
    except ValueError as error:
        offset = error.args[0]
    line, item = text.count("\n", 0, offset) + 1, text[offset:].split(None, 1)[0]
    raise ValueError(
        f"line {line}: {item!r:.80} has {item.count('/') + 1} tags, not the {len(names)} of"
        f" {'/'.join(names)}; name the string's own tags (token=, or a TokenString's tags=), and"
        " write a slash in a word as &slash;"
    )


def read(text: str, token: Sequence[str] = token_fields.ALL) -> Columns:
    names = token_fields.check_order(token)
    values, ends = cut(text, names)
    try:
        return token_fields.read(dict(zip(names, values)), ends)
    except token_fields.InvalidTagError as error:
        numbers = [n for n, line in enumerate(str.split(text, "\n"), 1) if line.strip()]
        raise ValueError(f"line {numbers[bisect_right(ends, error.token)]}: {error}") from None
