"""``certnano train``."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import say

app = typer.Typer()


class ArchitectureName(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


DataOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Labelled statements: a table with the columns text and category (A, B or C), or lines of statement, "
        "tab, label. Without it, Prieto et al.'s 3,221 are downloaded.",
    ),
]
ArchitectureOption = Annotated[
    ArchitectureName, typer.Option(case_sensitive=False, help="certnano's network, or Prieto et al.'s layer for layer.")
]
ReferenceOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The reference data folder, with BioScope and Pei and Jurgens' ratings."),
]
LabelsOnlyOption = Annotated[
    bool,
    typer.Option("--labels-only", help="Learn from these statements alone, without certnano's own examples of hedges."),
]
SeedOption = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]


@app.command()
def train(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write, for --model elsewhere.")],
    data: DataOption = None,
    architecture: ArchitectureOption = ArchitectureName.DEFAULT,
    reference: ReferenceOption = None,
    labels_only: LabelsOnlyOption = False,
    seed: SeedOption = 0,
) -> None:
    """Train a certainty model on labelled statements."""
    from certnano.certainty.layout import Architecture
    from certnano.training import certainty

    examples = certainty.read_labelled(data or certainty.fetch_corpus())
    certainty.train(
        examples,
        out,
        architecture=Architecture(architecture),
        reference=reference,
        labels_only=labels_only,
        seed=seed,
        progress=say,
    )
    say(f"Wrote {out}. Give it to `certnano classify` or `certnano mine` with --model.")
