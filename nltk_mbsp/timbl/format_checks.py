"""Checks for spreadsheet exports that TiMBL's format detection would misread."""

import re
from collections import Counter

from nltk_mbsp.timbl.input_formats import Fields, Format, decode_bytes, detected

_SEPARATOR_NAMES = {b";": "semicolons", b"|": "vertical bars", b"\t": "tabs", b" ": "spaces"}
_DECIMAL_COMMA = re.compile(rb"(?<=[0-9]),(?=[0-9])")
# With fewer lines, the values of an ordinary first instance may well be unique.
_MIN_LINES_FOR_HEADER = 20


def check_separator(lines: list[bytes]) -> None:
    """Raise ValueError if these non-blank lines have another separator than the detected one."""
    format_name = detected(lines[0])
    for separator, name in _SEPARATOR_NAMES.items():
        if _is_separator(separator, format_name, lines):
            is_supported = separator.isspace()
            remedy = "give -F Columns" if is_supported else "save it with tabs and give -F Tabbed"
            raise ValueError(
                f"the fields of {decode_bytes(lines[0])!r:.80} seem to be separated by {name}, but "
                f"TiMBL reads the line as {format_name}; {remedy}, or confirm it with "
                f"-F {format_name}"
            )


def _is_separator(separator: bytes, format_name: str, lines: list[bytes]) -> bool:
    counts = {line.strip().count(separator) for line in lines}
    if len(counts) > 1 or not (count := counts.pop()):
        return False
    if format_name == "Compact":
        return True
    if format_name == "C4.5" and not any(b"," in _DECIMAL_COMMA.sub(b"", x) for x in lines):
        return True
    # Classes such as N|V hold a separator too, but then the other fields outnumber its parts.
    split_line = Format(format_name).split
    return not separator.isspace() and all(count >= len(split_line(line)) for line in lines)


def check_header(rows: list[Fields]) -> None:
    """Raise ValueError if the first row is a header.

    All values of a header are unique in their columns, although every other value recurs among
    the classes and in at least one feature.
    """
    if len(rows) < _MIN_LINES_FOR_HEADER:
        return
    counters = [Counter(column) for column in zip(*rows[1:])]
    if any(value in counter for value, counter in zip(rows[0], counters)):
        return
    *closed_features, has_closed_classes = (min(counter.values()) > 1 for counter in counters)
    is_numeric = (all(map(_is_number, counter)) for counter in counters)
    names_numbers = any(numeric and not _is_number(x) for numeric, x in zip(is_numeric, rows[0]))
    if has_closed_classes and (any(closed_features) or names_numbers):
        raise ValueError(
            f"{decode_bytes(b' '.join(rows[0]))!r:.80} seems to be a header, as none of its values "
            "recurs; delete the line, or give -F to read it as an instance"
        )


def _is_number(value: bytes) -> bool:
    return re.fullmatch(rb"[-+]?[0-9]*\.?[0-9]+", value) is not None


def check_quotes(test_label: str, training_labels: list[str]) -> None:
    """Raise ValueError if only one of the two files has CSV quotes, which are part of a value."""
    unquoted_labels = {label.strip('"'): label for label in training_labels}
    training_label = unquoted_labels.get(test_label.strip('"'))
    if test_label.strip('"') and training_label and test_label not in training_labels:
        raise ValueError(
            f"the class {training_label!r:.60} of the training data is {test_label!r:.60} in the "
            "test file; quotes are part of a value, so save both files with the same quoting"
        )
