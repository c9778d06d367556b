"""``certnano evaluate``: the certainty model by itself, and the other stages as its subcommands."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say
from certnano.cli.train import (
    ArchitectureName,
    ArchitectureOption,
    DataOption,
    LabelsOnlyOption,
    ReferenceOption,
    SeedOption,
)

if TYPE_CHECKING:
    from certnano.evaluation.certainty.metrics import Figure

app = typer.Typer()
group = typer.Typer()
app.add_typer(group, name="evaluate")


@group.callback(invoke_without_command=True)
def evaluate(
    context: typer.Context,
    data: DataOption = None,
    architecture: ArchitectureOption = ArchitectureName.DEFAULT,
    folds: Annotated[int, typer.Option(min=2, help="How many stratified folds.")] = 20,
    reference: ReferenceOption = None,
    labels_only: LabelsOnlyOption = False,
    seed: SeedOption = 0,
    format: FormatOption = Format.TABLE,
) -> None:
    """Cross-validate the certainty network, or measure a trained stage with a subcommand."""
    if context.invoked_subcommand:
        if data or reference:
            raise typer.BadParameter(f"put the options after `{context.invoked_subcommand}`")
        return
    from certnano.certainty.layout import Architecture
    from certnano.evaluation.certainty.crossvalidation import cross_validate
    from certnano.training.certainty import fetch_corpus, read_labelled

    examples = read_labelled(data or fetch_corpus())
    figures = cross_validate(
        examples,
        architecture=Architecture(architecture),
        folds=folds,
        reference=reference,
        labels_only=labels_only,
        seed=seed,
        progress=say,
    )
    _emit_figures(figures, format)


@group.command()
def certainty(
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Labelled statements that the model was not trained on.")
    ] = None,
    reference: ReferenceOption = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A model made by `certnano train`.")] = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="Judge whole statements, not their least certain clause as classify does.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Measure a trained certainty model, by default the shipped one, without training."""
    if not data and not reference:
        raise typer.BadParameter("give --data FILE, --reference DIR or both")
    from certnano.certainty import CertaintyModel
    from certnano.evaluation.certainty.heldout import by_weakest_clause, score_labelled, score_reference
    from certnano.training.certainty import read_labelled

    loaded = CertaintyModel.load(model)
    predict = loaded.predict if whole else by_weakest_clause(loaded)
    figures = score_labelled(predict, read_labelled(data), data.name) if data else []
    _emit_figures(figures + (score_reference(predict, reference) if reference else []), format)


def _emit_figures(figures: Iterable["Figure"], format: Format) -> None:
    def rounded(value: float | None) -> float | None:
        return None if value is None else round(value, 4)

    rows = (
        {
            "data": figure.data,
            "measure": figure.measure,
            "value": rounded(figure.value),
            "n": figure.n,
            "low": rounded(figure.interval[0]) if figure.interval else None,
            "high": rounded(figure.interval[1]) if figure.interval else None,
        }
        for figure in figures
    )
    emit(rows, format)
