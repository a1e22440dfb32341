"""Run the named suites, or all of them, and print a Markdown table for each."""

import importlib
import os
import pkgutil

import click
import nltk

from benchmarks import suites
from benchmarks.harness import SHARED, Row

NAMES = sorted(module.name for module in pkgutil.iter_modules(suites.__path__))


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    if "NLTK_DATA" not in os.environ:
        nltk.data.path.append(str(SHARED / "nltk_data"))
    os.environ["OMP_NUM_THREADS"] = "1"  # for the peers that run as programs
    for name in names or NAMES:
        click.echo(f"\n## {name}\n\n{Row.HEADER}")
        for row in importlib.import_module(f"{suites.__name__}.{name}").run():
            click.echo(row)


main()
