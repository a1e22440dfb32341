"""From slash strings to objects, and from objects to tables, XML, NLTK and Graphviz."""

from collections.abc import Sequence

from nltk import Tree

from nltk_mbsp.text import Chunk as Chunk
from nltk_mbsp.text import PNPChunk as PNPChunk
from nltk_mbsp.text import Sentence as Sentence
from nltk_mbsp.text import Text as Text
from nltk_mbsp.text import Word as Word

Parse = str | Text | Sentence


def split(parsed_string: str, token: Sequence[str] | None = None) -> Text:
    """``token`` names the tags. By default it is the string's ``tags``, or else all seven."""
    if not isinstance(parsed_string, str):
        raise TypeError(f"expected the string that parse gives, got {parsed_string!r:.60}")
    return Text(parsed_string, token)


def _text(parse: Parse, token: Sequence[str] | None) -> Text:
    return Text([parse] if isinstance(parse, Sentence) else parse, token)


def xml(string: Parse, token: Sequence[str] | None = None) -> str:
    return _text(string, token).xml


def pprint(string: Parse, token: Sequence[str] | None = None) -> None:
    """Print a table with a row for each word."""
    print(_text(string, token).to_string("table"), end="")


def _one(sentence: Sentence) -> Sentence:
    if not isinstance(sentence, Sentence):
        raise TypeError(f"expected a Sentence, such as split(string)[0], got {sentence!r:.60}")
    return sentence


def nltk_tree(sentence: Sentence) -> Tree:
    return _one(sentence).nltk_tree()


def graphviz_dot(sentence: Sentence) -> str:
    return Text([_one(sentence)]).to_string("dot")
