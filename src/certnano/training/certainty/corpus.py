"""Labelled statements: a user's file, or Prieto et al.'s corpus from its pinned source."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from certnano.errors import InputError, ServiceError
from certnano.locations import cache_folder
from certnano.training.certainty.examples import Example
from certnano.userfiles import read_table, read_text

SOURCE = (
    "https://raw.githubusercontent.com/Guindillator/Certainty/72438e4ffb9a672b251329749bd18d0ba3443db4"
    "/Corpus/Complete_statements_training_set__ML_model.csv"
)
SHA256 = "09b4d8a4943d0e7b963cca423e7cd7b45e8cc9c15120088131a8f7213d6da7c6"
MAX_STATEMENTS = 1_000_000

_LABELS = {"A": "A", "B": "B", "C": "C", "1": "A", "2": "B", "3": "C"}
_HEADER_CELL = re.compile(r'(?:^|[,;\t])[ "]*(?:text|category)[ "]*(?:[,;\t]|$)|^sep=', re.IGNORECASE)
_FORMS = "a table with the columns text and category, or a statement, a tab and its label on each line"


def read_labelled(path: Path) -> list[Example]:
    """Read a table with the columns ``text`` and ``category``, or the paper's form: statement, tab, label."""
    if str(path) == "-":
        raise InputError("labelled statements must be in a file, not on standard input")
    examples = []
    for line, text, label in _rows(path):
        if not any(map(str.isalpha, text)):
            raise InputError(f"{path}, line {line}: the statement is empty or has no words")
        if not label:
            raise InputError(f"{path}, line {line}: the label is missing; give A, B or C, or 1, 2 or 3")
        category = _LABELS.get(label.upper().removesuffix(".0"))
        if category is None:
            raise InputError(f"{path}, line {line}: the label {label[:40]!r} is not A, B or C, or 1, 2 or 3")
        examples.append(Example(text, category))
        if len(examples) > MAX_STATEMENTS:
            raise InputError(f"{path} holds more than {MAX_STATEMENTS:,} statements; use a sample of them")
    if not examples:
        raise InputError(f"{path} holds no statements; it should be {_FORMS}")
    return examples


def fetch_corpus() -> Path:
    """The paper's 3,221 statements, downloaded once into the cache."""
    import httpx

    path = cache_folder() / "prieto-2020-statements.tsv"
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256:
        return path
    advice = "give a labelled file with --data"
    try:
        content = httpx.get(SOURCE, follow_redirects=True, timeout=30).raise_for_status().content
    except httpx.HTTPError as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ServiceError(f"cannot download the paper's corpus from {SOURCE} ({cause}); {advice}") from None
    if hashlib.sha256(content).hexdigest() != SHA256:
        raise ServiceError(f"the checksum of {SOURCE} is not that of the paper's corpus; {advice}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def _rows(path: Path) -> Iterator[tuple[int, str, str]]:
    lines = [(number, line) for number, line in enumerate(read_text(path).split("\n"), start=1) if line.strip()]
    first = lines[0][1].strip() if lines else ""
    if _HEADER_CELL.search(first) and first.rpartition("\t")[2].upper() not in _LABELS:
        for row in read_table(path, required=("text", "category")):
            yield row.line, row.cells["text"], row.cells["category"]
        return
    for number, line in lines:
        text, tab, label = line.rstrip().rpartition("\t") if "\t" in line.rstrip() else line.partition("\t")
        if not tab:
            raise InputError(f"{path}, line {number}: no tab before a label; the file should be {_FORMS}")
        yield number, text.strip(), label.strip(' "')
