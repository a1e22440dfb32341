"""``nltk-mbsp score``."""

import json
from pathlib import Path

import click

from nltk_mbsp.schemes import SCHEMES, encode, strict_spans
from nltk_mbsp.scoring.chunks import score_trees
from nltk_mbsp.scoring.conlleval import chunks_of, label_pairs, score_labels
from nltk_mbsp.text.column_files.reader import ColumnFile
from nltk_mbsp.utils.file_output import check_outputs


@click.command()
@click.argument("path", metavar="[FILE]", default="-")
@click.option("-l", "--latex", is_flag=True, help="Print the rows of a LaTeX table.")
@click.option("-r", "--raw", is_flag=True, help="Labels have no B- or I-: each token is a chunk.")
@click.option(
    "-d",
    "--delimiter",
    help="The column separator: a character or a regular expression.  [default: tabs or spaces]",
)
@click.option(
    "--columns",
    metavar="NAMES",
    help="What each column holds, such as word,gold,guess,_; _ skips a column.",
)
@click.option("-o", "--outside", default="O", show_default=True, help="The label for no chunk.")
@click.option("-e", "--encoding", help="The file's encoding.  [default: UTF-8]")
@click.option(
    "--strict",
    type=click.Choice(SCHEMES),
    help="Count only chunks that are well formed in this scheme.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--html", metavar="PAGE", help="Also write a page that shows every error.")
def command(
    path: str,
    latex: bool,
    raw: bool,
    delimiter: str | None,
    columns: str | None,
    outside: str,
    encoding: str | None,
    strict: str | None,
    as_json: bool,
    html: str | None,
) -> None:
    """Score guessed chunks, as conlleval does.

    FILE, or standard input, has a token on each line and a blank line after each sentence. The
    last two columns are the gold label and the guess.
    """
    if latex and as_json:
        raise click.UsageError("choose one of --latex and --json")
    check_outputs([html], [path])
    file = ColumnFile.read(
        path, encoding, columns=columns, delimiter=delimiter, keep_document_rows=True
    )
    guessed, gold = label_pairs(file, raw=raw, outside=outside)
    if strict:
        for index, side in zip(file.layout.find_scored_columns(), (gold, guessed)):
            labels = [label for sentence in side for label in sentence]
            file.check_labels(labels, index, lambda label: strict_spans([label], strict))
    report = score_labels(guessed, gold, strict=strict)
    if html:
        words = file.table.group_sentences(file.table.get_column(file.layout.find_display_column()))
        sides = ([_tokens(*pair, strict) for pair in zip(words, side)] for side in (guessed, gold))
        title = "Chunker errors" if path == "-" else Path(path).name
        score_trees(*sides, chunk_types=report.by_type).to_html(html, title=title)
    if as_json:
        click.echo(json.dumps(report.to_dict(), indent=2))
    else:
        click.echo(report.to_latex() if latex else report)


def _tokens(words: list[str], labels: list[str], strict: str | None) -> list[tuple[str, str, str]]:
    kept = encode(chunks_of(labels, strict), len(labels), "IOB2")
    return [(word, "", label) for word, label in zip(words, kept)]
