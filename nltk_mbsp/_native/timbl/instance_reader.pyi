from nltk_mbsp.learn.array_types import Ids

def encode_fields(
    data: bytes, separators: bytes, width: int
) -> tuple[Ids, list[list[bytes]]] | None: ...
