"""Where users put their handlers. A misspelt event is an error."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nltk_mbsp.mbsp.server import Server
    from nltk_mbsp.mbsp.tokens import TokenString

ParserHandler = Callable[["TokenString"], str] | None
ServerHandler = Callable[["Server"], object] | None


@dataclass(slots=True)
class ParserEvents:
    """Each handler takes the parse so far and returns the one to go on with."""

    on_tokenize: ParserHandler = None
    on_parse_tags_and_chunks: ParserHandler = None
    on_parse_prepositions: ParserHandler = None
    on_parse_relations: ParserHandler = None
    on_parse_pp_attachments: ParserHandler = None
    on_lemmatize: ParserHandler = None


@dataclass(slots=True)
class ServerEvents:
    on_register: ServerHandler = None
    on_start: ServerHandler = None
    on_stop: ServerHandler = None


parser = ParserEvents()
server = ServerEvents()
