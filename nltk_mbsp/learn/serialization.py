"""Model files: a JSON header and named arrays in an uncompressed ``.npz``. Loading runs no code."""

import json
import math
import os
import tokenize
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp.learn.array_types import NamedArrays
from nltk_mbsp.utils.file_output import replacing
from nltk_mbsp.utils.text_input import StrPath

FORMAT = "nltk_mbsp model"
VERSION = 1

Value = TypeVar("Value")
Number = TypeVar("Number", bound=np.generic)


@dataclass(frozen=True)
class Saved:
    """A model, or a part of one, as plain data. Its accessors check what they give."""

    header: dict[str, Any]
    arrays: NamedArrays = field(default_factory=dict)

    def with_parts(self, **parts: "Saved") -> "Saved":
        header, arrays = dict(self.header), dict(self.arrays)
        for name, part in parts.items():
            header[name] = part.header
            arrays |= {f"{name}/{inner}": array for inner, array in part.arrays.items()}
        return Saved(header, arrays)

    def part(self, name: str) -> "Saved":
        prefix = f"{name}/"
        arrays = {k.removeprefix(prefix): a for k, a in self.arrays.items() if k.startswith(prefix)}
        return Saved(self.value(name, dict), arrays)

    def value(self, name: str, kind: type[Value]) -> Value:
        value = self.header.get(name)
        if not isinstance(value, kind):
            raise ValueError(f"its {name} should be a {kind.__name__}, but is {value!r:.60}")
        return value

    def strings(self, name: str) -> list[str]:
        strings: list[str] = self.value(name, list)
        if not set(map(type, strings)) <= {str}:
            raise ValueError(f"its {name} should be strings")
        return strings

    def array(self, name: str, dtype: type[Number], ndim: int = 1) -> NDArray[Number]:
        array = self.arrays.get(name)
        if array is None or array.dtype != dtype or array.ndim != ndim:
            raise ValueError(f"it has no {ndim}-dimensional {dtype.__name__} array {name!r}")
        return array

    def ids(self, name: str, length: int, limit: int) -> NDArray[np.int32]:
        """An array of ``length`` numbers from 0 up to ``limit``."""
        ids = self.array(name, np.int32)
        if len(ids) != length or (length and not 0 <= ids.min() <= ids.max() < limit):
            raise ValueError(f"its array {name!r} is out of range")
        return ids

    def write(self, path: StrPath) -> None:
        header = json.dumps({**self.header, "format": FORMAT, "version": VERSION}).encode()
        arrays: dict[str, Any] = {"header": np.frombuffer(header, np.uint8)}
        arrays |= {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        with replacing(path) as file:
            np.savez(file, **arrays)

    @classmethod
    def read(cls, path: StrPath) -> "Saved":
        with Path(path).open("rb") as file:
            try:
                arrays = _read_arrays(file)
                header = json.loads(arrays.pop("header").tobytes())
                if header["format"] != FORMAT:
                    raise ValueError(f"its format is {header['format']!r:.60}")
            except _DAMAGE as error:
                cause = f"it has no {error}" if isinstance(error, KeyError) else error
                raise damaged(path, cause) from None
        if header.get("version") != VERSION:
            raise ValueError(
                f"{path} has model format {header.get('version')!r:.20}, but this nltk_mbsp reads "
                f"format {VERSION}; upgrade nltk_mbsp"
            )
        return cls(header, arrays)


# What zipfile, NumPy's header parser and json raise on bytes that are not theirs.
_DAMAGE = (
    *(zipfile.BadZipFile, EOFError, OSError, RuntimeError, tokenize.TokenError, SyntaxError),
    *(KeyError, TypeError, ValueError, OverflowError),
)


def damaged(path: StrPath, cause: object) -> ValueError:
    return ValueError(
        f"{path} is damaged or is not an nltk_mbsp model ({cause}); "
        "load a file that save() or 'nltk-mbsp train' wrote"
    )


def _read_arrays(file: IO[bytes]) -> NamedArrays:
    """Unlike ``np.load``, this trusts no declared size, so it needs no more room than the file."""
    arrays = {}
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        if any(member.compress_type != zipfile.ZIP_STORED for member in members):
            raise ValueError("it is compressed")
        declared = sum(max(member.file_size, member.compress_size) for member in members)
        if declared > os.fstat(file.fileno()).st_size:
            raise ValueError("it declares more data than it holds")
        for member in members:
            with archive.open(member) as stream:
                np.lib.format.read_magic(stream)
                shape, fortran, dtype = np.lib.format.read_array_header_1_0(stream)
                data = stream.read()
            if (
                fortran
                or dtype.kind not in "iufb"
                or math.prod(shape) * dtype.itemsize != len(data)
            ):
                raise ValueError(f"its array {member.filename!r:.60} has the wrong type or size")
            arrays[member.filename.removesuffix(".npy")] = np.frombuffer(data, dtype).reshape(shape)
    return arrays
