"""``nltk-mbsp serve``: timblserver's and mbtserver's protocols."""

import logging
import os
import signal
import sys
import time
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import click

from nltk_mbsp import __version__
from nltk_mbsp.timbl.serving import Server, open_service
from nltk_mbsp.timbl.serving.config import Config
from nltk_mbsp.timbl.serving.server import IDLE_TIMEOUT_SECONDS, LOOPBACK, MAX_CONNECTIONS, log
from nltk_mbsp.timbl.serving.server_process import READY
from nltk_mbsp.timbl.serving.service_factory import list_input_files
from nltk_mbsp.utils.file_output import check_outputs, replacing

_LONG_NAMES = {"-S": "--port", "-C": "--maxconn", "-c": "--config", "-V": "--version"}


class _Command(click.Command):
    """Click would find its short options inside TiMBL's, as the S in ``-vS``, so it has none."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [_spelled_out(argument) for argument in args])


def _spelled_out(argument: str) -> str:
    if (name := _LONG_NAMES.get(argument[:2])) is None:
        return "--help" if argument == "-h" else argument
    return f"{name}={argument[2:]}" if argument[2:] else name


def _read_config(ctx: click.Context, _: click.Parameter, path: str | None) -> Config | None:
    if path is None:
        return None
    config = Config.read(path)
    ctx.default_map = config.settings
    return config


@click.command(
    cls=_Command,
    context_settings={
        "ignore_unknown_options": True,
        "help_option_names": ["--help"],
        "show_default": True,
    },
)
@click.option("--port", default=6061, help="Also -S. 0 takes a free port.")
@click.option("--host", default=LOOPBACK, help="The address to listen on. There is no login.")
@click.option("--maxconn", default=MAX_CONNECTIONS, help="Also -C. The most clients at once.")
@click.option(
    "--timeout",
    default=IDLE_TIMEOUT_SECONDS,
    help="Drop a client that is idle for this many seconds; 0 never does.",
)
@click.option("--client-encoding", default="utf-8", help="The encoding of requests and replies.")
@click.version_option(__version__, "--version", prog_name="nltk-mbsp")
@click.option(
    "--config",
    metavar="FILE",
    is_eager=True,
    callback=_read_config,
    help="Also -c. A file of these settings, and of named bases.",
)
@click.option("--pidfile", type=Path, help="Keep the process id in this file while serving.")
@click.option("--logfile", type=Path, help="Add a line to this file for each connection.")
@click.option("--protocol", type=click.Choice(["tcp"]), expose_value=False, hidden=True)
@click.option("--daemonize", type=click.Choice(["no"]), expose_value=False, hidden=True)
@click.option("--until-eof", is_flag=True, help="Also stop when standard input ends.")
@click.argument("base", nargs=-1, type=click.UNPROCESSED)
def command(
    base: tuple[str, ...], config: Config | None, pidfile: Path | None, **settings: Any
) -> None:
    """Serve a tagger or a classifier over TCP, until a signal comes. BASE is one of:

    \b
    (nothing)                  the bundled tagger and chunker: cat/NN/I-NP <utt>
    --model FILE ...           saved stages
    -s SETTINGS [MBT FLAGS]    a tagger made by mbtg
    -f TRAIN [TIMBL FLAGS]     a TiMBL training file; -i reads an instance base
    """
    if config and base:
        raise click.UsageError(f"--config names the bases; move {' '.join(base):.80} into it")
    if pidfile or settings["logfile"]:
        inputs = chain(*map(list_input_files, config.bases.values() if config else [base]))
        check_outputs([pidfile, settings["logfile"]], [*inputs, config.path if config else None])
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        if settings["logfile"]:
            _log_to(settings["logfile"])
        service = open_service(config.bases if config else base)
        server = Server(
            service,
            settings["port"],
            settings["host"],
            max_connections=settings["maxconn"],
            timeout=settings["timeout"] or None,
            client_encoding=settings["client_encoding"],
        )
        stack.enter_context(server)
        if pidfile:
            with replacing(pidfile) as file:
                file.write(b"%d\n" % os.getpid())
            stack.callback(pidfile.unlink, missing_ok=True)
        click.echo(READY.format(host=server.host, port=server.port))
        _wait(settings["until_eof"])


def _log_to(path: Path) -> None:
    handler = logging.FileHandler(path, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)


def _wait(until_eof: bool) -> None:
    while not until_eof:
        time.sleep(1)
    while sys.stdin.buffer.read(4096):
        pass
