"""``nltk-mbsp mbt``."""

import click

from nltk_mbsp.cli.passthrough_command import Unparsed
from nltk_mbsp.timbl.mbt.mbt_command import run


@click.command(cls=Unparsed, options_metavar="-s SETTINGS [OPTIONS]")
@click.pass_context
def command(context: click.Context) -> None:
    """Tag text with Mbt's flags and files.

    \b
    -s FILE     the settings file that mbtg wrote
    -t FILE     plain text; standard input by default
    -T FILE     "word tag" lines, to be scored; -E FILE with extra columns
    --tabbed    only tabs part the columns
    -e MARKER   the end of a sentence; EL is an empty line, NL every line end
    -o FILE     the output; standard output by default
    -B N        the width of the beam (1)
    -v LEVELS   add db votes, di distance, cf confidence; joined by +
    --clones=N  tag on N threads; every core by default
    -l, -L, -k, -u, -p, -P, -O  replace that line of the settings file
    --encoding NAME       the encoding of the input (UTF-8); output is UTF-8
    --base-encoding NAME  the encoding of the lexicons and bases (UTF-8)
    -V, --version         show the version
    """
    run(context.args, lambda text: click.echo(text, err=True))
