"""Reading files of instances."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

import numpy as np

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp._native.learn.classic.exact_search import MAX_FEATURE_COUNT
from nltk_mbsp._native.timbl.instance_reader import encode_fields
from nltk_mbsp.learn.array_types import Ids
from nltk_mbsp.learn.classic.instances import Instances, changes
from nltk_mbsp.timbl.decoding import DATA_DECODER
from nltk_mbsp.timbl.format_checks import check_header, check_separator
from nltk_mbsp.timbl.input_formats import Fields, Format, bytes_of, decode_bytes, detected, spelled
from nltk_mbsp.timbl.options import Options
from nltk_mbsp.utils.parallel import batches
from nltk_mbsp.utils.text_input import StrPath

BATCH_LINES = 512
_BATCH_FIELDS = 1 << 20
_BLOCK_BATCHES = 8
# Absent values of the sparse formats are stored too, and training takes about ten bytes for each.
MOST_SPARSE_VALUES = 400_000_000

# Each column's numbers, and the fields that they stand for.
Block = tuple[Ids, list[list[bytes]]]


def format_for(line: bytes, options: Options) -> Format:
    """The format that the options name, or else the one that this line seems to have."""
    name = options.format or ("Compact" if options.width else detected(line))
    if (options.n_features or 0) > MAX_FEATURE_COUNT:
        raise ValueError(
            f"-N {options.n_features} is over the limit of {MAX_FEATURE_COUNT} features"
        )
    return Format(name, options.width, options.n_features, options.target, bool(options.encoding))


def _detect_format(lines: list[bytes], options: Options) -> Format:
    """Return the format of a file that starts with these non-blank lines."""
    if options.format or options.width:
        return format_for(lines[0], options)
    check_separator(lines)
    file_format = format_for(lines[0], options)
    rows = list(map(replace(file_format, target=None).split, lines))
    if len(set(map(len, rows))) == 1 and rows[0]:  # reading reports a ragged line with its number
        check_header(rows)
    return file_format


def _read_line_batches(path: StrPath, encoding: str | None) -> Iterator[list[bytes]]:
    """Yield batches of UTF-8 lines, without their line ends."""
    blocks = map(bytes_of, DATA_DECODER.with_encoding(encoding).read_blocks(path))
    lines = chain.from_iterable(block.removesuffix(b"\n").split(b"\n") for block in blocks)
    return batches(lines, BATCH_LINES)


class InstanceFile:
    """Batches of lines, each as its features and then its class. It can be read once."""

    def __init__(self, path: StrPath, options: Options, n_features: int | None = None) -> None:
        self.path, self.n_features, self._options = path, n_features, options
        line_batches = _read_line_batches(path, options.encoding)
        self._batches = _without_notes(line_batches, options.format == "ARFF")
        self._skipped = 0
        for lines in self._batches:
            if first := next(filter(bytes.strip, lines), None):
                try:
                    self.format = _detect_format(list(filter(bytes.strip, lines)), options)
                except ValueError as error:
                    line = self._skipped + lines.index(first) + 1
                    raise ValueError(f"{path}, line {line}: {error}") from None
                self._batches = chain([lines], self._batches)
                return
            self._skipped += len(lines)
        raise ValueError(f"{path} has no instances")

    def __iter__(self) -> Iterator[list[Fields]]:
        before = self._skipped
        size = _batch_lines(self.format.n_features or 1) if self.format.sparse else BATCH_LINES
        for lines in batches(chain.from_iterable(self._batches), size):
            if batch := self._split(lines, before):
                yield batch
            before += len(lines)

    def check_room(self, stored: int = 0) -> None:
        """Refuse a sparse file that is too large to train on, with ``stored`` other lines."""
        if not (self.format.sparse and (width := self.format.n_features)):
            return
        most, read = MOST_SPARSE_VALUES // width, []
        for lines in self._batches:
            read.append(lines)
            stored += sum(map(bool, map(bytes.strip, lines)))
            if stored > most:
                raise ValueError(
                    f"{self.path}: with -N {width}, training takes at most {most:,} lines, as "
                    f"absent values are stored too ({MOST_SPARSE_VALUES:,} values in all); "
                    "use fewer lines or fewer features"
                )
        self._batches = iter(read)

    def blocks(self) -> Iterator[Block]:
        """The same lines, numbered. Columns, the format of large files, needs no splitting."""
        if self.format.name != "Columns" or self.format.target:
            self.check_room()
            yield from map(block_of, self)
            return
        before = self._skipped
        for group in batches(self._batches, _BLOCK_BATCHES):
            lines = list(chain.from_iterable(group))
            self.n_features = self.n_features or len(self._split(group[0], before)[0]) - 1
            block = encode_fields(b"\n".join([*lines, b""]), b" \t\r\f\v", self.n_features + 1)
            if block is None:
                raise self._first_fault(lines, before)
            yield block
            before += len(lines)

    def _split(self, lines: list[bytes], before: int) -> list[Fields]:
        try:
            batch = list(map(self.format.split, filter(bytes.strip, lines)))
        except ValueError:
            raise self._first_fault(lines, before) from None
        if batch:
            self.n_features = self.n_features or max(len(batch[0]) - 1, 1)
            if self.n_features > MAX_FEATURE_COUNT:
                raise ValueError(
                    f"{self.path} has {self.n_features} features, over the limit of "
                    f"{MAX_FEATURE_COUNT}; put each instance on a line of its own"
                )
            self._options.check_width(self.path, self.n_features)
            if set(map(len, batch)) != {self.n_features + 1}:
                raise self._first_fault(lines, before)
        return batch

    def _first_fault(self, lines: list[bytes], before: int) -> ValueError:
        for number, line in enumerate(lines, before + 1):
            try:
                if line.strip():
                    found = len(self.format.split(line))
                    if self.n_features and found != self.n_features + 1:
                        raise ValueError(f"it has {found} fields, not {self.n_features + 1}")
            except ValueError as error:
                return ValueError(
                    f"{self.path}, line {number}: {error}: {decode_bytes(line)!r:.80}; "
                    f"correct the line, or give -F if the format is not {self.format.name}"
                )
        raise AssertionError


def _batch_lines(n_features: int) -> int:
    return min(BATCH_LINES, _BATCH_FIELDS // n_features)


def block_of(batch: list[Fields]) -> Block:
    # No field holds a carriage return: it ends a line.
    block = encode_fields(b"\n".join([*map(b"\r".join, batch), b""]), b"\r", len(batch[0]))
    assert block
    return block


def _without_notes(source: Iterator[list[bytes]], arff: bool) -> Iterator[list[bytes]]:
    """ARFF's header and comments become blank, so that lines keep their numbers."""
    started = False
    for lines in source:
        for i, line in enumerate(lines if arff else ()):
            if not started or line.lstrip()[:1] in b"%@":
                started, lines[i] = started or line.lstrip()[:5].lower() == b"@data", b""
        yield lines


