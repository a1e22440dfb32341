"""An output directory: which file each input gets, and when that file may be replaced."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from nltk_mbsp.corpus.input_sources import Source
from nltk_mbsp.corpus.manifest import (
    Manifest,
    ManifestEntry,
    Signature,
    get_file_signature,
    hash_file,
)
from nltk_mbsp.utils.file_output import get_file_identity, remove_temporary_files, replacing


class OutputConflictError(ValueError):
    """A file that must not be replaced has the name of an output."""


@dataclass
class Output:
    name: str  # relative to the directory
    path: Path
    entry: ManifestEntry  # to record once the output is written
    previous_signature: Signature | None  # of the file at ``path`` before the job


class OutputDirectory:
    """Plans and writes outputs. ``errors`` receives a message for each input path that fails."""

    def __init__(self, path: Path, settings: str, overwrite: bool, errors: dict[str, str]) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path, self._settings = path, settings
        self._overwrite, self._errors = overwrite, errors
        self._manifest = Manifest(path)
        self._names_by_source: dict[object, list[str]] = defaultdict(list)
        for name, entry in self._manifest.entries.items():
            self._names_by_source[entry.source or entry.source_signature].append(name)

    def select_sources(self, sources: list[Source]) -> list[Source]:
        """Return ``sources`` without repetitions and without this directory's own outputs."""
        outputs = set(map(get_file_identity, self._manifest.list_paths())) - {None}
        unique_sources: dict[str, Source] = {}
        for source in sources:
            if get_file_identity(source.path) not in outputs:
                unique_sources.setdefault(self._manifest.get_source_key(source.path), source)
        return list(unique_sources.values())

    def plan_outputs(
        self, suffixes: Mapping[Source, str], fields: Mapping[Source, str | None], into: str
    ) -> dict[Source, Output]:
        """Return the output of each source that needs one, and mark outdated outputs as stale."""
        outputs, taken_names = {}, set()
        for source, default_name in _make_names_unique(list(suffixes)).items():
            entry = replace(self._describe_source(source), field=fields[source], into=into)
            name = self._choose_name(entry, default_name.as_posix(), suffixes[source])
            path = self._path / name
            outputs[source] = Output(name, path, entry, get_file_signature(path))
        input_identities = {get_file_identity(source.path) for source in outputs} - {None}
        for source, output in outputs.items():
            if get_file_identity(output.path) in input_identities:
                raise ValueError(
                    f"the output of {source.path} would overwrite the input {output.path}; "
                    "choose another output directory"
                )
        pending_outputs = {}
        for source, output in outputs.items():
            try:
                if output.name in taken_names:
                    raise OutputConflictError(
                        f"{output.path} is also the output of another input; rename one of them"
                    )
                self._mark_stale_outputs(output.entry)
                if self._needs_writing(source, output):
                    pending_outputs[source] = output
                taken_names.add(output.name)
            except OutputConflictError as error:
                self._errors[source.path] = str(error)
        remove_temporary_files(output.path for output in pending_outputs.values())
        return pending_outputs

    @contextmanager
    def open_output(self, output: Output) -> Iterator[Callable[[bytes], None]]:
        """Yield a function that writes ``output``, which is recorded when it is complete."""
        output.path.parent.mkdir(parents=True, exist_ok=True)
        digest = hashlib.sha256()
        with replacing(output.path) as file:

            def write_bytes(data: bytes) -> None:
                digest.update(data)
                file.write(data)

            yield write_bytes
            if get_file_signature(output.path) != output.previous_signature:
                raise OutputConflictError(f"kept {output.path}, which changed during this run")
            # With this entry, a process that is killed around the rename still owns the file.
            previous = self._manifest.entries.get(output.name) or replace(
                output.entry, settings=None, is_stale=True
            )
            pending = replace(previous, pending_sha256=digest.hexdigest())
            self._manifest.append_entry(output.name, pending)
        signature = get_file_signature(output.path)
        entry = replace(output.entry, signature=signature, sha256=digest.hexdigest())
        self._manifest.append_entry(output.name, entry)

    def mark_failed(self, output: Output) -> str | None:
        """Mark the earlier output of a failed source as stale, and return a message about it."""
        previous = self._manifest.entries.get(output.name)
        if previous and self._has_same_source(previous, output.entry):
            self._mark_stale(output.name)
        for name in [output.name, *self._find_outputs(output.entry)]:
            entry, path = self._manifest.entries.get(name), self._path / name
            if entry and entry.is_stale and path.exists():
                return f"{path} is stale, and ParsedCorpusReader skips it"
        return None

    def _describe_source(self, source: Source) -> ManifestEntry:
        entry = ManifestEntry(self._settings)
        if source.text is not None:
            data = source.text.encode(errors="surrogatepass")
            return replace(entry, source_sha256=hashlib.sha256(data).hexdigest())
        key = self._manifest.get_source_key(source.path)
        if not source.is_regular_file():
            # A stream has other content each time. A deleted file still owns its output.
            is_stream = source.path == "-" or os.path.exists(source.path)  # noqa: PTH110
            return entry if is_stream else replace(entry, source=key)
        entry = replace(entry, source=key, source_signature=get_file_signature(source.path))
        for name in self._find_outputs(entry):
            previous = self._manifest.entries[name]
            if previous.source_signature == entry.source_signature and previous.source_sha256:
                return replace(entry, source_sha256=previous.source_sha256)
        return replace(entry, source_sha256=hash_file(source.path))

    def _find_outputs(self, entry: ManifestEntry) -> list[str]:
        """Return the names of the recorded outputs of the source of ``entry``."""
        keys = filter(None, (entry.source, entry.source_signature))
        return [name for key in keys for name in self._names_by_source.get(key, ())]

    def _choose_name(self, entry: ManifestEntry, stem: str, suffix: str) -> str:
        """A source keeps the name of its existing output, whatever the other inputs are."""
        filename = Path(stem).name + suffix
        names = [
            name
            for name in self._find_outputs(entry)
            if Path(name).name == filename and (self._path / name).exists()
        ]
        return names[-1] if names and stem + suffix not in names else stem + suffix

    def _has_same_source(self, previous: ManifestEntry, entry: ManifestEntry) -> bool:
        if previous.source and previous.source == entry.source:
            return True
        # Otherwise it is the same only if it was moved, or if its path was never recorded.
        is_moved = not (previous.source and (self._manifest.directory / previous.source).exists())
        return is_moved and _has_same_content(previous, entry)

    def _mark_stale_outputs(self, entry: ManifestEntry) -> None:
        for name in self._find_outputs(entry):
            if not _has_same_content(self._manifest.entries[name], entry):
                self._mark_stale(name)

    def _mark_stale(self, name: str) -> None:
        if not (entry := self._manifest.entries[name]).is_stale:
            self._manifest.append_entry(name, replace(entry, is_stale=True))

    def _needs_writing(self, source: Source, output: Output) -> bool:
        """Raise ``OutputConflictError`` if the existing file must be kept."""
        if not os.path.lexists(output.path) or output.path.is_dir():
            return True
        previous = self._manifest.entries.get(output.name)
        if previous is None:
            reason = "nltk-mbsp did not write"
        elif not self._has_same_source(previous, output.entry):
            origin = previous.source and os.path.normpath(self._path / previous.source)
            reason = f"is the output of {origin or 'another input, or of an earlier version of it'}"
        else:
            is_current = _has_same_content(previous, output.entry)
            if is_current and previous.settings == self._settings:
                previous = self._refresh_entry(output, previous)
                if previous.signature == output.previous_signature or previous.matches_output(
                    output.path
                ):
                    if previous.errors:
                        self._errors[source.path] = previous.errors
                    return False
            elif previous.matches_output(output.path):
                return True
            reason = "was edited after it was written"
            if previous.is_stale:
                reason += ", and is stale, so ParsedCorpusReader skips it"
        if self._overwrite:
            return True
        raise OutputConflictError(f"kept {output.path}, which {reason}; --overwrite replaces it")

    def _refresh_entry(self, output: Output, previous: ManifestEntry) -> ManifestEntry:
        """Record that an output is current, and where its source is now."""
        entry = replace(
            output.entry,
            signature=previous.signature,
            sha256=previous.sha256,
            pending_sha256=previous.pending_sha256,
            errors=previous.errors,
        )
        if entry != previous:
            self._manifest.append_entry(output.name, entry)
        return entry


def _has_same_content(previous: ManifestEntry, entry: ManifestEntry) -> bool:
    if previous.source_sha256:
        return previous.source_sha256 == entry.source_sha256
    return bool(entry.source_signature) and previous.source_signature == entry.source_signature


def _make_names_unique(sources: list[Source]) -> dict[Source, Path]:
    """If two sources have one name, name all files relative to their common directory."""
    names = {source: source.name for source in sources}
    paths = {
        source: Path(os.path.normpath(Path(source.path).absolute()))
        for source in sources
        if source.text is None and source.path != "-"
    }
    if max(Counter(str(source.name).lower() for source in paths).values(), default=0) > 1:
        common_directory = os.path.commonpath(list(paths.values()))
        names |= {source: path.relative_to(common_directory) for source, path in paths.items()}
    return names
