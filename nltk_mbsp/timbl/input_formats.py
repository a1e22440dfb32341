"""TiMBL's input formats. Lines are split as UTF-8 bytes, as in TiMBL."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from nltk_mbsp.learn.array_types import Keys

Fields = list[bytes]

_SEPARATORS = {"Columns": b" ", "C4.5": b",", "ARFF": b",", "Tabbed": b"\t", "Compact": b""}
_ABSENT = {"Sparse": b"0.0000E-17", "Binary": b"0"}
FORMATS = (*_SEPARATORS, *_ABSENT)

_PAIR = re.compile(rb"\s*\(\s*(\d{1,9})\s*,\s*([^()\s]+)\s*\)")
_UNESCAPED = {"\\_": " ", "\\t": "\t", "\\\\": "\\"}


def decode_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def bytes_of(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace(" ", "\\_").replace("\t", "\\t")


def unescaped(value: str) -> str:
    return (
        re.sub(r"\\[_t\\]", lambda found: _UNESCAPED[found[0]], value) if "\\" in value else value
    )


def spelled(keys: Keys, strings: Iterable[str]) -> dict[int, str]:
    """The strings as TiMBL's metrics see them: an escape counts as two bytes."""
    return dict(zip(keys.tolist(), map(escaped, strings)))


def detected(line: bytes) -> str:
    commas, gaps = line.count(b","), len(line.split()) - 1 + line[:1].isspace()
    return "Compact" if not commas + gaps else "C4.5" if commas >= gaps else "Columns"


@dataclass(frozen=True)
class Format:
    """``width`` is for Compact, ``n_features`` for Sparse and Binary. ``target`` counts from 1."""

    name: str
    width: int | None = None
    n_features: int | None = None
    target: int | None = None
    counts_characters: bool = False  # whether ``width`` counts characters or UTF-8 bytes

    def __post_init__(self) -> None:
        if self.name == "Compact" and not self.width:
            raise ValueError(
                "no space, tab or comma parts the fields; use one, or give their length with -l"
            )
        if self.name != "Compact" and self.width:
            raise ValueError(f"-l is for -F Compact only, not {self.name}; drop one of them")
        if self.sparse and not self.n_features:
            raise ValueError(f"-F {self.name} needs the number of features; give -N")
        if self.sparse and self.target:
            raise ValueError(f"-F {self.name} has its class last; drop -T")

    @property
    def sparse(self) -> bool:
        return self.name in _ABSENT

    @property
    def split(self) -> Callable[[bytes], Fields]:
        """From a line that is not blank to its features, and then its class."""
        splitters: dict[str, Callable[[bytes], Fields]] = {
            "Columns": bytes.split,
            "Tabbed": _split_tabs,
            "Compact": self._split_compact,
            "Sparse": self._split_sparse,
            "Binary": self._split_binary,
        }
        split = splitters.get(self.name, _split_commas)
        if (target := self.target) is None:
            return split

        def class_last(line: bytes) -> Fields:
            fields = split(line)
            if target > len(fields):
                raise ValueError(f"-T {target} is beyond its {len(fields)} fields")
            return [*fields[: target - 1], *fields[target:], fields[target - 1]]

        return class_last

    def features(self, values: Sequence[bytes]) -> bytes:
        """As they stand before the class."""
        if self.name in _SEPARATORS:
            return _SEPARATORS[self.name].join([*values, b""])
        present = [pair for pair in enumerate(values, 1) if pair[1] != _ABSENT[self.name]]
        if self.name == "Sparse":
            return b"".join(b"(%d,%s)" % pair for pair in present)
        return b"".join(b"%d," % index for index, _ in present)

    def echo(self, fields: Fields) -> bytes:
        """An output line up to the answer."""
        if self.sparse:
            return self.features(fields[:-1]) + fields[-1] + b","
        line = self.features(fields)
        return line.replace(b"\\", b"\\\\") if self.name == "Columns" else line

    def _split_compact(self, line: bytes) -> Fields:
        assert self.width
        line = line.strip()
        units = decode_bytes(line) if self.counts_characters else line
        if len(units) % self.width:
            raise ValueError(f"its length of {len(units)} is not a multiple of -l {self.width}")
        fields = (units[i : i + self.width] for i in range(0, len(units), self.width))
        return [bytes_of(field) if isinstance(field, str) else field for field in fields]

    def _split_sparse(self, line: bytes) -> Fields:
        pairs, end = [], 0
        while found := _PAIR.match(line, end):
            pairs.append((found[1], found[2]))
            end = found.end()
        label = line[end:].strip().removesuffix(b".")
        if not label or label[:1] == b"(":
            raise ValueError("it is not like (1,0.5)(3,2)class")
        return self._filled(pairs, label)

    def _split_binary(self, line: bytes) -> Fields:
        *indices, label = _split_commas(line) or [b""]
        if not label or not all(index.isdigit() and len(index) < 10 for index in indices):
            raise ValueError("it is not like 1,3,class")
        return self._filled([(index, b"1") for index in indices], label)

    def _filled(self, pairs: list[tuple[bytes, bytes]], label: bytes) -> Fields:
        assert self.n_features
        fields = [_ABSENT[self.name]] * self.n_features
        for index, value in pairs:
            if not 1 <= int(index) <= self.n_features:
                raise ValueError(f"its feature {int(index)} is not within -N {self.n_features}")
            fields[int(index) - 1] = value
        return [*fields, label]


def _split_commas(line: bytes) -> Fields:
    return list(filter(None, map(bytes.strip, line.rstrip().removesuffix(b".").split(b","))))


def _split_tabs(line: bytes) -> Fields:
    return list(filter(None, line.strip().split(b"\t")))
