"""``certnano survey``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

app = typer.Typer()


@app.command()
def survey(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Counts, with a row for each statement and columns such as S1-High; "
            "or one answer a row, with columns survey, statement, rater and category.",
        ),
    ],
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder for results, tables, plots and the page.")],
    texts: Annotated[Path | None, typer.Option(help="The statements, one a line, if FILE has no text column.")] = None,
    categories: Annotated[
        list[str] | None,
        typer.Option(metavar="[SURVEY=]A,B,...", help="The categories offered, most certain first. May be repeated."),
    ] = None,
    k: Annotated[int | None, typer.Option("--k", min=2, max=8, help="Make this many clusters in every survey.")] = None,
    shares: Annotated[bool, typer.Option("--shares", help="Correlate and decompose shares, not raw counts.")] = False,
    standardise: Annotated[bool, typer.Option("--standardise", help="Scale each category before k-means.")] = False,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seeds k-means and the simulations.")] = 0,
    format: FormatOption = Format.TABLE,
) -> None:
    """Analyse a reader study: agreement, how many categories readers perceive, and their majority labels."""
    from certnano.errors import require_extra

    require_extra("survey", "scipy", "sklearn", "matplotlib", purpose="certnano survey")
    from certnano.survey import Options, analyse, read_study, write_results
    from certnano.survey.agreement import DOUBLE, POOR
    from certnano.survey.writing import PAGE

    study = read_study(file, texts=texts, categories=categories or ())
    results = analyse(study, Options(seed=seed, k=k, shares=shares, standardise=standardise))
    write_results(results, out)
    emit(
        (
            {
                "survey": one.name,
                "categories": one.categories,
                "statements": one.statements,
                "answers": one.answers,
                "agreed": sum(len(row.agreed) == 1 for row in one.agreement),
                "doubly_classified": sum(row.band == DOUBLE for row in one.agreement),
                "poor": sum(row.band == POOR for row in one.agreement),
                "k": one.clustering.chosen_k,
                "components": one.components.retained if one.components else None,
            }
            for one in results.surveys
        ),
        format,
    )
    for note in results.notes:
        say(f"note: {note}")
    say(f"Categories are read as running from most to least certain. Open {out / PAGE}.")
