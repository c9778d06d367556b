"""Tables of papers, as CSV or JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from certnano.atomic import replacing
from certnano.errors import InputError
from certnano.userfiles import read_jsonl, read_table

TEXT_COLUMNS = ("text", "abstract", "introduction")
MIN_PER_CLASS = 5

_HIGH = re.compile(r"1([.,]0+)?|true|yes|high|4\*")
_LOW = re.compile(r"0([.,]0+)?|false|no|low|non-4\*")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")

Classes = NDArray[np.bool_]
"""Whether each paper is of high rigour."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PaperTable:
    path: Path
    lines: tuple[int, ...]
    texts: tuple[str, ...]
    rows: tuple[Mapping[str, object], ...]
    """Every column as given, under its lower-case name."""

    def classes(self, column: str = "label") -> Classes:
        column = column.strip().lower()
        if not any(column in row for row in self.rows):
            raise InputError(
                f"{self.path} has no column named {column}; its columns are {', '.join(self.rows[0])}. Name the "
                "right one with --label-column, or add labels with `certnano rigour predict`"
            )
        labels = ["" if row.get(column) is None else str(row[column]).strip().lower() for row in self.rows]
        for line, label in zip(self.lines, labels, strict=True):
            if not _HIGH.fullmatch(label) and not _LOW.fullmatch(label):
                raise InputError(
                    f"{self.path}, line {line}: {column} is {repr(label[:40]) if label else 'empty'}; "
                    "write 1 for high rigour and 0 for low"
                )
        classes = np.array([bool(_HIGH.fullmatch(label)) for label in labels])
        high, low = int(classes.sum()), int((~classes).sum())
        if min(high, low) < MIN_PER_CLASS:
            problem = "too few papers of one class" if high and low else "one class only"
            raise InputError(
                f"{self.path} has {problem}: {high} of high rigour and {low} of low. "
                f"Give at least {MIN_PER_CLASS} of each, labelled 1 and 0"
            )
        return classes

    def first_words(self, count: int | None) -> list[str]:
        return [" ".join(text.split()[:count]) for text in self.texts]


def read_paper_table(path: Path) -> PaperTable:
    """A paper's text is its ``text`` column or else its ``abstract`` and ``introduction``."""
    numbered = list(_rows(path))
    if not numbered:
        raise InputError(f"{path} holds no papers")
    lines, rows = zip(*numbered, strict=True)
    if not any(column in row for row in rows for column in TEXT_COLUMNS):
        raise InputError(
            f"{path} has no column named text, abstract or introduction; its columns are {', '.join(rows[0])}. "
            "Rename the one that holds the papers' text"
        )
    texts = tuple(_text(row, f"{path}, line {line}") for line, row in numbered)
    if repeated := next((text for text, count in Counter(texts).items() if count > 1), None):
        first, second, *_ = (line for line, text in zip(lines, texts, strict=True) if text == repeated)
        raise InputError(
            f"{path}: lines {first} and {second} have the same text, which would count twice in every test; keep one"
        )
    return PaperTable(path=path, lines=lines, texts=texts, rows=rows)


def write_rows(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    with replacing(path) as file:
        file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n".encode(errors="replace") for row in rows)


def check_output(path: Path, source: Path) -> None:
    """Refuse before the work starts what could not be written or read back after it."""
    if path.suffix.lower() not in _JSON_SUFFIXES or path.is_dir():
        raise InputError(f"the output is JSON Lines, so give --out a file name that ends in .jsonl, not {path}")
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(f"{path} is the input; give --out another name")


def split(classes: Classes, shares: Sequence[float], seed: int) -> list[NDArray[np.intp]]:
    """Random parts of the given shares of each class, at least one paper of each, and last the rest."""
    random = np.random.default_rng(seed)
    by_class = []
    for value in (True, False):
        members = random.permutation(np.flatnonzero(classes == value))
        by_class.append(np.split(members, np.cumsum([max(1, round(share * len(members))) for share in shares])))
    return [np.sort(np.concatenate(parts)) for parts in zip(*by_class, strict=True)]


def _rows(path: Path) -> Iterator[tuple[int, Mapping[str, object]]]:
    if path.suffix.lower() in _JSON_SUFFIXES or str(path) == "-":
        for line, record in read_jsonl(path):
            yield line, {name.strip().lower(): value for name, value in record.items()}
    else:
        yield from ((row.line, row.cells) for row in read_table(path))


def _text(row: Mapping[str, object], place: str) -> str:
    parts = [row["text"]] if row.get("text") else [row.get("abstract"), row.get("introduction")]
    if any(part is not None and not isinstance(part, str) for part in parts):
        raise InputError(f"{place}: a paper's text must be a string")
    if text := "\n\n".join(str(part).strip() for part in parts if part).strip():
        return re.sub(r"[^\S\n]+", " ", text)
    raise InputError(f"{place}: the paper has no text; fill it in or remove the row")
