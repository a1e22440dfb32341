"""The ``nltk-mbsp`` command line."""

import gc
import importlib
import io
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from nltk_mbsp import __version__
from nltk_mbsp.cli import commands, windows
from nltk_mbsp.utils.terminal import escape_control_characters, wrap_terminal


class _Commands(click.Group):
    """Imports only the command that runs, and reports bad input without a traceback."""

    def main(self, args: Sequence[str] | None = None, *rest: Any, **kwargs: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # With explicit arguments, click does not expand wildcards in them on Windows.
        if args is None:
            args = windows.expand_home_directories(sys.argv[1:])
        stdout = sys.stdout
        if isinstance(stdout, io.TextIOWrapper) and stdout.isatty():
            terminal = wrap_terminal(stdout.buffer)
            stdout = io.TextIOWrapper(terminal, "utf-8", "backslashreplace", write_through=True)
        with redirect_stdout(stdout):
            return super().main(args, *rest, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # Modules hold no garbage, so the collector need not search them, now or at the exit.
        gc.disable()
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        gc.freeze()
        gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on this one
        except KeyboardInterrupt:
            ctx.exit(130)
        except MemoryError:
            raise click.ClickException("out of memory; use less data, or fewer threads") from None
        except (ValueError, OSError) as error:
            raise click.ClickException(_escape_message(error)) from error


def _show_warning(message: Warning | str, *place: object, **more: object) -> None:
    click.echo(f"Warning: {_escape_message(message)}", err=True)


def _escape_message(message: object) -> str:
    return escape_control_characters(str(message).encode(errors="backslashreplace")).decode()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "-v", "--version", prog_name="nltk-mbsp")
def main() -> None:
    """A memory-based shallow parser."""
