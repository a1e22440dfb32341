"""From the arguments of ``nltk-mbsp serve`` to a service."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Literal

from nltk_mbsp.stages.base import DEFAULT_MODEL
from nltk_mbsp.timbl.file_paths import list_inputs
from nltk_mbsp.timbl.mbt.flags import read_flags
from nltk_mbsp.timbl.mbt.output_formatter import TAGGER_FLAGS, TAGGER_LONG_FLAGS, read_settings
from nltk_mbsp.timbl.options import parse_options
from nltk_mbsp.timbl.serving.mbt_protocol import LineTagger, TaggerService
from nltk_mbsp.timbl.serving.protocol import DEFAULT_BASE, Service
from nltk_mbsp.timbl.serving.stage_services import open_models
from nltk_mbsp.timbl.serving.timbl_protocol import (
    ClassifierService,
    LineClassifier,
    TimblClassifier,
)
from nltk_mbsp.utils.text_input import StrPath

Arguments = Sequence[StrPath]


def open_service(arguments: Arguments | Mapping[str, Arguments] = ()) -> Service:
    """Load what the arguments name: ``["-f", "train"]``, ``["-s", "corpus.settings"]``,
    ``["--model", "tagger.npz"]``, or with none the bundled tagger and chunker.

    A dict gives each base a name.
    """
    named = arguments if isinstance(arguments, Mapping) else {DEFAULT_BASE: arguments}
    bases = {name: _open_base(given) for name, given in named.items()}
    taggers = {name: base for name, base in bases.items() if isinstance(base, LineTagger)}
    others = {name: base for name, base in bases.items() if isinstance(base, LineClassifier)}
    if taggers and others:
        raise ValueError(
            f"{next(iter(taggers))!r} is a tagger and {next(iter(others))!r} a classifier, whose "
            "protocols differ; start a server for each"
        )
    return TaggerService(taggers) if taggers else ClassifierService(others)


def list_input_files(arguments: Sequence[str]) -> Sequence[StrPath | None]:
    """Return the files from which a base with these arguments is loaded."""
    match _classify_arguments(arguments):
        case "timbl":
            return list_inputs(parse_options(arguments))
        case "mbt":
            flags = read_flags(arguments, TAGGER_FLAGS, long=TAGGER_LONG_FLAGS)
            return [flags.get("s"), *read_settings(flags).files()]
    return _model_names(list(arguments))


def _open_base(given: Arguments) -> LineTagger | LineClassifier:
    if isinstance(given, str):
        raise TypeError(f"arguments must be a list: use {given.split()!r:.80}")
    arguments = [os.fspath(argument) for argument in given]
    match _classify_arguments(arguments):
        case "timbl":
            return TimblClassifier.open(arguments)
        case "mbt":
            return LineTagger.of_mbt(arguments)
    return open_models(_model_names(arguments) or [DEFAULT_MODEL])


def _classify_arguments(arguments: Sequence[str]) -> Literal["models", "timbl", "mbt"]:
    if not arguments or any(re.match("--model(=|$)", argument) for argument in arguments):
        return "models"
    flags = {argument[:2] for argument in arguments}
    if flags & {"-f", "-i"}:
        return "timbl"
    if flags & {"-s", "-l"}:
        return "mbt"
    raise ValueError(
        f"{' '.join(arguments):.80} names nothing to serve; add -f TRAIN, -i BASE, -s SETTINGS "
        "or --model FILE"
    )


def _model_names(arguments: list[str]) -> list[str]:
    words = [w for a in arguments for w in (a.split("=", 1) if a[:8] == "--model=" else [a])]
    if words[::2] != ["--model"] * len(words[1::2]):
        raise ValueError(f"--model takes a name, and no other options: {' '.join(arguments):.80}")
    return words[1::2]