@dataclass(frozen=True)
class Data:
    """Instances with their strings."""

    instances: Instances
    labels: list[str]
    strings: list[str]  # of the values

    @classmethod
    def of(cls, source: Iterable[list[Fields]]) -> "Data":
        numbers: list[defaultdict[bytes, int]] = []
        parts = []
        blocks = source.blocks() if isinstance(source, InstanceFile) else map(block_of, source)
        for ids, distinct in blocks:
            numbers = numbers or [defaultdict(count().__next__) for _ in distinct]
            for column, known, fields in zip(ids, numbers, distinct):
                column[:] = np.fromiter(map(known.__getitem__, fields), np.int32)[column]
            parts.append(ids)
        # Each form goes before the next is made, as this is where a run needs most memory.
        joined = [b"\n".join(numbers.pop(0)) for _ in parts[0]]
        columns = np.concatenate(parts, axis=1)
        del parts
        *strings, labels = (decode_bytes(column).split("\n") for column in joined)
        return cls.numbered(columns[:-1], strings, columns[-1], labels)

    @classmethod
    def numbered(
        cls, columns: Ids, strings: Sequence[list[str]], ids: Ids, labels: list[str]
    ) -> "Data":
        """``columns`` and ``ids`` hold places in each feature's strings and in ``labels``."""
        keys = [hash_strings(column) for column in strings]
        instances = Instances.numbered(
            columns, keys, ids, len(labels), lambda f: spelled(keys[f], strings[f])
        )
        return cls(instances, labels, list(chain.from_iterable(strings)))

    def batches(self) -> Iterator[list[Fields]]:
        """The lines again."""
        data = self.instances
        strings = np.array([*map(bytes_of, self.strings + self.labels)], object)
        size = _batch_lines(len(data.columns))
        for start in range(0, len(data.labels), size):
            lines = slice(start, start + size)
            ids = np.vstack([data.columns[:, lines], data.labels[lines] + len(self.strings)])
            yield strings[ids.T].tolist()

    def without(self, start: int, stop: int) -> "Data":
        """These lines no longer count, but values and classes keep their order."""
        counts = self.instances.counts.copy()
        counts[start:stop] = 0
        return replace(self, instances=replace(self.instances, counts=counts))

    def symbols(self) -> dict[str, int]:
        """TiMBL's one table for all features: the strings, numbered as a reader meets them."""
        # A new value has a higher number than all before it.
        highest = map(np.maximum.accumulate, self.instances.columns)
        firsts = np.concatenate([np.flatnonzero(changes(column)) for column in highest])
        met = dict.fromkeys(self.strings[value] for value in firsts.argsort(kind="stable").tolist())
        return dict(zip(met, count(1)))
