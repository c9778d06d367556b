"""``certnano classify``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

app = typer.Typer()

_TABLE = ("category", "score", "role", "polarity", "cues", "text")
_CSV = (
    "text",
    "category",
    "score",
    "probabilities",
    "cues",
    "basis",
    "source",
    "aspects",
    "role",
    "polarity",
    "judged",
)


@app.command()
def classify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One statement a line; - is standard input.")],
    model: Annotated[Path | None, typer.Option(help="A certainty model made by `certnano train`.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Say how certain each statement is: A (most), B or C (least).

    A statement of several clauses gets the category of its least certain one. Blank lines are skipped.
    """
    import gc
    from collections.abc import Iterator

    from certnano.assertions import classify_statements
    from certnano.certainty import CertaintyModel
    from certnano.userfiles import read_lines

    statements = classify_statements(read_lines(file), CertaintyModel.load(model))
    gc.freeze()  # Otherwise the collector keeps rescanning everything that was imported.
    unjudged = 0

    def rows() -> Iterator[dict[str, object]]:
        nonlocal unjudged
        for statement in statements:
            unjudged += not statement.weakest.certainty.judged
            yield statement.as_row()

    emit(rows(), format, table=_TABLE, columns=_CSV)
    if unjudged:
        say(f"warning: no English words in {unjudged} of the statements; their category, B, is only a placeholder.")
