"""Read counts per statement and category, or one answer a row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from certnano.errors import InputError
from certnano.survey.answers import Answer, Study, Survey
from certnano.survey.scales import key, natural_order, parse_scales
from certnano.userfiles import Row, read_lines, read_table

FEWEST_STATEMENTS = 5
MOST_STATEMENTS = 200_000
MOST_CATEGORIES = 20
MOST_SURVEYS = 12

_ONLY_SURVEY = "survey"
_NAME_COLUMNS = ("statement", "statements", "id", "statement-id", "statement_id", "statement id", "item", "number", "")
_NO_ANSWER = ("", "na", "n/a", "#n/a", "nan")
_COUNT = re.compile(r"(\d{1,9})(?:[.,]00?)?")
_WORDS_IN_A_TEXT = 3


@dataclass(slots=True)
class _Tally:
    """A survey while it is read. Categories are under their keys."""

    name: str
    spellings: dict[str, str] = field(default_factory=dict)
    first_lines: dict[str, int] = field(default_factory=dict)
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list)

    def category(self, name: str, line: int) -> str:
        self.spellings.setdefault(found := key(name), name)
        self.first_lines.setdefault(found, line)
        return found


def read_study(path: Path, *, texts: Path | None = None, categories: Sequence[str] = ()) -> Study:
    """``texts`` holds one statement a line, in the file's order. ``categories`` are as for ``--categories``."""
    rows = read_table(path)
    for row in rows:
        row.cells.update({name: " ".join(cell.split()) for name, cell in row.cells.items()})
    if not rows:
        raise InputError(f"{path} has a header but no statements")
    reader = _Reader(path)
    by_answer = "rater" in rows[0].cells or "category" in rows[0].cells
    (reader.read_answers if by_answer else reader.read_counts)(rows)
    if len(reader.tallies) > MOST_SURVEYS:
        raise InputError(f"{path} holds {len(reader.tallies)} surveys; the limit is {MOST_SURVEYS}")
    scales = parse_scales(categories)
    if unknown := sorted(scales.keys() - reader.tallies.keys() - {""}):
        known = ", ".join(tally.name for tally in reader.tallies.values())
        raise InputError(f"--categories names the survey {unknown[0]}, but {path} holds {known}")
    surveys = tuple(
        reader.finish(tally, scales.get(name) or scales.get(""), in_order=not by_answer)
        for name, tally in reader.tallies.items()
    )
    if texts:
        lines = read_lines(texts)
        if len(lines) != len(reader.lines):
            raise InputError(f"{texts} has {len(lines)} statements, but {path} has {len(reader.lines)}")
        reader.texts = dict(zip(reader.lines, lines, strict=True))
    return Study(surveys=surveys, texts=reader.texts, notes=tuple(reader.notes))


