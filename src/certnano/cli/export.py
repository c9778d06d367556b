"""``export``."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

if TYPE_CHECKING:
    from certnano.folder import OutputFolder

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


def open_folder(path: Path) -> "OutputFolder":
    from certnano.folder import OutputFolder

    folder = OutputFolder.open(path)
    if not folder.complete:
        say(f"warning: mining into {path} has not finished, so papers and citations may be missing")
    return folder


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A mined folder.")],
    table: Annotated[Table, typer.Argument(help="What to list.")],
    format: FormatOption = Format.TABLE,
) -> None:
    """List a mined folder's assertions, triples, citations, chains, papers or rigour profiles."""
    from certnano.exports import TABLES

    emit(TABLES[table](open_folder(folder)), format, table=_READABLE[table])
