from nltk_mbsp._native.stages.candidate_pairs import CandidatePairs
from nltk_mbsp.learn.array_types import Shares

class AttachmentCandidates(CandidatePairs):
    def choose_anchors(self, probabilities: Shares) -> list[tuple[int, int, int]]: ...
