"""``validate``."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

app = typer.Typer()


@app.command()
def validate(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Nanopublication files, or folders of them.")],
    shapes: Annotated[list[Path] | None, typer.Option(help="Your own SHACL shapes too, in Turtle; repeatable.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Check the structure, hash, signature and shapes of nanopublications.

    The table lists those that fail; jsonl and csv list all.
    """
    from certnano.nanopubs.validation import validate_paths

    counts: Counter[str] = Counter()

    def rows() -> Iterator[dict[str, object]]:
        for result in validate_paths(paths, shapes=shapes or ()):
            counts["invalid" if not result.valid else "signed" if result.signed else "unsigned"] += 1
            yield {
                "file": str(result.file),
                "nanopub": result.nanopub,
                "valid": result.valid,
                "signed": result.signed,
                "problems": result.problems,
            }

    if format is not Format.TABLE:
        emit(rows(), format)
    elif failures := [row for row in rows() if not row["valid"]]:
        emit(failures, format, table=("file", "nanopub", "problems"))
    say("{signed:,} valid and signed, {unsigned:,} valid but unsigned, {invalid:,} invalid.".format_map(counts))
    if counts["invalid"]:
        raise typer.Exit(1)
