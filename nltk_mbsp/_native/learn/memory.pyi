from nltk_mbsp.learn.array_types import Ids, Keys, Shares

class Memory:
    n_features: int
    n_labels: int
    def classify(self, keys: Keys) -> tuple[Ids, Shares]: ...
