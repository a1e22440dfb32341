from nltk_mbsp._native.tokenizer.character_classes import TokenizerLexicon

class TokenRules:
    def __init__(self, lexicon: TokenizerLexicon, penn: bool, biomedical: bool) -> None: ...
