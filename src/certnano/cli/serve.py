"""``serve``."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import say

app = typer.Typer()


@app.command()
def serve(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A mined folder.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 7878,
) -> None:
    """Serve the report and a read-only SPARQL endpoint on this machine."""
    from certnano.serving import FolderServer

    with FolderServer(folder, port) as server, suppress(KeyboardInterrupt):
        print(f"Report  {server.url}/\nSPARQL  {server.url}/sparql", flush=True)
        say("Press Ctrl-C to stop.")
        server.serve_forever()