def _statement_name(cell: str) -> str:
    """7 and 7.0 are one statement."""
    match = _COUNT.fullmatch(cell)
    return str(int(match[1])) if match else cell


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.tallies: dict[str, _Tally] = {}
        self.lines: dict[str, int] = {}
        """Where each statement first appears."""
        self.texts: dict[str, str] = {}
        self.notes: list[str] = []

    def read_counts(self, rows: list[Row]) -> None:
        name_column = next((name for name in _NAME_COLUMNS if name in rows[0].cells), None)
        columns = self._count_columns([name for name in rows[0].cells if name not in (*_NAME_COLUMNS, "text")])
        blanks = []
        for position, row in enumerate(rows, start=1):
            statement = str(position) if name_column is None else _statement_name(row.cells.get(name_column, ""))
            if key(statement) in ("total", "totals", "sum", "grand total"):
                self.notes.append(f"Line {row.line} holds totals and was left out.")
                continue
            if statement in self.lines:
                raise self._error(row, f"statement {statement} is also on line {self.lines[statement]}")
            self._meet(statement, row)
            asked = False
            for name, categories in columns.items():
                if any(row.cells[column] for column in categories):
                    asked = True
                    blanks += [row.line for column in categories if not row.cells[column]]
                    counts = Counter({category: self._count(row, column) for column, category in categories.items()})
                    if not counts.total():
                        raise self._error(row, f"statement {statement} has no answers in {self.tallies[name].name}")
                    self.tallies[name].counts[statement] = counts
            if not asked:
                raise self._error(row, f"statement {statement} has no answers")
        if blanks:
            self.notes.append(f"Blank counts were read as 0: {len(blanks)}, the first on line {blanks[0]}.")

    def read_answers(self, rows: list[Row]) -> None:
        if missing := [name for name in ("statement", "rater", "category") if name not in rows[0].cells]:
            raise InputError(
                f"{self.path} has no column named {', '.join(missing)}; "
                "one answer a row needs statement, rater and category, and may have survey, group and text"
            )
        answered: dict[tuple[str, str, str], int] = {}
        for row in rows:
            cells = {"survey": _ONLY_SURVEY, "group": "", **row.cells}
            if blank := [name for name in ("survey", "statement", "rater") if not cells[name]]:
                raise self._error(row, f"the {blank[0]} is missing")
            statement, rater = _statement_name(cells["statement"]), key(cells["rater"])
            tally = self._tally(cells["survey"])
            self._meet(statement, row)
            tally.counts.setdefault(statement, Counter())
            if cells["category"].lower() in _NO_ANSWER:
                continue
            if (earlier := answered.setdefault((tally.name, statement, rater), row.line)) != row.line:
                raise self._error(row, f"{cells['rater']} already rated statement {statement} on line {earlier}")
            category = tally.category(cells["category"], row.line)
            tally.counts[statement][category] += 1
            tally.answers.append(Answer(statement, rater, category, cells["group"]))
        if skipped := len(rows) - len(answered):
            self.notes.append(f"Rows without a category were left out: {skipped}.")

    def finish(self, tally: _Tally, scale: list[str] | None, *, in_order: bool) -> Survey:
        """``in_order``: the file's own order of categories means something, as that of columns does."""
        for statement, counts in tally.counts.items():
            if not counts.total():
                where = f"{self.path}, line {self.lines[statement]}"
                raise InputError(f"{where}: statement {statement} has no answers in {tally.name}")
        if len(tally.counts) < FEWEST_STATEMENTS:
            last = max((self.lines[statement] for statement in tally.counts), default=1)
            raise InputError(
                f"{self.path}, line {last}: too few statements; {tally.name} ends with {len(tally.counts)}, "
                f"and the analysis needs at least {FEWEST_STATEMENTS}"
            )
        if scale and (stray := [name for name in tally.spellings if name not in map(key, scale)]):
            where = f"{self.path}, line {tally.first_lines[stray[0]]}"
            raise InputError(f"{where}: {tally.spellings[stray[0]]!r} is not among --categories for {tally.name}")
        seen = list(tally.spellings.values())
        names = scale or natural_order(seen)
        categories = names or (seen if in_order else sorted(seen, key=key))
        if not 2 <= len(categories) <= MOST_CATEGORIES:
            raise InputError(
                f"{self.path}: a survey needs 2 to {MOST_CATEGORIES} categories, "
                f"and {tally.name} has {len(categories)} ({', '.join(categories[:MOST_CATEGORIES])})"
            )
        keys = [key(name) for name in categories]
        return Survey(
            name=tally.name,
            categories=tuple(categories),
            ordered=in_order or names is not None,
            statements=tuple(tally.counts),
            counts=np.array([[counts[name] for name in keys] for counts in tally.counts.values()], dtype=np.int64),
            answers=tuple(tally.answers),
        )

    def _count_columns(self, headers: list[str]) -> dict[str, dict[str, str]]:
        """For each survey, its columns with their categories."""
        columns: dict[str, dict[str, str]] = {}
        one_survey = not any("-" in header for header in headers) or natural_order(headers) is not None
        for header in headers:
            survey, _, name = (_ONLY_SURVEY, "", header) if one_survey else map(str.strip, header.partition("-"))
            if not (survey and name) or name in ("total", "sum"):
                self.notes.append(f"The column {header!r} is not named survey-category and was left out.")
                continue
            categories = columns.setdefault(key(survey), {})
            category = self._tally(survey).category(name, 1)
            if category in categories.values():
                raise InputError(f"{self.path} has more than one column for {survey}-{name}")
            categories[header] = category
        if not columns:
            raise InputError(f"{self.path} has no columns of counts; name them survey-category, such as S1-High")
        return columns

    def _tally(self, survey: str) -> _Tally:
        name = key(survey)
        if name not in self.tallies:
            self.tallies[name] = _Tally(name if name == _ONLY_SURVEY else name.upper())
        return self.tallies[name]

    def _meet(self, statement: str, row: Row) -> None:
        if not statement:
            raise self._error(row, "the statement's name is missing")
        self.lines.setdefault(statement, row.line)
        if len(self.lines) > MOST_STATEMENTS:
            raise self._error(row, f"more than {MOST_STATEMENTS:,} statements, which is the limit")
        text = row.cells.get("text", statement if len(statement.split()) >= _WORDS_IN_A_TEXT else "")
        if text and self.texts.setdefault(statement, text) != text:
            raise self._error(row, f"statement {statement} has another text on an earlier line")

    def _count(self, row: Row, column: str) -> int:
        cell = row.cells[column] or "0"
        if match := _COUNT.fullmatch(cell):
            return int(match[1])
        if cell[0] in "-−" and cell[1:2].isdigit():
            raise self._error(row, f"the count {cell} under {column} is negative")
        raise self._error(row, f"{cell!r} under {column} is not a count; write a whole number without separators")

    def _error(self, row: Row, cause: str) -> InputError:
        return InputError(f"{self.path}, line {row.line}: {cause}")
