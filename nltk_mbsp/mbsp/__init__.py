"""The names of the MBSP manual: ``from nltk_mbsp import mbsp as MBSP``."""

from nltk_mbsp.mbsp import client, config, events, server, tokenizer, tree
from nltk_mbsp.mbsp.client import Client, Mbt, Timbl
from nltk_mbsp.mbsp.config import LOCALHOST
from nltk_mbsp.mbsp.errors import (
    BROKEN_PIPE,
    CONNECTION_REFUSED,
    CONNECTION_RESET_BY_PEER,
    ClientDisconnectedError,
    ClientError,
    ClientTimeoutError,
    ServerBusyError,
    ServerConnectionError,
    ServerError,
    ServerTimeoutError,
)
from nltk_mbsp.mbsp.parser import (
    adjectives,
    chunk,
    lemma,
    lemmatize,
    nouns,
    parse,
    tag,
    tokenize,
    verbs,
)
from nltk_mbsp.mbsp.parser_cache import ALL, start, started, stop
from nltk_mbsp.mbsp.server import MBT, TIMBL, Server, Servers, active_servers
from nltk_mbsp.mbsp.tag_descriptions import taginfo
from nltk_mbsp.mbsp.tokens import TOKENS, TokenList, TokenString
from nltk_mbsp.mbsp.tree import pprint, split, xml
from nltk_mbsp.text import (
    ANCHOR,
    AND,
    CHUNK,
    LEMMA,
    OR,
    PNP,
    POS,
    RELATION,
    ROLE,
    WORD,
    Chunk,
    PNPChunk,
    Sentence,
    Text,
    Word,
)

PART_OF_SPEECH = POS
PREPOSITION = PNP
REL = RELATION

# Values of Chunk.type.
NP = "NP"
VP = "VP"
PP = "PP"
ADJP = "ADJP"
ADVP = "ADVP"
SBAR = "SBAR"
PRT = "PRT"
INTJ = "INTJ"

# Values of Chunk.role.
SBJ = "SBJ"
OBJ = "OBJ"
PRD = "PRD"
TMP = "TMP"
CLR = "CLR"
LOC = "LOC"
DIR = "DIR"
EXT = "EXT"
PRP = "PRP"

__all__ = [
    "ADJP",
    "ADVP",
    "ALL",
    "ANCHOR",
    "AND",
    "BROKEN_PIPE",
    "CHUNK",
    "CLR",
    "CONNECTION_REFUSED",
    "CONNECTION_RESET_BY_PEER",
    "DIR",
    "EXT",
    "INTJ",
    "LEMMA",
    "LOC",
    "LOCALHOST",
    "MBT",
    "NP",
    "OBJ",
    "OR",
    "PART_OF_SPEECH",
    "PNP",
    "POS",
    "PP",
    "PRD",
    "PREPOSITION",
    "PRP",
    "PRT",
    "REL",
    "RELATION",
    "ROLE",
    "SBAR",
    "SBJ",
    "TIMBL",
    "TMP",
    "TOKENS",
    "VP",
    "WORD",
    "Chunk",
    "Client",
    "ClientDisconnectedError",
    "ClientError",
    "ClientTimeoutError",
    "Mbt",
    "PNPChunk",
    "Sentence",
    "Server",
    "ServerBusyError",
    "ServerConnectionError",
    "ServerError",
    "ServerTimeoutError",
    "Servers",
    "Text",
    "Timbl",
    "TokenList",
    "TokenString",
    "Word",
    "active_servers",
    "adjectives",
    "chunk",
    "client",
    "config",
    "events",
    "lemma",
    "lemmatize",
    "nouns",
    "parse",
    "pprint",
    "server",
    "split",
    "start",
    "started",
    "stop",
    "tag",
    "taginfo",
    "tokenize",
    "tokenizer",
    "tree",
    "verbs",
    "xml",
]
