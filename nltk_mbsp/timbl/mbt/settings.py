"""MBT's settings file, and its options for the two bases."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from nltk_mbsp.timbl.decoding import CONFIG_DECODER
from nltk_mbsp.timbl.mbt.corpus import MARKER
from nltk_mbsp.timbl.mbt.feature_patterns import KNOWN_PATTERN, UNKNOWN_PATTERN
from nltk_mbsp.timbl.options import Options, parse_options
from nltk_mbsp.timbl.weight_files import weights_beside
from nltk_mbsp.utils.text_input import StrPath

OPTIONS = "+vS -FColumns K: -a IGTREE +D U: -a IB1 "

# In the order of the file. Each key is also the flag that overrides it.
KEYS = {
    "e": "marker",
    "l": "lexicon",
    "k": "known_base",
    "u": "unknown_base",
    "p": "known_pattern",
    "P": "unknown_pattern",
    "O": "options",
    "L": "frequent_words",
}

_TIMBL_FLAGS = (
    *("-a", "-m", "-w", "-k", "-d", "-L", "-B", "-b", "-q", "-G", "-F"),
    *("+x", "-x", "+D", "-D", "+H", "-H", "+v", "-v"),
)
_ENRICHED = "ENRICHED"
# Version 2 means Unicode characters in NFC. MBT 3.7 requires it, and 3.6 ignores it with a warning.
_DATA_VERSION = "DATA_VERSION"
# Written by nltk-mbsp 0.2.0: Unicode characters without normalization.
_CHARACTERS = "CHARACTERS"


@dataclass(frozen=True)
class Settings:
    """File names are as written in the settings file, which lies in ``folder``."""

    folder: Path = Path()
    marker: str = MARKER
    lexicon: str = ""
    known_base: str = ""
    unknown_base: str = ""
    known_pattern: str = KNOWN_PATTERN
    unknown_pattern: str = UNKNOWN_PATTERN
    options: str = OPTIONS
    frequent_words: str = ""
    beam: int = 1
    enriched: bool = False
    bytewise: bool = True
    normalized: bool = False
    base_encoding: str | None = None  # of the lexicons and the bases

    @classmethod
    def read(cls, path: StrPath, base_encoding: str | None = None) -> "Settings":
        settings = cls(Path(path).parent, base_encoding=base_encoding)
        for number, line in enumerate(CONFIG_DECODER.read_lines(path), 1):
            key, value = [*line.split(maxsplit=1), "", ""][:2]
            if key == _ENRICHED:
                settings = replace(settings, enriched=True)
            elif key == _CHARACTERS:
                settings = replace(settings, bytewise=False)
            elif key == _DATA_VERSION:
                if (version := value.strip()) not in ("1", "2"):
                    raise ValueError(
                        f"{path}, line {number}: {_DATA_VERSION} must be 1 or 2, "
                        f"got {version!r:.60}"
                    )
                settings = replace(settings, bytewise=version == "1", normalized=version == "2")
            elif key == "B" and re.fullmatch(r"[0-9]{1,9}\s*", value):
                settings = replace(settings, beam=int(value))
            elif key in KEYS:
                settings = settings.with_keys({key: value.strip()})
            elif key not in ("", "r") and key[0] != "#":  # r is a table that MBT no longer uses
                raise ValueError(
                    f"{path}, line {number}: {line!r:.60} is not a setting; a line starts with "
                    f"one of {' '.join(KEYS)}, B, {_DATA_VERSION} or {_ENRICHED}"
                )
        return settings

    def with_keys(self, values: Mapping[str, str]) -> "Settings":
        changes = {KEYS[key]: value for key, value in values.items() if key in KEYS}
        return replace(self, **changes)  # type: ignore[arg-type]

    def lines(self) -> list[str]:
        keyed = [f"{key} {getattr(self, name)}" for key, name in KEYS.items()]
        return [_ENRICHED] * self.enriched + keyed + [f"{_DATA_VERSION} 2"] * self.normalized

    def path(self, key: str) -> Path:
        name = getattr(self, KEYS[key])
        if not name:
            what = KEYS[key].replace("_", " ")
            raise ValueError(f"no file is named for the {what}; give -s SETTINGS, or -{key} FILE")
        return self.place(name)

    def files(self) -> list[StrPath]:
        """All that the tagger may be read from."""
        named = [self.path(key) for key in "lkuL" if getattr(self, KEYS[key])]
        return [*named, *(weights_beside(self.path(key)) for key in "ku"), *self.weight_files()]

    def weight_files(self) -> list[str]:
        """Those that ``-w`` names."""
        return [own.weight_file[0] for own in self.timbl_options() if own.weight_file]

    def place(self, name: str) -> Path:
        return Path(name) if name.startswith("./") else self.folder / name

    def timbl_options(self) -> tuple[Options, Options]:
        """For the known and for the unknown words.

        >>> [dict(own.typed) for own in Settings(options="-mM U: -k3").timbl_options()]
        [{'-m': 'M'}, {'-m': 'M', '-k': '3'}]
        """
        common, *marked = re.split(r"(?<!\S)([KU]):", self.options)
        own = {"K": common, "U": common}
        for base, text in zip(marked[::2], marked[1::2]):
            own[base] += f" {text}"
        known, unknown = (parse_options(own[base], only=_TIMBL_FLAGS) for base in "KU")
        for options in known, unknown:
            if options.format not in (None, "Columns", "Tabbed"):
                raise ValueError(f"MBT's instances are in columns; drop -F {options.format}")
            if unused := options.verbosity - {"s", "f", "o", "db", "di", "cf"}:
                raise ValueError(f"MBT does not show +v{min(unused)}; its -v shows db, di and cf")
        return known, unknown
