from pathlib import Path
from typing import Any

import click

from nltk_mbsp.cli import mbsp_command, options
from nltk_mbsp.corpus.file_parsing import parse_files
from nltk_mbsp.text.formats import FORMATS


@click.command(cls=mbsp_command.ParseCommand)
@mbsp_command.version
@click.argument("files", nargs=-1, metavar="[FILE|DIRECTORY]...")
@click.option("-f", "--file", "more_files", multiple=True, help="The same as FILE.")
@options.strings
@options.encoding
@click.option("-O", "--tokenize", is_flag=True, help="Split words and sentences.")
@click.option("-T", "--tags", is_flag=True, help="Find parts of speech.")
@click.option("-C", "--chunks", is_flag=True, help="Find chunks and PNPs.")
@click.option("-R", "--relations", is_flag=True, help="Find subjects, objects and other roles.")
@click.option("-A", "--anchors", is_flag=True, help="Attach PNPs.")
@click.option("-L", "--lemmata", is_flag=True, help="Find lemmas.")
@click.option("--format", type=click.Choice(list(FORMATS)), default="slash", show_default=True)
@click.option("--strip-markup", is_flag=True, help="Skip HTML and XML tags.")
@options.models
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="A directory for one output per input. Outputs that are up to date are not rewritten.",
)
@click.option(
    "--overwrite",
    is_flag=True,
    help="With -o, also replace files that were edited or not written from the same input.",
)
@options.field
@click.option(
    "--into", default="parse", show_default=True, help="The JSON field or CSV column for the parse."
)
@options.threads
@click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
def command(
    files: tuple[str, ...],
    more_files: tuple[str, ...],
    strings: tuple[str, ...],
    strip_markup: bool,
    models: tuple[str, ...],
    threads: int | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Parse text, by default from standard input.

    All steps run, unless some of -OTCRAL are given. Without -O, each line must then be one
    sentence, with spaces between its tokens.
    """
    steps = [
        settings.pop(name)
        for name in ("tokenize", "tags", "chunks", "relations", "anchors", "lemmata")
    ]
    tokenize, tags, chunks, relations, anchors, lemmata = steps if any(steps) else [True] * 6
    if strip_markup and not tokenize:
        raise click.UsageError("--strip-markup needs the tokenizer; add -O")
    if settings["overwrite"] and output is None:
        raise click.UsageError("--overwrite needs an output directory; add -o DIRECTORY")
    chunks = chunks or relations or anchors
    parser = options.parser_of(
        models,
        threads,
        tokenizer=tokenize and options.tokenizer_of(models, strip_markup),
        tagger=tags or chunks or lemmata,
        chunker=chunks,
        lemmatizer=lemmata,
        relations=relations,
        attacher=anchors,
    )
    asked = dict(zip(("tagger", "chunker", "relations", "attacher", "lemmatizer"), steps[1:]))
    if missing := [name for name, on in asked.items() if on and name not in parser.stages]:
        raise ValueError(f"the model has no {missing[0]}.npz; add one, or leave out that step")
    sources = options.sources_of(files + more_files, strings, output)
    parse_files(sources, output, parser=parser, **settings)
