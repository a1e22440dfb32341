"""JSON Lines: an object for each sentence, which counts tokens and chunks from its own start."""

import json
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from nltk_mbsp import schemes
from nltk_mbsp._native.core import slash_tags
from nltk_mbsp._native.core.iob import decode_iob2
from nltk_mbsp._native.formats.json_writer import write_records
from nltk_mbsp._native.formats.text_buffer import Escaper
from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns

# These are valid in JSON, but ``str.splitlines`` would cut the line at them.
_LINE_BREAKS = {ord(letter): f"\\u{ord(letter):04x}" for letter in "\x85\u2028\u2029"}


def _encode(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).translate(_LINE_BREAKS)


_QUOTED = Escaper(lambda value: value and _encode(value)[1:-1], '"\\')


def write(columns: Columns, first: int = 1, token: Sequence[str] | None = None) -> str:
    noted = enumerate(columns.split_sentences(), first) if _has_notes(columns) else ()
    notes = {number: _notes(one) for number, one in noted if _has_notes(one)}
    return write_records(columns, first, notes, _QUOTED)


def _has_notes(columns: Columns) -> bool:
    """Whether the notes say anything that would not follow from the relations."""
    relations, ends = columns.relations or [], columns.ends
    return bool(columns.notes) and token_fields.entries_of(columns) != slash_tags.list_entries(
        relations, [], ends
    )


def _notes(one: Columns) -> str:
    place = {start: index for index, (start, _, _) in enumerate(decode_iob2(one.chunks or []))}
    return _encode([{"chunk": place[at], "id": i, "role": role} for at, i, role in one.notes])


def read(lines: Iterable[str], token: Sequence[str] | None = None) -> list[token_fields.Piece]:
    pieces = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                columns = _columns(json.loads(line))
                pieces.append((columns, token_fields.order_of(columns)))
        except json.JSONDecodeError as error:
            problem = f"{error.msg} at column {error.colno}; each line must be one JSON object"
            raise ValueError(f"line {number}: {problem}") from None
        except (ValueError, RecursionError) as error:
            raise ValueError(f"line {number}: {error}") from None
    return pieces


def _get(record: Any, key: str, *kinds: type) -> Any:
    if not isinstance(record, dict):
        raise ValueError(f"expected an object with {key!r}, got {record!r:.60}")
    if type(value := record.get(key)) not in kinds:
        raise ValueError(f"{key!r} must be of type {kinds[0].__name__}, got {value!r:.60}")
    return value


def _strings(record: Any, key: str, length: int) -> list[str]:
    values: list[str] = _get(record, key, list)
    if len(values) != length or not all(isinstance(value, str) for value in values):
        raise ValueError(f"{key!r} must have a string for each of the {length} words")
    return values


def _ranges(record: Any, key: str, length: int) -> list[tuple[int, int]]:
    found = [(_get(x, "start", int), _get(x, "stop", int)) for x in _get(record, key, list)]
    done = 0
    for start, stop in found:
        if not done <= start < stop <= length:
            raise ValueError(f"{key!r} must be in order within {length} words: {start} to {stop}")
        done = stop
    return found


def _columns(record: Any) -> Columns:
    length = len(_get(record, "words", list))
    one = Columns(_strings(record, "words", length), [length])
    for key in record.keys() & {"tags", "lemmas"}:
        setattr(one, key, _strings(record, key, length))
    for key in record.keys() & {"chunks", "entities"}:
        ranges = zip(_ranges(record, key, length), record[key])
        found = [(start, stop, _get(item, "type", str)) for (start, stop), item in ranges]
        setattr(one, key, schemes.encode(found, length, "IOB2"))
    if "spans" in record:
        one.spans = token_fields.read_spans(_get(record, "spans", list), length)
    for name in _get(record, "custom", dict, type(None)) or ():
        if name in token_fields.STANDARD:
            raise ValueError(f"a custom tag cannot be named {name!r}")
        one.custom[name] = _strings(record["custom"], name, length)
    _read_links(record, one)
    return one


def _read_links(record: dict[str, Any], one: Columns) -> None:
    starts = [chunk["start"] for chunk in record.get("chunks", ())]

    def chunk(index: Any) -> int:
        if type(index) is not int or not 0 <= index < len(starts):
            raise ValueError(f"{index!r:.60} is not the index of one of {len(starts)} chunks")
        return int(starts[index])

    if "relations" in record:
        one.relations = [
            (chunk(_get(x, "argument", int)), chunk(_get(x, "verb", int)), _get(x, "role", str))
            for x in _get(record, "relations", list)
        ]
        one.relations.sort(key=itemgetter(1, 0))
    for x in _get(record, "notes", list, type(None)) or ():
        entry = _get(x, "id", int, type(None)), _get(x, "role", str, type(None))
        one.notes.append((chunk(_get(x, "chunk", int)), *entry))
    one.notes.sort(key=itemgetter(0))
    one.anchored = "anchors" in record
    if "pnps" in record or one.anchored:
        ranges = _ranges(record, "pnps", len(one.words))
        anchors = _get(record, "anchors", list) if one.anchored else [None] * len(ranges)
        if len(anchors) != len(ranges):
            raise ValueError(f"'anchors' must have an item for each of the {len(ranges)} PNPs")
        one.pnps = [(*x, -1 if at is None else chunk(at)) for x, at in zip(ranges, anchors)]
        # The reader of tags refuses a PNP that cuts a chunk, or that holds its own anchor.
        token_fields.read(
            {name: token_fields.spell(one, name) for name in token_fields.order_of(one)}, one.ends
        )
