"""The manifest of an output directory: the source and the content of each output.

The file is an append-only log with one JSON object, ``{output name: entry}``, on each line.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from nltk_mbsp.utils.text_input import StrPath

MANIFEST_FILENAME = ".nltk-mbsp-done"

Signature = tuple[int, ...]  # size, modification time in nanoseconds, and inode


@dataclass(frozen=True)
class ManifestEntry:
    settings: str | None = None  # a hash of the version, the options and the models
    source_signature: Signature | None = None
    signature: Signature | None = None
    # Version 0.2.0 recorded only the fields above, as a list.
    source: str | None = None  # relative to the output directory; None if it is not a file
    source_sha256: str | None = None
    sha256: str | None = None
    pending_sha256: str | None = None  # of the file that is about to replace the output
    field: str | None = None
    into: str | None = None
    errors: str | None = None  # of the records or sentences that the output lacks
    is_stale: bool = False

    def matches_output(self, path: Path) -> bool:
        """Return whether ``path`` has the content that this tool wrote."""
        if (signature := get_file_signature(path)) is None:
            return False
        if self.sha256 or self.pending_sha256:
            return hash_file(path) in {self.sha256, self.pending_sha256} - {None}
        return self.signature is not None and signature[:2] == self.signature[:2]


class Manifest:
    """The entries of ``directory`` by output name, in the order in which they were recorded."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory.resolve()
        self.entries: dict[str, ManifestEntry] = {}
        lines = []
        with suppress(OSError):
            lines = (directory / MANIFEST_FILENAME).read_bytes().splitlines()
        for line in lines:
            with suppress(ValueError, TypeError, AttributeError):  # truncated by a killed process
                for name, value in json.loads(line).items():
                    if not (Path(name).is_absolute() or ".." in Path(name).parts):
                        self._set_entry(name, _decode_entry(value))

    def append_entry(self, name: str, entry: ManifestEntry) -> None:
        values = {key: value for key, value in asdict(entry).items() if value}
        with (self.directory / MANIFEST_FILENAME).open("ab") as file:
            file.write(b"\n" + json.dumps({name: values}).encode())
        self._set_entry(name, entry)

    def list_paths(self) -> list[Path]:
        return [self.directory / name for name in self.entries]

    def get_source_key(self, path: StrPath) -> str:
        """Return ``path`` as entries store it: relative, so that a project can be moved."""
        absolute_path = Path(path).parent.resolve() / Path(path).name
        try:
            return Path(os.path.relpath(absolute_path, self.directory)).as_posix()
        except ValueError:  # on another Windows drive
            return absolute_path.as_posix()

    def contains_sources(self) -> bool:
        """Return whether the directory also holds inputs, as after ``parse d -o d``."""
        return any(
            not (entry.source.startswith("../") or Path(entry.source).is_absolute())
            if entry.source
            else (self.directory / name.rpartition(".")[0]).is_file()
            for name, entry in self.entries.items()
        )

    def find_duplicates(self, names: set[str]) -> set[str]:
        """Return the ``names`` whose text another of them holds too.

        The preferred output of a text is an edited one, and otherwise the one written last.
        """
        groups: dict[object, list[str]] = {}
        for name, entry in self.entries.items():
            keys: list[object] = [(entry.source, entry.field)] if entry.source else []
            if entry.source_signature and entry.source_signature[-1]:  # some inodes are 0
                # An entry of version 0.2.0 has no field, so records default to "text" here.
                keys.append((entry.source_signature, entry.field or "text"))
            for key in keys if name in names else ():
                groups.setdefault(key, []).append(name)

        def get_priority(name: str) -> tuple[bool, Signature]:
            entry = self.entries[name]
            return not entry.matches_output(self.directory / name), (entry.signature or ())[1:2]

        duplicates: set[str] = set()
        for group in groups.values():
            if len(remaining := [name for name in group if name not in duplicates]) > 1:
                duplicates.update(sorted(remaining, key=get_priority)[:-1])
        return duplicates

    def _set_entry(self, name: str, entry: ManifestEntry) -> None:
        self.entries.pop(name, None)
        self.entries[name] = entry


def find_manifests(directory: Path) -> Iterator[Manifest]:
    """Yield the manifests of ``directory`` and its ancestors."""
    directory = directory.resolve()
    return (x for x in map(Manifest, [directory, *directory.parents]) if x.entries)


def get_file_signature(path: StrPath) -> Signature | None:
    """Return values that change when a file does, or None if ``path`` is not a regular file."""
    with suppress(OSError):
        if Path(path).is_file():
            status = Path(path).stat()
            return status.st_size, status.st_mtime_ns, status.st_ino
    return None


def hash_file(path: StrPath) -> str | None:
    """Return the SHA-256 digest of a file, or None if it is unreadable."""
    digest = hashlib.sha256()
    try:
        with Path(path).open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    except OSError:
        return None
    return digest.hexdigest()


def _decode_entry(value: Any) -> ManifestEntry:
    if isinstance(value, list):
        value = dict(zip(("settings", "source_signature", "signature"), value))
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in value.items()}
    return ManifestEntry(**fields)
