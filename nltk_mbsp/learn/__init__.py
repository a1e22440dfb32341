"""The learners. Any of them can be given to a stage as ``learner=``."""

from nltk_mbsp.learn.base import Learner
from nltk_mbsp.learn.classic.learners import IB1, IB2, TRIBL, TRIBL2, IGTree
from nltk_mbsp.learn.metric.learner import LearnedMetric

__all__ = ["IB1", "IB2", "TRIBL", "TRIBL2", "IGTree", "LearnedMetric", "Learner"]
