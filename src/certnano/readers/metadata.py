"""A table that supplies identifiers, title, year and licence for files that lack them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from certnano.errors import InputError
from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Paper
from certnano.readers.files import inner_suffix
from certnano.readers.licences import stated_licence
from certnano.readers.paragraph import tidy
from certnano.readers.values import person_from_full_name, year_in
from certnano.userfiles import Row, read_table

_COLUMNS = {
    "file": ("file", "filename", "file name", "file_name", "path"),
    "doi": ("doi",),
    "pmid": ("pmid",),
    "pmcid": ("pmcid",),
    "arxiv": ("arxiv", "arxiv_id"),
    "title": ("title",),
    "year": ("year", "publication year", "date"),
    "licence": ("licence", "license"),
    "authors": ("authors", "author"),
}
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-")
_GUESSED_FORMATS = ("pdf", "text", "latex", "tei")
"""Formats whose metadata is inferred from the page, so that what the user states is better."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Entry:
    ids: Identifiers
    title: str | None
    year: int | None
    licence: str | None
    authors: tuple[str, ...]


class MetadataTable:
    def __init__(self, entries: dict[str, _Entry]) -> None:
        self._entries = entries

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a table with a ``file`` column and any of doi, pmid, pmcid, arxiv, title, year, licence and authors."""
        entries: dict[str, _Entry] = {}
        rows = read_table(path)
        columns = list(rows[0].cells) if rows else []
        known = [field for field, names in _COLUMNS.items() if not set(names).isdisjoint(columns)]
        if rows and ("file" not in known or len(known) < 2):
            raise InputError(
                f"the first row of {path} must name the columns: file, and at least one of "
                f"{', '.join(list(_COLUMNS)[1:])}; it has {', '.join(columns)}"
            )
        for row in rows:
            name = _file_key(_cell(row, "file") or "")
            if not name:
                raise InputError(f"{path}, line {row.line}: the file name is missing")
            entry = _entry(row, path)
            if entries.setdefault(name, entry) != entry:
                raise InputError(f"{path}, line {row.line}: {_cell(row, 'file')} has an earlier row that differs")
        return cls(entries)

    def apply(self, paper: Paper) -> Paper:
        """The table wins over what was inferred from a page, and only fills the gaps in a publisher's own tags."""
        entry = self._entries.get(self._key_for(paper.origin.name))
        if entry is None:
            return paper
        first, second = (entry, paper) if paper.origin.format in _GUESSED_FORMATS else (paper, entry)
        return replace(
            paper,
            ids=Identifiers(
                doi=first.ids.doi or second.ids.doi,
                pmid=first.ids.pmid or second.ids.pmid,
                pmcid=first.ids.pmcid or second.ids.pmcid,
                arxiv=first.ids.arxiv or second.ids.arxiv,
            ),
            title=first.title or second.title,
            year=first.year or second.year,
            licence=first.licence or second.licence,
            authors=first.authors or second.authors,
        )

    def unused(self, paths: list[Path]) -> list[str]:
        """The file names in the table that match none of ``paths``: most likely typing errors."""
        return sorted(self._entries.keys() - {self._key_for(path.name) for path in paths})

    def _key_for(self, name: str) -> str:
        name = _file_key(name)
        suffix = inner_suffix(name)
        return name if name in self._entries or not suffix else name[: name.rfind(suffix)]


def _file_key(name: str) -> str:
    return unicodedata.normalize("NFC", re.split(r"[/\\]", name.rstrip("/\\"))[-1]).casefold()


def _cell(row: Row, field: str) -> str | None:
    values = (tidy(row.cells.get(name, "")) for name in _COLUMNS[field])
    return next((value for value in values if value.lower() not in _MISSING), None)


def _entry(row: Row, path: Path) -> _Entry:
    cells = {field: _cell(row, field) for field in _COLUMNS}
    pmid = re.sub(r"\.0+$", "", cells["pmid"] or "")
    ids = normalise_ids(doi=cells["doi"], pmid=pmid, pmcid=cells["pmcid"], arxiv=cells["arxiv"])
    year = year_in(re.sub(r"^([12])[,. '’](\d{3})\b", r"\1\2", cells["year"] or ""))
    for field, value in {
        "doi": ids.doi,
        "pmid": ids.pmid,
        "pmcid": ids.pmcid,
        "arxiv": ids.arxiv,
        "year": year,
    }.items():
        if cells[field] and value is None:
            raise InputError(
                f"{path}, line {row.line}: {cells[field]!r} is not a valid {field}; correct it or leave it out"
            )
    authors = tuple(filter(None, map(person_from_full_name, (cells["authors"] or "").split(";"))))
    return _Entry(ids=ids, title=cells["title"], year=year, licence=stated_licence(cells["licence"]), authors=authors)
