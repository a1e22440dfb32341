"""A memory-based shallow parser, as NLTK plugins."""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

if TYPE_CHECKING:
    from nltk_mbsp.chunk import MemoryBasedChunker as MemoryBasedChunker
    from nltk_mbsp.classify import MemoryBasedClassifier as MemoryBasedClassifier
    from nltk_mbsp.core.stage import Stage as Stage
    from nltk_mbsp.corpus.file_parsing import parse_files as parse_files
    from nltk_mbsp.corpus.reader import ParsedCorpusReader as ParsedCorpusReader
    from nltk_mbsp.entities import EntityChunker as EntityChunker
    from nltk_mbsp.entities import ne_chunk as ne_chunk
    from nltk_mbsp.entities import ne_chunk_sents as ne_chunk_sents
    from nltk_mbsp.lemma import MemoryBasedLemmatizer as MemoryBasedLemmatizer
    from nltk_mbsp.pipeline.parser import ShallowParser as ShallowParser
    from nltk_mbsp.pp_attach import PPAttacher as PPAttacher
    from nltk_mbsp.relations import RelationFinder as RelationFinder
    from nltk_mbsp.tag import MemoryBasedTagger as MemoryBasedTagger
    from nltk_mbsp.tag import pos_tag as pos_tag
    from nltk_mbsp.tag import pos_tag_sents as pos_tag_sents
    from nltk_mbsp.text import Chunk as Chunk
    from nltk_mbsp.text import Pattern as Pattern
    from nltk_mbsp.text import PNPChunk as PNPChunk
    from nltk_mbsp.text import Sentence as Sentence
    from nltk_mbsp.text import Text as Text
    from nltk_mbsp.text import Word as Word
    from nltk_mbsp.text.treebank.penn_conversion import from_treebank as from_treebank
    from nltk_mbsp.text.universal import read_conllu as read_conllu
    from nltk_mbsp.timbl.mbt.tagger import MBTTagger as MBTTagger
    from nltk_mbsp.tokenize import Range as Range
    from nltk_mbsp.tokenize import SentenceTokenizer as SentenceTokenizer
    from nltk_mbsp.tokenize import Tokenizer as Tokenizer
    from nltk_mbsp.tokenize import sent_tokenize as sent_tokenize
    from nltk_mbsp.tokenize import word_tokenize as word_tokenize

# Names load on first use, so that a command pays only for the stages that it runs.
_NAMES = {
    "corpus.file_parsing": ["parse_files"],
    "chunk": ["MemoryBasedChunker"],
    "classify": ["MemoryBasedClassifier"],
    "core.stage": ["Stage"],
    "corpus.reader": ["ParsedCorpusReader"],
    "entities": ["EntityChunker", "ne_chunk", "ne_chunk_sents"],
    "lemma": ["MemoryBasedLemmatizer"],
    "pipeline.parser": ["ShallowParser"],
    "pp_attach": ["PPAttacher"],
    "relations": ["RelationFinder"],
    "tag": ["MemoryBasedTagger", "pos_tag", "pos_tag_sents"],
    "text": ["Chunk", "PNPChunk", "Pattern", "Sentence", "Text", "Word"],
    "text.treebank.penn_conversion": ["from_treebank"],
    "text.universal": ["read_conllu"],
    "timbl.mbt.tagger": ["MBTTagger"],
    "tokenize": ["Range", "SentenceTokenizer", "Tokenizer", "sent_tokenize", "word_tokenize"],
}
_MODULE_OF = {name: module for module, names in _NAMES.items() for name in names}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(
        importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name
    )
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
