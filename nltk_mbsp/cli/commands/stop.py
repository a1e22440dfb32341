"""``nltk-mbsp stop``."""

import click

from nltk_mbsp.cli.commands.start import port_option
from nltk_mbsp.mbsp import CHUNK, MBT, Server
from nltk_mbsp.mbsp.server import force_quit


@click.command()
@port_option
@click.option("--all", "every", is_flag=True, help="Stop those that MBSP.Server started, too.")
def command(port: int, every: bool) -> None:
    """Stop the server that `start` started."""
    server = Server(CHUNK, port=port, process=MBT)
    if every:
        force_quit()
    elif server.pid:
        server.stop()
    else:
        click.echo(f"No server was started on port {port}.", err=True)
