from nltk_mbsp._native.formats.text_buffer import Escaper

def join_rows(
    columns: list[list[str]],
    ends: list[int],
    between_fields: str,
    between_tokens: str,
    escapes: list[Escaper],
    openings: list[str] | None,
    closing: str,
) -> str: ...
def format_tables(
    titles: list[str], columns: list[list[str]], ends: list[int], escaper: Escaper
) -> str: ...
