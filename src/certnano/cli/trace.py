"""``certnano trace``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit

app = typer.Typer()

_TABLE = ("verdict", "claim", "category", "cited_text", "cited_category", "confidence", "reason")
_CSV = (*_TABLE, "score", "strength", "opposite_polarity", "citing_text", "citing_category")


@app.command()
def trace(
    paper: Annotated[Path, typer.Argument(metavar="PAPER", help="The cited paper, in any format that `read` takes.")],
    claims: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="A citing sentence a line (- is standard input), or .jsonl with claim, marker and marker_start.",
        ),
    ],
    model: Annotated[Path | None, typer.Option(help="A certainty model made by `certnano train`.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Find what each citing sentence restates in one paper, and say whether it is put more or less certainly.

    With --format jsonl, each row also has the five best candidates.
    """
    from certnano.assertions import AssertionFinder
    from certnano.certainty import CertaintyModel
    from certnano.drift import Linker, tracing

    if str(paper) == str(claims) == "-":
        raise typer.BadParameter("standard input can give the paper or the claims, not both")
    citing = tracing.read_claims(claims)
    finder = AssertionFinder(CertaintyModel.load(model))
    traces = tracing.trace(tracing.read_cited(paper, finder), citing, finder, Linker(finder))
    emit((traced.as_row() for traced in traces), format, table=_TABLE, columns=_CSV)
