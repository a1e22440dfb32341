"""The forms of ``parse`` that only the MBSP manual has."""

import click

version = click.version_option(None, "-v", "--version", package_name="nltk_mbsp")


class ParseCommand(click.Command):
    """``parse xml ...`` is ``parse --format xml ...``. A file of that name is ``./xml``."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--format", *args] if args[:1] == ["xml"] else args)
