"""The entry point: gathers the commands, and turns errors into one message and an exit status."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from certnano import __version__
from certnano.cli import (
    classify,
    evaluate,
    export,
    fetch,
    mine,
    publish,
    query,
    read,
    report,
    rigour,
    serve,
    setup,
    show,
    survey,
    trace,
    train,
    validate,
)
from certnano.cli.output import say
from certnano.errors import CertnanoError

# These add their verbs to the `evaluate` and `rigour` groups as they are imported.
for _verbs in ("evaluate_assertions", "evaluate_drift", "evaluate_grounding", "evaluate_rigour", "rigour_discovery"):
    import_module(f"certnano.cli.{_verbs}")

app = typer.Typer(
    help="Follow the certainty of scientific claims along citations, as signed nanopublications.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
for _module in (
    *(mine, fetch, read, classify, trace, report, export, query, validate, show, serve),
    *(setup, publish, rigour, survey, train, evaluate),
):
    app.add_typer(_module.app)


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
