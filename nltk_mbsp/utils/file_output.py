"""Output files: the overwrite guard and atomic writers."""

import errno
import gzip
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, cast

from nltk_mbsp.utils.terminal import wrap_terminal
from nltk_mbsp.utils.text_input import StrPath, is_gzip_path

FileIdentity = tuple[int, int]  # device and inode

_TEMPORARY_PREFIX_LENGTH = 50
_TEMPORARY_NAME = re.compile(r"\.(.+)\.[0-9a-f]{8}\.partial", re.DOTALL)


def check_outputs(outputs: Iterable[StrPath | None], inputs: Iterable[StrPath | None]) -> None:
    """Raise an error if an output is an input, is another output, or is read-only.

    Files are compared by identity, so links and shell redirections count. The input ``-`` is
    standard input, and standard output is always one of the outputs.
    """
    input_names = {get_input_identity(path): path for path in inputs if path}
    input_names.pop(None, None)
    if (identity := get_stream_identity(sys.stdout)) in input_names:
        raise ValueError(describe_output_as_input(input_names[identity]))
    resolved_paths = set()
    for path in map(Path, filter(None, outputs)):
        if get_file_identity(path) in input_names:
            raise ValueError(f"{path} is an input; give the output another name")
        if path.resolve() in resolved_paths:
            raise ValueError(f"two outputs are named {path}; give each a name of its own")
        if not _stream_into(path) and (path.is_file() or not path.exists()):
            _check_writable(path)
            resolved_paths.add(path.resolve())


def describe_output_as_input(path: StrPath) -> str:
    """Return the error message for an input to which the output stream is redirected."""
    name = "standard input" if path == "-" else path
    return f"{name} is an input and also the output; redirect the output to another file"


def get_file_identity(file: StrPath | int) -> FileIdentity | None:
    """Return the identity of a path or descriptor, or None if it is not a regular file."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def get_stream_identity(stream: IO[Any]) -> FileIdentity | None:
    """Return the identity of the regular file behind ``stream``, if there is one."""
    try:
        return get_file_identity(stream.fileno())
    except (AttributeError, OSError, ValueError):
        return None


def get_input_identity(path: StrPath) -> FileIdentity | None:
    """Return the identity of an input file, where ``-`` is standard input."""
    return get_stream_identity(sys.stdin) if path == "-" else get_file_identity(path)


def remove_temporary_files(paths: Iterable[Path]) -> None:
    """Delete the temporary files that a killed process left while it wrote ``paths``."""
    prefixes = {(path.parent, path.name[:_TEMPORARY_PREFIX_LENGTH]) for path in paths}
    for directory in {directory for directory, _ in prefixes}:
        for path in directory.glob(".*.partial"):
            if (match := _TEMPORARY_NAME.fullmatch(path.name)) and (
                directory,
                match[1],
            ) in prefixes:
                path.unlink(missing_ok=True)


def _check_writable(path: StrPath) -> None:
    """A rename needs only the directory's permission, so it would replace a read-only file."""
    if Path(path).exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the output file is read-only", os.fspath(path))


def _stream_into(path: StrPath) -> int | None:
    """Standard output or error, if the shell has sent it to this file."""
    for descriptor in 1, 2:
        with suppress(OSError):
            if os.path.samestat(Path(path).stat(), os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Give a file that takes the place of ``path``, and its permissions, only once it is whole.

    A pipe or a device, such as standard output by its name, is written to and never replaced.
    """
    stream = _stream_into(path)
    if stream or (Path(path).exists() and not Path(path).is_file()):
        with os.fdopen(os.dup(stream), "wb") if stream else Path(path).open("wb") as file:
            yield wrap_terminal(file)
        return
    _check_writable(path)
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no directory {target.parent}")
    prefix = target.name[:_TEMPORARY_PREFIX_LENGTH]
    partial = target.with_name(f".{prefix}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def writing(path: StrPath) -> Iterator[BinaryIO]:
    """``replacing`` for text, which is compressed if the name ends in ``.gz``."""
    with replacing(path) as file:
        if not is_gzip_path(path):
            yield file
            return
        # Without a name and a time in the header, equal texts give equal files.
        with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
            yield cast(BinaryIO, packed)
