"""The parser, which applies registered stages to batches of columns."""

from nltk_mbsp.pipeline.parser import ShallowParser

__all__ = ["ShallowParser"]
