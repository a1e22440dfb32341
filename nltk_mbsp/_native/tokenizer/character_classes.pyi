TRAITS: dict[str, int]

class TokenizerLexicon:
    def __init__(self, lists: dict[str, list[str]]) -> None: ...
