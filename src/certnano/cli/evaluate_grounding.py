"""``certnano evaluate grounding``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.evaluate import group
from certnano.cli.output import Format, FormatOption, emit


@group.command()
def grounding(
    data: Annotated[Path, typer.Option(envvar="CERTNANO_DATA", help="The folder of reference data.")],
    format: FormatOption = Format.TABLE,
) -> None:
    """Score mentions on CRAFT, beside exact matching, and relations on ChemProt."""
    from certnano.evaluation.grounding import evaluate

    emit((score.row() for score in evaluate(data)), format)
