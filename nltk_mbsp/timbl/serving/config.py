"""The configuration files of timblserver and mbtserver."""

import shlex
from dataclasses import dataclass

from nltk_mbsp.timbl.decoding import CONFIG_DECODER
from nltk_mbsp.utils.text_input import StrPath

# Each stands for the ``serve`` option of that name.
SETTINGS: tuple[str, ...] = (
    "port",
    "host",
    "maxconn",
    "timeout",
    "protocol",
    "daemonize",
    "logfile",
    "pidfile",
)
SETTINGS += ("client-encoding",)


@dataclass(frozen=True)
class Config:
    path: StrPath
    settings: dict[str, str]
    bases: dict[str, list[str]]

    @classmethod
    def read(cls, path: StrPath) -> "Config":
        settings, bases = {}, {}
        for number, line in enumerate(map(str.strip, CONFIG_DECODER.read_lines(path)), 1):
            if not line or line[0] == "#" or line in ("[[global]]", "[[experiments]]"):
                continue
            name, _, value = (part.strip() for part in line.partition("="))
            if value[:1] == value[-1:] == '"':
                value = value[1:-1]
            try:
                if name in SETTINGS:
                    settings[name.replace("-", "_")] = value
                elif not value.startswith(("-", "+")) or len(name.split()) != 1:
                    raise ValueError(f'expected NAME="OPTIONS" or one of {", ".join(SETTINGS)}')
                elif name in bases:
                    raise ValueError("an earlier base has that name")
                else:
                    bases[name] = shlex.split(value)
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: {line!r:.80}: {error}") from None
        if not bases:
            raise ValueError(f'{path} names no base; add a line such as one="-f train -k3"')
        return cls(path, settings, bases)
