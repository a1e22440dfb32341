"""``nltk-mbsp timbl``."""

import click

from nltk_mbsp.cli.passthrough_command import Unparsed
from nltk_mbsp.timbl.experiment import run
from nltk_mbsp.timbl.input_formats import bytes_of
from nltk_mbsp.timbl.options import parse_options


@click.command(cls=Unparsed, options_metavar="-f TRAIN [-t TEST] [OPTIONS]")
@click.pass_context
def command(context: click.Context) -> None:
    """Train and test with TiMBL's flags and files.

    \b
    -f FILE    train on FILE      -i FILE, -I FILE  read, write an instance base
    -t FILE    test on FILE; or leave_one_out [--sloppy]; or cross_validate
    -a NAME    0 IB1, 1 IGTree, 2 TRIBL (-q DEPTH), 3 IB2 (-b LINES), 4 TRIBL2
    -m METRIC  O, M, J, S, N, L, DC, C, D or I; by feature as in M:O1-4:N5,7:I6
    -w NAME    0 nw, 1 gr, 2 ig, 3 x2, 4 sv, FILE or FILE:NAME
    -k N       the number of nearest distances
    -d DECAY   Z, ID, IL, ED:a or ED:a:b
    -L N       M, J and S treat values seen under N times as O does
    -B N       bins for weighting numbers
    +x         exact matches vote alone
    -F FORMAT  Columns, C4.5, ARFF, Tabbed, Compact (-l N), Sparse or Binary (-N N)
    -T N       field N is the class
    -o FILE    the output file    -P DIR, -O DIR  folders of input, of output
    -W FILE    write the weights  -%              write the accuracy to a file
    +D         write class counts on all nodes    -H  write strings, not numbers
    +v LEVELS  add to the output: db votes, di distance, cf confidence, md depth,
               n neighbours (at most -M N), k their sums; add to the report:
               as averages, cs classes, cm confusions, o options; s scores only
    -G N       scale votes: 0 to sum 1, 1:f after adding f, 2 after a logarithm
    --Beam=N   show only the N highest votes
    --clones=N test on N threads; every core by default
    -p N       show progress every N lines
    --encoding NAME       the encoding of -f and -t (UTF-8); output is UTF-8
    --base-encoding NAME  the encoding of -i (UTF-8)
    --overwrite           replace an edited or foreign file that has a derived name
    -V, --version         show the version
    """
    run(parse_options(context.args), lambda line: click.echo(bytes_of(line)))
