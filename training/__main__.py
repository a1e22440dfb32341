"""Rebuild a bundled model: every stage that it has, or the named ones."""

import importlib

import click

from nltk_mbsp.stages.base import MODELS

# In order, since later stages train on the output of earlier ones.
STAGES = {
    "english": [
        *("clusters", "wordnet", "tagger", "chunker"),
        *("lemmatizer", "relations", "attacher", "entities"),
    ],
    "biomedical": ["tagger", "chunker", "relations"],
}


@click.command(help=__doc__)
@click.argument("model", type=click.Choice(list(STAGES)), default="english")
@click.argument("stages", nargs=-1, type=click.Choice(STAGES["english"]))
def main(model: str, stages: tuple[str, ...]) -> None:
    (MODELS / model).mkdir(parents=True, exist_ok=True)
    for name in stages or STAGES[model]:
        saved = importlib.import_module(f"training.recipes.{name}").build(model).saved()
        path = MODELS / model / f"{name}.npz"
        saved.write(path)
        click.echo(f"{model} {name}: {path.stat().st_size / 1e6:.1f} MB", err=True)


main()
