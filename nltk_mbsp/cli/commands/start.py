"""``nltk-mbsp start``."""

import click

from nltk_mbsp.mbsp import CHUNK, MBT, Server, config

port_option = click.option(
    "--port", type=click.IntRange(1, 65535), default=config.ports[0], show_default=True
)


@click.command()
@port_option
@click.option("--timeout", type=click.FloatRange(0), default=60, help="Seconds to wait for it.")
def command(port: int, timeout: float) -> None:
    """Start MBSP's chunk server in the background.

    It serves the bundled tagger and chunker on loopback, for MBT clients, until `stop`.
    `parse` does not need it.
    """
    server = Server(CHUNK, port=port, process=MBT)
    if server.pid:
        click.echo(f"A server already runs on port {port}.", err=True)
    server.start(timeout)
