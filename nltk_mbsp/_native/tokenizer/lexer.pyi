from collections.abc import Callable

from nltk_mbsp._native.tokenizer.token_rules import TokenRules

LONGEST_TOKEN: int

class Lexer:
    def __init__(
        self,
        rules: TokenRules,
        strips_markup: bool,
        protect: Callable[[str], int] | None,
        is_hyphenated_word: Callable[[str], bool],
    ) -> None: ...
