"""Text, tables and JSON Lines as users save them. The path ``-`` is standard input."""

import csv
import io
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import webencodings

from certnano.errors import InputError

MAX_BYTES = 512 * 2**20
_CHUNK = 2**20
_DELIMITERS = ",;\t"


@dataclass(frozen=True, slots=True)
class Row:
    """A table row with the line that it starts on. Column names are lower-case and cells are stripped."""

    line: int
    cells: dict[str, str]


def decode(data: bytes) -> str:
    """Decode UTF-8, or UTF-16 with a byte-order mark, and end every line with LF."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not in the UTF-8 encoding; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError("it holds NUL bytes, so it is binary or in another encoding; save it as UTF-8 text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            data = b"".join(islice(iter(lambda: file.read(_CHUNK), b""), MAX_BYTES // _CHUNK + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"cannot read {path}: it is larger than {MAX_BYTES >> 20} MB; split it")
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"cannot read {path}: {error}") from None


def read_lines(path: Path) -> list[str]:
    """The stripped lines that are not blank."""
    return [stripped for line in read_text(path).split("\n") if (stripped := line.strip())]


def read_jsonl(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number."""
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: not valid JSON ({error})") from None
        if not isinstance(record, dict):
            raise InputError(f"{path}, line {number}: expected one JSON object on each line")
        yield number, record


def read_table(path: Path, *, required: Sequence[str] = ()) -> list[Row]:
    """Read a table with a header, separated by commas, semicolons or tabs. Empty rows are left out."""
    records = _records(path)
    _, header = next(records, (0, []))
    columns = [name.lower() for name in header]
    if not columns:
        raise InputError(f"{path} is empty; it needs a header row")
    if repeated := sorted({name for name in columns if name and columns.count(name) > 1}):
        raise InputError(f"{path} has more than one column named {', '.join(repeated)}")
    if missing := [name for name in required if name not in columns]:
        raise InputError(f"{path} has no column named {', '.join(missing)}; its columns are {', '.join(columns)}")
    rows = []
    for line, cells in records:
        if any(cells[len(columns) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under {len(columns)} columns; "
                "put quotes around text that holds the separator"
            )
        padded = cells + [""] * (len(columns) - len(cells))
        rows.append(Row(line, {name: cell for name, cell in zip(columns, padded, strict=False) if name or cell}))
    return rows


def _records(path: Path) -> Iterator[tuple[int, list[str]]]:
    text = read_text(path)
    if text[:4].lower() == "sep=":  # Excel's hint; the header shows the separator just as well.
        text = "\n" + text.partition("\n")[2]
    header = text.lstrip().partition("\n")[0]
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=max(_DELIMITERS, key=header.count), skipinitialspace=True)
    line = 1
    for record in reader:
        cells = [cell.strip() for cell in record]
        if any(cells):
            yield line, cells
        line = reader.line_num + 1
