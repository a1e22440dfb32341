"""TiMBL's options, as typed on its command line, in MBT's settings or to a server's ``set``."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nltk_mbsp._native.learn.classic.exact_search import MAX_FEATURE_COUNT
from nltk_mbsp.learn.classic.learners import IB1, IB2, TRIBL, TRIBL2, Classic, IGTree
from nltk_mbsp.learn.classic.settings import MOST, WEIGHTINGS
from nltk_mbsp.timbl.input_formats import FORMATS
from nltk_mbsp.utils.text_input import StrPath

_ALGORITHMS: dict[str, type[Classic]] = {"0": IB1, "1": IGTree, "2": TRIBL, "3": IB2, "4": TRIBL2}
_ALGORITHMS |= {kind.NAME.upper(): kind for kind in _ALGORITHMS.values()} | {"IG": IGTree}
_SCALINGS = {"0": 0, "probability": 0, "1": 1, "addfactor": 1, "2": 2, "logprobability": 2}
_LEVELS = {"s", "o", "f", "as", "cm", "cs", "cf", "di", "db", "md", "k", "n"}
_IMPLIED = {"cm": "as", "cs": "as", "k": "db"}

# Each flag's field in Options or in the learner.
_PATHS = {"-f": "train", "-t": "test", "-i": "base_in", "-I": "base_out", "-W": "weights_out"}
_PATHS |= {"-o": "output", "-O": "output_folder", "-P": "input_folder"}
_ENCODINGS = {"--encoding": "encoding", "--base-encoding": "base_encoding"}
_NUMBERS = {"-l": "width", "-N": "n_features", "-T": "target", "-p": "progress"}
_NUMBERS |= {"--Beam": "beam", "--clones": "threads", "-M": "most_listed"}
_LEARNER_NUMBERS = {
    "-k": "k",
    "-L": "min_frequency",
    "-B": "bins",
    "-b": "bootstrap",
    "-q": "depth",
}
_VALUED = {*_PATHS, *_NUMBERS, *_LEARNER_NUMBERS, "-a", "-m", "-w", "-d", "-F", "+v", "-v"}
_VALUED |= _ENCODINGS.keys()
_SWITCHES = {"+x", "-x", "+D", "-D", "+H", "-H", "+%", "-%", "--sloppy", "--overwrite"}

# The flags that a trained base can take.
VOTING_FLAGS = ("-k", "-d", "-L", "-G", "+x", "-x", "+v", "-v", "--Beam", "-M")


@dataclass(frozen=True)
class Options:
    algorithm: type[Classic] = IB1
    settings: Mapping[str, Any] = field(default_factory=dict)  # the learner's arguments
    typed: Mapping[str, str] = field(default_factory=dict)  # each flag's last value
    weight_file: tuple[str, str] | None = None  # the path and the section
    verbosity: frozenset[str] = frozenset()
    scaling: int | None = None  # -G's number
    addition: float = 1.0
    beam: int | None = None
    most_listed: int = 500
    format: str | None = None
    width: int | None = None
    n_features: int | None = None
    target: int | None = None
    distributions: bool = False
    hashed: bool = True
    percentages: bool = False
    sloppy: bool = False
    overwrite: bool = False
    encoding: str | None = None
    base_encoding: str | None = None
    threads: int | None = None
    progress: int | None = None
    train: str | None = None
    test: str | None = None
    base_in: str | None = None
    base_out: str | None = None
    weights_out: str | None = None
    output: str | None = None
    output_folder: str | None = None
    input_folder: str | None = None

    @property
    def learner(self) -> Classic:
        """Without the weights of ``weight_file``, which ``weights.weighted`` reads."""
        for flag, kind in ("-b", IB2), ("-q", TRIBL):
            if flag in self.typed and self.algorithm is not kind:
                raise ValueError(f"{flag} is for {kind.NAME} only; add -a {kind.NAME} or drop it")
        return self.algorithm(**self.settings)

    @property
    def listing(self) -> bool:
        return bool(self.verbosity & {"n", "k"})

    def check_width(self, path: StrPath, n_features: int) -> None:
        """As in TiMBL, ``-N`` is also the most features that a file may have."""
        if n_features > (self.n_features or n_features):
            raise ValueError(f"{path} has {n_features} features, more than -N {self.n_features}")


def parse_options(
    given: str | Sequence[str], start: Options | None = None, only: Sequence[str] | None = None
) -> Options:
    """Change ``start``, or the defaults. Flags outside ``only`` are refused."""
    options = start or Options()
    for flag, value in _flags(given.split() if isinstance(given, str) else list(given)):
        if only is not None and flag not in only:
            raise ValueError(f"{flag} cannot be set here; the choices are {' '.join(only)}")
        changes, settings = _meaning(flag, value, options)
        changes |= {"settings": {**options.settings, **settings}}
        options = replace(options, typed={**options.typed, flag: value}, **changes)
    learner = options.learner
    if "cf" in options.verbosity and options.scaling is None:
        raise ValueError("+vcf needs votes that sum to 1; add -G0")
    if options.listing and learner.PRUNED:
        raise ValueError("IGTree has no neighbours to list; drop +vn and +vk")
    return options


def _flags(words: list[str]) -> Iterator[tuple[str, str]]:
    words = words[::-1]
    while words:
        word = words.pop()
        flag, value = word.partition("=")[::2] if word[:2] == "--" else (word[:2], word[2:])
        if word[:1] not in ("-", "+") or len(word) < 2:
            raise ValueError(f"expected an option, got {word!r:.60}")
        if flag == "-G":
            if not value and words and words[-1][:1] not in "-+":
                value = words.pop()
        elif flag in _VALUED:
            if not value and not words:
                raise ValueError(f"{flag} needs a value")
            value = value or words.pop()
        elif flag not in _SWITCHES or value:
            name = word if flag in _SWITCHES else flag
            hint = "--encoding names an encoding" if flag == "-e" else "see 'nltk-mbsp timbl -h'"
            raise ValueError(f"the option {name:.60} is not supported; {hint}")
        yield flag, value


def _meaning(flag: str, value: str, options: Options) -> tuple[dict[str, Any], dict[str, Any]]:
    """The changes to the options, and those to the learner."""
    on = flag[0] == "+"
    if flag in _PATHS:
        return {_PATHS[flag]: value}, {}
    if flag in _ENCODINGS:
        return {_ENCODINGS[flag]: value}, {}
    if flag in _NUMBERS:
        return {_NUMBERS[flag]: _integer(flag, value)}, {}
    if flag in _LEARNER_NUMBERS:
        return {}, {_LEARNER_NUMBERS[flag]: _integer(flag, value)}
    match flag.lstrip("+-"):
        case "a":
            return {"algorithm": _choice(flag, value, _ALGORITHMS)}, {}
        case "F":
            return {"format": _choice(flag, value, {name: name for name in FORMATS})}, {}
        case "m":
            return {}, _metrics(value)
        case "w":
            return _weighting(value)
        case "d":
            decay, *numbers = value.upper().split(":", 2)
            if fused := re.fullmatch(r"ED([\d.]+)", decay):
                decay, numbers = "ED", [fused[1], *numbers]
            if len(numbers) > 2 * (decay == "ED"):
                raise ValueError(f"-d takes Z, ID, IL, ED:a or ED:a:b, got {value!r:.60}")
            alpha, beta, *_ = (_number(flag, number) for number in [*numbers, "1", "1"])
            return {}, {"decay": decay, "alpha": alpha, "beta": beta}
        case "G":
            name, _, addition = (value or "0").partition(":")
            scaling = _choice(flag, name, _SCALINGS)
            return {"scaling": scaling, "addition": _number(flag, addition or "1")}, {}
        case "v":
            levels = parse_verbosity(value)
            if unknown := levels - _LEVELS:
                raise ValueError(f"the option {flag}{min(unknown):.60} is not supported")
            if on:
                levels |= {_IMPLIED[level] for level in levels & _IMPLIED.keys()}
            return {
                "verbosity": options.verbosity | levels if on else options.verbosity - levels
            }, {}
        case "x":
            return {}, {"exact_match": on}
        case "D":
            return {"distributions": on}, {}
        case "H":
            return {"hashed": on}, {}
        case "%":
            return {"percentages": True}, {}
    return {flag.removeprefix("--"): True}, {}


def parse_verbosity(value: str) -> set[str]:
    """Return the levels in a value such as ``db+di`` or ``+DB+di``."""
    return set(value.lower().split("+")) - {""}


def _metrics(value: str) -> dict[str, Any]:
    metric, *parts = value.upper().split(":")
    metrics: dict[int, str] = {}
    for part in parts:
        found = re.fullmatch(r"([A-Z]+)(\d{1,9}(?:-\d{1,9})?(?:,\d{1,9}(?:-\d{1,9})?)*)", part)
        if not found:
            raise ValueError(f"cannot read {part!r:.60} in -m; write it like -mM:O1-4:N5,7:I6")
        for span in found[2].split(","):
            first, last = int(span.split("-")[0]), int(span.split("-")[-1])
            if not 1 <= first <= last <= MAX_FEATURE_COUNT:
                raise ValueError(f"{span} in -m is not a range within 1-{MAX_FEATURE_COUNT}")
            metrics |= dict.fromkeys(range(first - 1, last), found[1])
    return {"metric": metric, "metrics": metrics}


def _weighting(value: str) -> tuple[dict[str, Any], dict[str, Any]]:
    names = {key: name for i, name in enumerate(WEIGHTINGS) for key in (str(i), name)}
    path, _, section = value.rpartition(":")
    if section.lower() in ("5", "sd"):
        raise ValueError(f"the weighting {section} is not supported; use {', '.join(WEIGHTINGS)}")
    name = names.get(section.lower())
    if name and not path:
        return {"weight_file": None}, {"weighting": name}
    return {"weight_file": (path, name) if name else (value, "gr")}, {}


def _choice(flag: str, value: str, choices: Mapping[str, Any]) -> Any:
    for name, choice in choices.items():
        if name.lower() == value.lower():
            return choice
    raise ValueError(f"{flag} takes one of {', '.join(choices)}; got {value!r:.60}")


def _integer(flag: str, value: str) -> int:
    if not (re.fullmatch("[0-9]{1,10}", value) and 1 <= int(value) <= MOST):
        raise ValueError(f"{flag} takes a whole number from 1 to {MOST}, got {value!r:.60}")
    return int(value)


def _number(flag: str, value: str) -> float:
    if not re.fullmatch(r"([0-9]{1,30}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?", value):
        raise ValueError(f"{flag} takes numbers of 0 or more, got {value!r:.60}")
    return float(value)
