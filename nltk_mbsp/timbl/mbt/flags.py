"""The command lines of mbtg and mbt."""

import getopt
import re
from collections.abc import Mapping, Sequence

# The other commands take these after -e.
_ENCODING_NAME = re.compile(r"(?i)(utf|cp|windows|latin|iso[-_]?8859)[-_]?[0-9]+")


def read_flags(
    arguments: Sequence[str], valued: str, switches: str = "", long: Sequence[str] = ()
) -> dict[str, str]:
    """Each flag's value, by its letter. A switch, or ``tabbed``, has the empty value."""
    short = "".join(f"{letter}:" for letter in valued) + switches
    try:
        pairs, rest = getopt.gnu_getopt(list(arguments), short, ["tabbed", *long])
    except getopt.GetoptError as error:
        known = " ".join(f"-{letter}" for letter in valued + switches)
        raise ValueError(f"{error}; the flags are {known}") from None
    if rest:
        raise ValueError(f"{rest[0]!r} follows no flag; put TiMBL's options in quotes after -O")
    flags: dict[str, str] = {}
    for flag, value in pairs:
        name = flag.lstrip("-")
        if name == "e" and _ENCODING_NAME.fullmatch(value):
            raise ValueError(f"-e names the sentence marker; give --encoding {value}")
        flags[name] = f"{flags[name]}+{value}" if name == "v" and name in flags else value
    return flags


def whole_number(flags: Mapping[str, str], flag: str, default: int) -> int:
    value = flags.get(flag, str(default))
    if not (value.isascii() and value.isdigit()):
        raise ValueError(f"-{flag} takes a whole number, not {value!r:.60}")
    return int(value)


def one_of(flags: Mapping[str, str], letters: str) -> str | None:
    given = [letter for letter in letters if letter in flags]
    if len(given) > 1:
        raise ValueError(f"give only one of {' and '.join(f'-{letter}' for letter in given)}")
    return given[0] if given else None
