import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from nltk_mbsp import eval
from nltk_mbsp.chunk import CONVENTIONS
from nltk_mbsp.cli import corpus_arguments, options
from nltk_mbsp.pipeline.registry import STAGES, get_stage_class, list_model_files
from nltk_mbsp.scoring.quadruples import score_quadruples
from nltk_mbsp.scoring.report import Report
from nltk_mbsp.text import Columns, Sentence, columns_of
from nltk_mbsp.utils.file_output import check_outputs


@click.command(
    help="Score one stage. Chunkers and the lemmatizer get the gold tags; the relation finder and "
    f"the attacher get only the words.\n\n{corpus_arguments.HELP}"
)
@click.argument("stage", type=click.Choice(list(STAGES)))
@click.argument("corpus")
@options.models
@click.option(
    "--convention",
    type=click.Choice(CONVENTIONS),
    help="How the chunker draws NPs. [default for a bundled model on treebank_chunk: treebank]",
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a page of a chunker's errors.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@corpus_arguments.columns_option
@options.encoding
@options.threads
def command(
    stage: str,
    corpus: str,
    models: tuple[str, ...],
    convention: str | None,
    html: Path | None,
    as_json: bool,
    columns: str | None,
    encoding: str | None,
    threads: int | None,
) -> None:
    if (html and stage not in ("chunker", "entities")) or (convention and stage != "chunker"):
        raise click.UsageError(f"--html and --convention are for chunkers, not the {stage} stage")
    check_outputs([html], [corpus, *list_model_files(models)])
    source = options.stage_source(models, stage)
    settings: dict[str, Any] = {"model": source, "threads": threads}
    if stage == "chunker":
        by_corpus = corpus.startswith("treebank_chunk") and not isinstance(source, Path)
        settings["convention"] = convention or ("treebank" if by_corpus else None)
    create_stage: Callable[..., Any] = get_stage_class(stage)
    trained = create_stage(**settings)
    load_tagger = partial(corpus_arguments.load_tagger, models, threads, trained)
    gold = corpus_arguments.examples(
        stage, corpus, "test", encoding, columns=columns, load_tagger=load_tagger
    )
    report: Report
    if isinstance(gold[0], Sentence):
        right = columns_of(gold)
        unused = ("lemmatizer", "entities", "attacher" if stage == "relations" else "relations")
        parser = options.parser_of(models, threads, **dict.fromkeys(unused, False))
        guessed = parser.parse_columns(Columns(right.words, right.ends))
        score = eval.score_relations if stage == "relations" else eval.score_anchors
        report = score(guessed, right)
    elif stage in ("chunker", "entities"):
        report = eval.score_chunker(trained, gold)
        if html:
            report.to_html(html, title=f"Errors on {Path(corpus).name}", parser=trained)
    elif stage == "attacher":
        report = score_quadruples(trained, gold)
    else:
        report = (eval.score_tagger if stage == "tagger" else eval.score_lemmatizer)(trained, gold)
    click.echo(json.dumps(report.to_dict()) if as_json else report)
