"""Outputs whose names are derived, such as ``test.IB1.O.gr.k1.out`` and ``corpus.settings``.

Each gets a record of its source and its digest, so that a later run replaces only an unedited
file from the same source. A record is a file of its own, so concurrent runs need no lock.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from nltk_mbsp.utils.file_output import replacing
from nltk_mbsp.utils.text_input import StrPath

RECORD_DIRECTORY = ".nltk-mbsp-records"

_BLOCK_BYTES = 1 << 20


@contextmanager
def guard_derived_outputs(sources: Mapping[StrPath, StrPath], overwrite: bool) -> Iterator[None]:
    """Refuse to replace foreign or edited files, and record the files that the block writes.

    ``sources`` maps each output path to the path from which its name is derived.
    """
    source_names = {Path(path): _get_source_name(path, sources[path]) for path in sources}
    old_versions = {path: _get_file_version(path) for path in source_names}
    for path, source_name in source_names.items():
        if old_versions[path] and not overwrite:
            _check_record(path, source_name)
    try:
        yield
    finally:
        for path, source_name in source_names.items():
            if _get_file_version(path) not in (None, old_versions[path]):
                _write_record(path, source_name)


def _check_record(path: Path, source_name: bytes) -> None:
    digest = recorded_name = b""
    with suppress(FileNotFoundError):
        digest, _, recorded_name = _get_record_path(path).read_bytes().partition(b"\n")
    if not digest:
        cause = "exists, and there is no record that nltk-mbsp wrote it"
    elif recorded_name != source_name:
        cause = f"was written from another source, {os.fsdecode(recorded_name)!r}"
    elif digest != _compute_digest(path):
        cause = "has changed since nltk-mbsp wrote it"
    else:
        return
    raise ValueError(f"{path} {cause}; move it, or give --overwrite to replace it")


def _write_record(path: Path, source_name: bytes) -> None:
    record_path = _get_record_path(path)
    record_path.parent.mkdir(exist_ok=True)
    with replacing(record_path) as file:
        file.write(_compute_digest(path) + b"\n" + source_name)


def _get_record_path(path: Path) -> Path:
    return path.parent / RECORD_DIRECTORY / path.name


def _get_source_name(output: StrPath, source: StrPath) -> bytes:
    """Return the source's path relative to the output, which survives a move of both."""
    if Path(source).exists() and not Path(source).is_file():
        return os.fsencode(source)  # a pipe resolves to another name in every run
    resolved_source = Path(source).resolve()
    with suppress(ValueError):  # Windows has no relative path to another drive
        return os.fsencode(os.path.relpath(resolved_source, Path(output).parent.resolve()))
    return os.fsencode(resolved_source)


def _get_file_version(path: Path) -> tuple[int, int] | None:
    """Return the inode and the modification time, or None unless ``path`` is a regular file."""
    if not path.is_file():
        return None
    status = path.stat()
    return status.st_ino, status.st_mtime_ns


def _compute_digest(path: Path) -> bytes:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest().encode()
