"""A part of one sentence as a batch of its own."""

from nltk_mbsp._native.core.iob import decode_iob2, encode_iob2
from nltk_mbsp._native.core.link_lists import split_entries
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import COLUMN_KINDS, Columns


def slice_tokens(sentence: Columns, start: int, stop: int) -> Columns:
    """Return the tokens ``start:stop`` of a batch of one sentence.

    A chunk that is cut keeps its relations and their ids. A PNP keeps its anchor if a word of the
    anchor is in the range.
    """

    def clip_span(first: int, last: int) -> tuple[int, int] | None:
        first, last = max(first, start), min(last, stop)
        return (first - start, last - start) if first < last else None

    part = Columns(ends=[stop - start], anchored=sentence.anchored)
    for name in ("words", "spans", "tags", "lemmas", "custom"):
        if (values := getattr(sentence, name)) is not None:
            setattr(part, name, COLUMN_KINDS[name].slice(values, start, stop))
    for name in ("chunks", "entities"):
        if (labels := getattr(sentence, name)) is not None:
            spans = [(*span, x) for a, b, x in decode_iob2(labels) if (span := clip_span(a, b))]
            setattr(part, name, encode_iob2(spans, stop - start))
    chunks = decode_iob2(sentence.chunks or [])
    new_starts = {a: span[0] for a, b, _ in chunks if (span := clip_span(a, b))}
    if sentence.relations is not None:
        entries = [
            (new_starts[token], verb_id, role)
            for token, verb_id, role in token_fields.entries_of(sentence)
            if token in new_starts
        ]
        entries.sort(key=lambda entry: entry[0])
        part.relations, part.notes = split_entries(list(dict.fromkeys(entries)))
    if sentence.pnps is not None:
        part.pnps = [
            (*span, new_starts.get(anchor, -1))
            for first, last, anchor in sentence.pnps
            if (span := clip_span(first, last))
        ]
    return part
