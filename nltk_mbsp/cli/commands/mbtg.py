"""``nltk-mbsp mbtg``."""

import click

from nltk_mbsp.cli.passthrough_command import Unparsed
from nltk_mbsp.timbl.input_formats import bytes_of
from nltk_mbsp.timbl.mbt.mbtg_command import generate


@click.command(cls=Unparsed, options_metavar="-T CORPUS [OPTIONS]")
@click.pass_context
def command(context: click.Context) -> None:
    """Train a tagger with Mbtg's flags, and write its files.

    \b
    -T FILE     a corpus of "word tag" lines; -E FILE if it has extra columns
    --tabbed    only tabs part the columns
    -e MARKER   the line that ends a sentence (<utt>); EL is an empty line
    -p PATTERN  the features of known words (ddfa)
    -P PATTERN  the features of unknown words (dFapsss)
    -O OPTIONS  TiMBL's options: "FOR BOTH K: FOR KNOWN U: FOR UNKNOWN"
    -% N        an ambitag has the tags that make up N% of a word (5)
    -M N        w and W see the N most frequent words (100); 0 is all
    -n N        words seen at most N times stand for unknown words (5); 0 is all
    -s FILE     the settings file; the other files go beside it
    -l FILE, -L FILE  the ambitag lexicon, the frequent words
    -k FILE, -u FILE  the bases for known and for unknown words
    -X          keep the instances, in the files of -K and -U
    --encoding NAME  the encoding of the corpus (UTF-8); output is UTF-8
    --overwrite      replace an edited or foreign file that has a derived name
    -V, --version    show the version
    """
    generate(context.args, lambda line: click.echo(bytes_of(line)))
