"""Results go to standard output as a table, JSON Lines or CSV; messages go to standard error."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import chain, islice
from typing import Annotated

import typer

from certnano.cells import cell_text, spreadsheet_cell

_TABLE_PAGE = 500
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


FormatOption = Annotated[Format, typer.Option("--format", "-f", case_sensitive=False, help="How to print the rows.")]


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(_printable(message), file=sys.stderr)


def emit(
    rows: Iterable[Mapping[str, object]],
    format: Format,
    *,
    table: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
) -> None:
    """Print rows. ``table`` picks the columns of the readable form; ``columns`` heads a CSV that may have no rows."""
    rows = iter(rows)
    if format is Format.JSONL:
        for row in rows:
            print(json.dumps(row, ensure_ascii=False))
        return
    first = list(islice(rows, 1))
    columns = columns or (list(first[0]) if first else [])
    if format is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        if columns:
            writer.writerow(columns)
        writer.writerows([spreadsheet_cell(row.get(name)) for name in columns] for row in chain(first, rows))
    elif first:
        _print_table(chain(first, rows), table or columns)
    else:
        say("No rows.")


def _printable(text: str) -> str:
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def _print_table(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(width=None if sys.stdout.isatty() else 180)
    rows = iter(rows)
    while page := list(islice(rows, _TABLE_PAGE)):
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for name in columns:
            table.add_column(Text(name), overflow="fold")
        for row in page:
            table.add_row(*(Text(_printable(cell_text(row.get(name)))) for name in columns))
        console.print(table)
