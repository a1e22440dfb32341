"""Commands that read their own flags."""

import click

from nltk_mbsp import __version__


class Unparsed(click.Command):
    """TiMBL's flags, such as ``+vdb`` and ``-mM:N1``, are not click's kind."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or {"-h", "--help"} & set(args):
            return super().parse_args(ctx, ["--help"])
        if {"-V", "--version"} & set(args):
            click.echo(f"nltk-mbsp, version {__version__}")
            ctx.exit()
        ctx.args = args
        return args
