from nltk_mbsp._native.tokenizer.lexer import Lexer

LONGEST_SENTENCE: int

class SentenceSplitter(Lexer):
    def feed(self, text: str, last: bool) -> None: ...
    def take_batch(
        self, treebank_quotes: bool = False
    ) -> tuple[list[str], list[int], bytearray] | None: ...
    def get_range_name(self, word: str) -> str | None: ...
