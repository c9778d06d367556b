"""The entry point: gathers the commands, and turns errors into one message and an exit status."""

import importlib
import io
import os
import pkgutil
import sys
from typing import Annotated

import typer

from certnano import __version__, cli
from certnano.cli.output import say
from certnano.errors import CertnanoError

app = typer.Typer(
    help="Follow the certainty of scientific claims along citations, as signed nanopublications.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
for _module in pkgutil.iter_modules(cli.__path__):
    if _module.name != "main" and (
        _commands := getattr(importlib.import_module(f"{cli.__name__}.{_module.name}"), "app", None)
    ):
        app.add_typer(_commands)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"certnano {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(arguments, prog_name="certnano")
    except CertnanoError as error:
        say(f"error {error.code}: {error}")
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        sys.exit(1)
