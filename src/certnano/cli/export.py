"""``export``."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

app = typer.Typer()


class Table(StrEnum):
    ASSERTIONS = "assertions"
    TRIPLES = "triples"
    DRIFT = "drift"
    CHAINS = "chains"
    PAPERS = "papers"
    RIGOUR = "rigour"


_READABLE = {
    Table.ASSERTIONS: ("doi", "kind", "category", "score", "text"),
    Table.TRIPLES: ("subject_name", "predicate", "object_name", "affirmed", "category", "doi", "text"),
    Table.DRIFT: (
        "verdict",
        "citing_doi",
        "citing_category",
        "citing_text",
        "cited_doi",
        "cited_category",
        "cited_text",
    ),
    Table.CHAINS: ("origin_text", "categories", "years", "dois"),
    Table.PAPERS: ("doi", "year", "title", "assertions", "A", "B", "C"),
    Table.RIGOUR: ("doi", "criterion", "status", "sentences", "similarity"),
}


def warn_if_unfinished(path: Path) -> None:
    from certnano.folder import OutputFolder

    if not OutputFolder.open(path).complete:
        say(f"Warning: the last run into {path} has not finished, so these results are partial.")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A mined folder.")],
    table: Annotated[Table, typer.Argument(help="What to list.")],
    format: FormatOption = Format.TABLE,
) -> None:
    """List a mined folder's assertions, triples, citations, chains, papers or rigour profiles."""
    from certnano import api

    warn_if_unfinished(folder)
    emit(api.export(folder, table), format, table=_READABLE[table])
