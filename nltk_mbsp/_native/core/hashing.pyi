from nltk_mbsp.learn.array_types import Keys

class KeyTable:
    def __init__(self, keys: Keys) -> None: ...
