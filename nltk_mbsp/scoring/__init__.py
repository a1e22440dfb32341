"""Counts, errors, significance and reports. ``nltk_mbsp.eval`` is the public face."""

from nltk_mbsp.scoring.annotations import (
    AnchorReport,
    RelationReport,
    score_anchors,
    score_lemmas,
    score_lemmatizer,
    score_relations,
)
from nltk_mbsp.scoring.calibration import Calibration, calibration
from nltk_mbsp.scoring.chunks import ChunkReport, score_chunker, score_trees
from nltk_mbsp.scoring.conlleval import score_labels
from nltk_mbsp.scoring.datasets import load_conll2000, load_treebank_chunk, write_conll
from nltk_mbsp.scoring.error_analysis import ChunkError
from nltk_mbsp.scoring.experiments import (
    Comparison,
    CrossValidation,
    LearningCurve,
    compare,
    cross_validate,
    learning_curve,
)
from nltk_mbsp.scoring.plots import plot_confusion, plot_learning_curve
from nltk_mbsp.scoring.tokens import TokenReport, score_tagger

__all__ = [
    "AnchorReport",
    "Calibration",
    "ChunkError",
    "ChunkReport",
    "Comparison",
    "CrossValidation",
    "LearningCurve",
    "RelationReport",
    "TokenReport",
    "calibration",
    "compare",
    "cross_validate",
    "learning_curve",
    "load_conll2000",
    "load_treebank_chunk",
    "plot_confusion",
    "plot_learning_curve",
    "score_anchors",
    "score_chunker",
    "score_labels",
    "score_lemmas",
    "score_lemmatizer",
    "score_relations",
    "score_tagger",
    "score_trees",
    "write_conll",
]
