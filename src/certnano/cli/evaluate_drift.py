"""``certnano evaluate drift``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.evaluate import group
from certnano.cli.output import Format, FormatOption, emit, say


@group.command()
def drift(
    data: Annotated[
        Path,
        typer.Option(envvar="CERTNANO_DATA", metavar="DIR", help="The reference data, which holds claims/linking."),
    ],
    model: Annotated[Path | None, typer.Option(help="A certainty model made by `certnano train`.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Measure alignment, false flags and planted escalations, cross-validated by cited paper."""
    from dataclasses import asdict

    from certnano.assertions import AssertionFinder
    from certnano.certainty import CertaintyModel
    from certnano.encoders import load_encoder
    from certnano.evaluation.drift import FOLDS, cross_validate, figures, read_plants
    from certnano.training.drift.data import read_background, read_linking

    finder = AssertionFinder(CertaintyModel.load(model))
    papers = read_linking(data, finder)
    say(f"Fitting the linker {FOLDS} times on {len(papers)} cited papers. The planted claims are model-written.")
    outcomes = cross_validate(papers, read_plants(), read_background(data), finder, load_encoder())
    emit(map(asdict, figures(list(outcomes))), format)
