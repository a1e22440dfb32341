from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from nltk_mbsp import learn
from nltk_mbsp.cli import corpus_arguments, options
from nltk_mbsp.pipeline.registry import STAGES, get_stage_class, list_model_files
from nltk_mbsp.stages.base import LearnedStage
from nltk_mbsp.utils.file_output import check_outputs


@click.command(help=f"Train one stage, and save it.\n\n{corpus_arguments.HELP}")
@click.argument("stage", type=click.Choice(list(STAGES)))
@click.argument("corpus")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--learner", type=click.Choice([name for name in learn.__all__ if name != "Learner"]))
@click.option(
    "--feature", "features", multiple=True, help="A template such as 'word[-1]'; repeat it."
)
@corpus_arguments.columns_option
@click.option(
    "--tagger",
    metavar="MODEL",
    help="The model or saved tagger that tags a file of words and labels. [default: english]",
)
@options.encoding
@options.threads
def command(
    stage: str,
    corpus: str,
    output: Path,
    learner: str | None,
    features: tuple[str, ...],
    columns: str | None,
    tagger: str | None,
    encoding: str | None,
    threads: int | None,
) -> None:
    needs_tags = stage in ("chunker", "entities")
    if tagger and not needs_tags:
        raise click.UsageError(f"--tagger is for the chunker and entities stages, not {stage}")
    models = (tagger,) if tagger else ()
    check_outputs([output], [corpus, *list_model_files(models, ["tagger"] if needs_tags else [])])
    if tagger:
        options.stage_source(models, "tagger")  # raises if the model has no tagger
    load_tagger = partial(corpus_arguments.load_tagger, models, threads)
    examples = corpus_arguments.examples(
        stage, corpus, "train", encoding, columns=columns, load_tagger=load_tagger
    )
    output.parent.mkdir(parents=True, exist_ok=True)
    settings: dict[str, Any] = {"features": features or None, "threads": threads}
    settings["learner"] = learner and getattr(learn, learner)()
    train_stage: Callable[..., LearnedStage[Any]] = get_stage_class(stage)
    train_stage(examples, **settings).save(output)
    click.echo(f"Trained on {len(examples):,} examples; saved {output}", err=True)
