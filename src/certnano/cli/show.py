"""``show``."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


class Syntax(StrEnum):
    TRIG = "trig"
    NQUADS = "nquads"
    JSONLD = "jsonld"


@app.command()
def show(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A mined folder.")],
    name: Annotated[str, typer.Argument(metavar="URI", help="A nanopublication's URI or code.")],
    format: Annotated[Syntax, typer.Option("--format", "-f", case_sensitive=False, help="RDF syntax.")] = Syntax.TRIG,
) -> None:
    """Print one nanopublication with its signature intact."""
    from certnano.nanopubs.conversion import serialise
    from certnano.publishing import find_nanopub

    print(serialise(find_nanopub(folder, name), format), end="")
