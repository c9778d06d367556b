"""``certnano evaluate assertions``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.evaluate import group
from certnano.cli.output import Format, FormatOption, emit


@group.command("assertions")
def assertions(
    data: Annotated[
        Path,
        typer.Argument(metavar="DATA", envvar="CERTNANO_DATA", exists=True, file_okay=False, help="Reference data."),
    ],
    model: Annotated[Path | None, typer.Option(help="A certainty model made by `certnano train`.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Measure claim detection, clause splitting, cues, polarity and the six aspects."""
    from dataclasses import asdict

    from certnano.assertions import AssertionFinder
    from certnano.certainty import CertaintyModel
    from certnano.evaluation.assertions import evaluate_assertions

    emit(map(asdict, evaluate_assertions(data, AssertionFinder(CertaintyModel.load(model)))), format)
