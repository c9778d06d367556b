"""``certnano evaluate rigour``."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.evaluate import group
from certnano.cli.output import Format, FormatOption, emit, say


class Split(StrEnum):
    DEV = "dev"
    HELDOUT = "heldout"


@group.command("rigour")
def evaluate_rigour(
    folder: Annotated[Path, typer.Argument(help="The reference data's rigour folder, which holds sentences/.")],
    split: Annotated[Split, typer.Option(help="The default labeller was trained on dev.")] = Split.HELDOUT,
    encoder: Annotated[str | None, typer.Option(help="With GritLM, measure the rule of James et al.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Measure the rigour labeller on labelled sentences."""
    from certnano.encoders import load_encoder
    from certnano.evaluation.rigour import JUDGED, evaluate
    from certnano.rigour import choose_labeller, load_criteria

    labeller = choose_labeller(load_encoder(encoder) if encoder else None, load_criteria())
    results = list(evaluate(labeller, folder, split))
    emit(map(asdict, results), format)
    if absent := [name for name in JUDGED if all(result.set != name for result in results)]:
        say(f"Not measured, for lack of a {split} file: {', '.join(absent)}.")
    say(f"Mean F1 over {len(results)} pairs of set and criterion: {sum(r.f1 for r in results) / len(results):.3f}")
    if baselines := [result.tfidf_f1 for result in results if result.tfidf_f1 is not None]:
        say(f"Mean F1 of the TF-IDF baseline: {sum(baselines) / len(baselines):.3f}")
