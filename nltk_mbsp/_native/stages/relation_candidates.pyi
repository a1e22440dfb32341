from nltk_mbsp._native.stages.candidate_pairs import CandidatePairs
from nltk_mbsp.learn.array_types import Shares

class RelationCandidates(CandidatePairs):
    def choose_relations(
        self, probabilities: Shares, labels: list[str], null_label: str
    ) -> list[tuple[int, int, str]]: ...
