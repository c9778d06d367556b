import sys
from pathlib import Path
from typing import Annotated

import typer

from certnano.assertions.heads import WEIGHTS
from certnano.errors import CertnanoError, require_extra


def rebuild(
    data: Annotated[Path, typer.Argument(help="The reference data.", exists=True, file_okay=False)],
    out: Annotated[Path, typer.Option(help="Where to write the weights.", show_default="the shipped file")] = WEIGHTS,
) -> None:
    """Train the heads for roles and aspects."""
    try:
        require_extra("train", "sklearn", purpose="Training")
        from certnano.training.assertions.fitting import fit_aspects, fit_roles, save

        save({"roles": fit_roles(data), "aspects": fit_aspects(data)}, out)
    except CertnanoError as error:
        print(f"error {error.code}: {error}", file=sys.stderr)
        raise typer.Exit(1) from None
    print(f"Wrote {out}.", file=sys.stderr)


if __name__ == "__main__":
    typer.run(rebuild)
