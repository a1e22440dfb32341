"""An NLTK corpus reader for what ``nltk-mbsp parse`` wrote."""

import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nltk.corpus.reader.api import CorpusReader
from nltk.corpus.reader.util import StreamBackedCorpusView, concat, read_blankline_block

from nltk_mbsp.corpus.manifest import MANIFEST_FILENAME, Manifest, ManifestEntry, find_manifests
from nltk_mbsp.corpus.records import decode_json
from nltk_mbsp.corpus.tables import Header, read_header, read_rows, unescape_formula
from nltk_mbsp.lang.en.tagsets import UNIVERSAL
from nltk_mbsp.text import Sentence, Text

_FORMATS = {".slash": "slash", ".conll": "conll"}
_OUTPUTS = r"(?!\.).*\.(slash|conll|jsonl|(slash|conll|json)\.[ct]sv)"


class ParsedCorpusReader(CorpusReader):
    """Lazy views of slash, CoNLL or JSON output. Other suffixes count as slash.

    ``token`` names the tags of slash files that were not parsed with every step, and ``into``
    the field or column that got the parse. As with any NLTK reader, ``root`` must lie under a
    directory in ``nltk.data.path``. Unless ``fileids`` is a list, stale outputs are skipped with a
    warning, and a text that has several outputs is read once.
    """

    def __init__(
        self,
        root: Any,
        fileids: str | list[str] = _OUTPUTS,
        encoding: str = "utf8",
        token: Sequence[str] | None = None,
        into: str = "parse",
    ) -> None:
        super().__init__(root if hasattr(root, "join") else str(root), fileids, encoding)
        self._token, self._into = token, into
        self._headers: dict[str, Header] = {}
        self._record_files: dict[str, bool] = {}
        self._entries: dict[str, ManifestEntry] = {}
        has_files = bool(self.fileids())
        self._apply_manifests(filters_files=isinstance(fileids, str))
        if fileids == _OUTPUTS and not has_files:
            raise ValueError(
                f"{root} has no .slash, .conll or .jsonl file; parse with --format slash, conll or"
                " json, or name the files with fileids="
            )

    def words(self, fileids: Any = None) -> Any:
        return self._view(fileids, _words)

    def sents(self, fileids: Any = None) -> Any:
        return self._view(fileids, lambda sentence: [_words(sentence)])

    def tagged_words(self, fileids: Any = None, tagset: str | None = None) -> Any:
        return self._view(fileids, _tagger(tagset))

    def tagged_sents(self, fileids: Any = None, tagset: str | None = None) -> Any:
        tagged = _tagger(tagset)
        return self._view(fileids, lambda sentence: [tagged(sentence)])

    def chunked_sents(self, fileids: Any = None) -> Any:
        """Flat trees, as ``ChunkScore`` takes them."""
        return self._view(fileids, lambda sentence: [sentence.chunk_tree()])

    def sentences(self, fileids: Any = None) -> Any:
        """``Sentence`` objects, with the whole parse."""
        return self._view(fileids, lambda sentence: [sentence])

    def _apply_manifests(self, filters_files: bool) -> None:
        if not Path(str(self.root)).is_dir():  # a zip archive
            return
        root = Path(str(self.root)).resolve()
        fileid_by_path = {root / fileid: fileid for fileid in self.fileids()}
        nested_manifests = (Manifest(x.parent) for x in root.glob(f"*/**/{MANIFEST_FILENAME}"))
        skipped_fileids = set()
        for manifest in [*find_manifests(root), *nested_manifests]:
            fileids = {
                name: fileid_by_path[path]
                for name, path in zip(manifest.entries, manifest.list_paths())
                if path in fileid_by_path
            }
            self._entries |= {fileid: manifest.entries[name] for name, fileid in fileids.items()}
            current_names = {name for name in fileids if not manifest.entries[name].is_stale}
            skipped_fileids |= {fileids[name] for name in manifest.find_duplicates(current_names)}
        if stale_fileids := sorted(x for x, entry in self._entries.items() if entry.is_stale):
            warnings.warn(
                f"{'skipped' if filters_files else 'reading'} {len(stale_fileids):,} stale "
                f"output(s), whose input has changed or failed: {', '.join(stale_fileids[:10])}",
                stacklevel=3,
            )
        if filters_files:
            skipped_fileids.update(stale_fileids)
            self._fileids = [x for x in self.fileids() if x not in skipped_fileids]

    def _view(self, fileids: Any, items: Callable[[Sentence], list[Any]]) -> Any:
        views = [
            StreamBackedCorpusView(path, partial(self._block, fileid, items), encoding=encoding)
            for path, encoding, fileid in self.abspaths(fileids, True, True)
        ]
        return concat(views) if views else []

    def _block(self, fileid: str, items: Callable[[Sentence], list[Any]], stream: Any) -> list[Any]:
        start = stream.tell()
        try:
            text = Text.from_string(*self._read_block(fileid, stream), self._token)
        except ValueError as error:
            raise ValueError(f"{fileid}, from byte {start}, {error}") from None
        return [item for sentence in text for item in items(sentence)]

    def _read_block(self, fileid: str, stream: Any) -> tuple[str, str]:
        """Return the parse of the next sentence or record, and the name of its format."""
        path = Path(fileid)
        inner_format = _FORMATS.get(Path(path.stem).suffix, "json")
        if path.suffix in (".csv", ".tsv"):
            return self._read_cell(fileid, stream), inner_format
        if path.suffix == ".conll":
            return "".join(read_blankline_block(stream)), "conll"
        line = _line(stream)
        if path.suffix != ".jsonl":
            return line, "slash"
        parse = _decode_record(line).get(self._get_parse_field(fileid))
        if isinstance(parse, list):
            return "\n".join(map(json.dumps, parse)), "json"
        if isinstance(parse, str):
            return parse, inner_format
        # This is a record that was passed through unparsed, or else a sentence.
        return "" if self._is_record_file(fileid) else line, "json"

    def _read_cell(self, fileid: str, stream: Any) -> str:
        lines = _read_lines(stream)
        if stream.tell() == 0:
            self._headers[fileid] = read_header(lines, self._get_parse_field(fileid), fileid)
            return ""
        header = self._headers[fileid]
        _, cells, _ = next(read_rows(enumerate(lines), header), (0, [], None))
        return unescape_formula("".join(cells[header.text_index :][:1]))

    def _get_parse_field(self, fileid: str) -> str:
        entry = self._entries.get(fileid)
        return entry.into if entry and entry.into and self._into == "parse" else self._into

    def _is_record_file(self, fileid: str) -> bool:
        """Return whether a JSON Lines file holds users' records rather than sentences."""
        if fileid not in self._record_files:
            entry, field = self._entries.get(fileid), self._get_parse_field(fileid)
            if entry and entry.into == field:
                self._record_files[fileid] = entry.field is not None
            else:
                stream = self.open(fileid)
                records = map(_decode_record, _read_lines(stream))
                self._record_files[fileid] = any(field in record for record in records)
                stream.close()
        return self._record_files[fileid]


def _decode_record(line: str) -> dict[str, Any]:
    try:
        record = decode_json(line)
    except (ValueError, RecursionError):  # the reader of the JSON format reports the error
        return {}
    return record if isinstance(record, dict) else {}


def _read_lines(stream: Any) -> Iterator[str]:
    return iter(partial(_line, stream), "")


def _tagger(tagset: str | None) -> Callable[[Sentence], list[Any]]:
    if tagset is None:
        return lambda sentence: sentence.tagged
    if tagset != "universal":
        raise ValueError(f"tagset must be None or 'universal', got {tagset!r}")
    return lambda sentence: [(word, UNIVERSAL.get(tag or "", "X")) for word, tag in sentence.tagged]


def _words(sentence: Sentence) -> list[str]:
    return [word for word, _ in sentence.tagged]


def _line(stream: Any) -> str:
    """NLTK's streams also end a line at such characters as U+2028, which a word may hold."""
    line: str = stream.readline()
    while not line.endswith("\n") and (more := stream.readline()):
        line += more
    return line
