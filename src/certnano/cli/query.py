"""``query`` and ``queries``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.export import open_folder
from certnano.cli.output import Format, FormatOption, emit

app = typer.Typer()

_IRI_COLUMNS = ("nanopub", "origin", "subject", "object", "entity")


@app.command()
def query(
    target: Annotated[str, typer.Argument(metavar="DIR-or-URL", help="A mined folder or a SPARQL endpoint.")],
    query: Annotated[str, typer.Argument(help="A stored query's name (see `queries`), a file or SPARQL text.")],
    param: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Bind $NAME; repeatable.")] = None,
    trust: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Only this key or key hash; repeatable.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Run SPARQL on a mined folder or an endpoint."""
    from certnano.store.running import is_endpoint, select
    from certnano.store.stored import stored_queries

    if any("=" not in pair for pair in param or ()):
        raise typer.BadParameter("write it as NAME=VALUE", param_hint="--param")
    parameters = {name.lstrip("$?"): value for name, _, value in (pair.partition("=") for pair in param or ())}
    if not is_endpoint(target):
        open_folder(Path(target))
    solutions = select(target, query, parameters, trusted=trust or ())
    # The long IRIs that close a stored query's columns would crowd out the text.
    readable = list(solutions.variables)
    while query in stored_queries() and readable[-1] in _IRI_COLUMNS:
        readable.pop()
    emit(solutions.rows, format, table=readable, columns=solutions.variables)


@app.command()
def queries(name: Annotated[str | None, typer.Argument(help="Print this query's SPARQL.")] = None) -> None:
    """List the stored queries."""
    from certnano.store.running import query_text
    from certnano.store.stored import description, stored_queries

    if name:
        print(query_text(name, {}))
    else:
        emit(({"name": key, "gives": description(source)} for key, source in stored_queries().items()), Format.TABLE)
