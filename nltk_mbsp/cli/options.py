"""Options that several commands share."""

from pathlib import Path
from typing import Any

import click

from nltk_mbsp.cli import windows
from nltk_mbsp.corpus.input_sources import STANDARD_INPUT, Source, find_sources
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.pipeline.registry import STAGES, find_stage_model, get_stage_class
from nltk_mbsp.stages.base import DEFAULT_MODEL
from nltk_mbsp.tokenize import Tokenizer
from nltk_mbsp.utils.text_input import StrPath

encoding = click.option(
    "-e", "--encoding", help="The input's encoding, such as cp1252. [default: UTF-8]"
)
threads = click.option(
    "--threads", type=click.IntRange(1), help="How many cores to use. [default: all]"
)
strings = click.option("-s", "--string", "strings", multiple=True, help="Text, in place of a file.")
field = click.option(
    "--field", help="The JSON field or the CSV column with the text. [default for JSON: text]"
)
models = click.option(
    "--model",
    "models",
    multiple=True,
    help="A bundled model, a directory of stages, or a saved stage. Repeat it for more stages.",
)


def sources_of(
    files: tuple[str, ...], texts: tuple[str, ...], outside: Path | None = None
) -> list[Source]:
    """The texts and files that a command was given, or else standard input."""
    given = [Source(f"-s {n}", Path(f"string{n}"), text) for n, text in enumerate(texts, 1)]
    paths = windows.expand_wildcards(files) or ([] if texts else [STANDARD_INPUT])
    return given + find_sources(paths, outside)


def parser_of(names: tuple[str, ...], threads: int | None, **stages: Any) -> ShallowParser:
    """A saved stage among ``names`` takes the place of the model's own, unless it is left out."""
    model, files = _sorted(names)
    for stage, path in files.items():
        if stages.get(stage, True):
            stages[stage] = get_stage_class(stage).load(path)
    return ShallowParser(model, threads, **stages)


def tokenizer_of(names: tuple[str, ...], strip_markup: bool) -> Tokenizer:
    return Tokenizer(strip_markup=strip_markup, biomedical="biomedical" in names)


def stage_source(names: tuple[str, ...], stage: str) -> StrPath:
    """The bundled model or the file that ``names`` give for one stage."""
    model, files = _sorted(names)
    if files and stage not in files and stage not in ("relations", "attacher"):
        raise ValueError(f"{', '.join(names)} holds a {' and a '.join(files)}, not a {stage}")
    if (source := files.get(stage) or find_stage_model(model, stage)) is None:
        raise ValueError(f"{model} has no {stage}.npz")
    return source


def _sorted(names: tuple[str, ...]) -> tuple[str, dict[str, Path]]:
    name_by_stage: dict[str, str] = {}  # the key "model" is for a bundled model or a directory
    for name in names:
        stage = "model"
        if Path(name).is_file() and (stage := _read_stage_name(name)) not in STAGES:
            raise ValueError(f"{name} holds a {stage:.40} model, which is no stage of the parser")
        if name_by_stage.setdefault(stage, name) != name:
            raise ValueError(
                f"--model names more than one {stage}: {name_by_stage[stage]!r} and {name!r}; give "
                "at most one bundled model or directory, and one existing file for each stage"
            )
    model = name_by_stage.pop("model", DEFAULT_MODEL)
    return model, {stage: Path(name) for stage, name in name_by_stage.items()}


def _read_stage_name(path: str) -> str:
    return str(Saved.read(path).header.get("stage"))
