from collections.abc import Iterator

_WORDS = 500


def batches(sentences: list) -> Iterator[list]:
    """Sentences of like length, which need little padding."""
    batch: list = []
    for sentence in sorted(sentences, key=len):
        batch.append(sentence)
        if len(batch) * (len(sentence) + 2) >= _WORDS:
            yield batch
            batch = []
    if batch:
        yield batch
