"""The inputs of a job: files, the files under directories, standard input and strings."""

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from nltk_mbsp.corpus.manifest import Manifest, find_manifests
from nltk_mbsp.utils.file_output import get_file_identity
from nltk_mbsp.utils.text_input import StrPath

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Source:
    path: str
    name: Path  # relative to an output directory, without the format's suffix
    text: str | None = None  # replaces the content of a file
    is_explicit: bool = True  # False for a file that was found in a directory

    def is_regular_file(self) -> bool:
        is_path = self.text is None and self.path != STANDARD_INPUT
        return is_path and get_file_identity(self.path) is not None


def find_sources(inputs: Iterable[StrPath], outside: Path | None = None) -> list[Source]:
    """Return a source for each file in ``inputs``, and for the files under each directory.

    Hidden files, special files, earlier outputs and the subdirectory ``outside`` are skipped.
    """
    sources, output_directories = [], []
    for name in map(str, inputs):
        directory = Path(name)
        if name == STANDARD_INPUT or not directory.is_dir():
            sources.append(Source(name, Path("stdin" if name == "-" else directory.name)))
            continue
        output_paths = {x for manifest in find_manifests(directory) for x in manifest.list_paths()}
        walker = _DirectoryWalker(outside and outside.resolve(), output_paths)
        paths = list(walker.walk_directory(directory))
        sources += [Source(str(x), x.relative_to(directory), is_explicit=False) for x in paths]
        if walker.has_skipped_outputs and not paths:
            output_directories.append(name)
    if output_directories and not sources:
        raise ValueError(
            f"{output_directories[0]} holds only outputs of nltk-mbsp, which are not inputs; "
            "to read them anyway, name the files"
        )
    return sources


@dataclass
class _DirectoryWalker:
    output_directory: Path | None
    output_paths: set[Path]
    has_skipped_outputs: bool = False

    def walk_directory(self, directory: Path, ancestors: tuple[Path, ...] = ()) -> Iterator[Path]:
        ancestors = (*ancestors, directory.resolve())  # a link to one of these is a cycle
        try:
            entries = sorted(directory.iterdir())
        except OSError:
            yield directory  # reading it fails again, and is then reported with the other failures
            return
        for path in entries:
            if path.name.startswith("."):
                continue
            if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises PermissionError)
                if path.resolve() not in (self.output_directory, *ancestors):
                    yield from self._walk_subdirectory(path, ancestors)
            elif ancestors[-1] / path.name in self.output_paths:
                self.has_skipped_outputs = True
            elif get_file_identity(path) is None and os.path.exists(path):  # noqa: PTH110
                warnings.warn(f"skipped {path}, which is not a regular file", stacklevel=2)
            else:
                yield path

    def _walk_subdirectory(self, directory: Path, ancestors: tuple[Path, ...]) -> Iterator[Path]:
        manifest = Manifest(directory)
        self.output_paths.update(manifest.list_paths())
        paths = self.walk_directory(directory, ancestors)
        if not manifest.entries or manifest.contains_sources():
            yield from paths
        elif skipped_paths := list(paths):
            warnings.warn(
                f"skipped the output directory {directory}, with {len(skipped_paths):,} other "
                f"file(s) such as {skipped_paths[0].name}; to read those, name it as an input",
                stacklevel=2,
            )
