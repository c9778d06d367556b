"""Name tables: HGNC's, miRBase's, ChEBI's, and any other with a column of identifiers and one of names."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from certnano.errors import InputError
from certnano.grounding.vocabulary.iris import known_iri
from certnano.grounding.vocabulary.mirbase import ACCESSION, microrna_names
from certnano.grounding.vocabulary.terms import Kind, Name, Rank, Term, kind_of

# Column names without case or punctuation. Each identifier column has the prefix that bare numbers in it get.
_IDENTIFIERS = {
    "hgncid": "HGNC",
    "compoundid": "CHEBI",
    "chebiid": "CHEBI",
    "geneid": "NCBIGENE",
    **dict.fromkeys(("mirbaseid", "iri", "uri", "curie", "id", "classid", "accession", "identifier"), ""),
}
_LABELS = ("approvedsymbol", "symbol", "mirbasename", "preferredlabel", "label", "name", "term")
_DESCRIPTIONS = ("approvedname", "name")
_SYNONYMS = {
    **dict.fromkeys(
        ("synonyms", "synonym", "aliases", "alias", "aliassymbol", "aliassymbols", "aliasname"), Rank.SYNONYM
    ),
    **dict.fromkeys(("prevsymbol", "previoussymbols"), Rank.LOOSE),
}
_RELATION = re.compile(r"[a-z_]+")
"""Tables made from an ontology list its relations, such as part_of, among its terms."""
_TITLE_ROWS = 10
_ABSENT = {"", "-", "NA", "N/A", "null"}


def read_table(text: str) -> Iterator[Name]:
    columns, rows = _header_and_rows(text)
    identifier = next(column for column in _IDENTIFIERS if column in columns)
    label = next(column for column in _LABELS if column in columns)
    for line, cells in rows:
        try:
            if any(cells[len(columns) :]):
                raise InputError(f"{len(cells)} cells under {len(columns)} columns; quote text with a separator in it")
            row = dict(zip(columns, cells, strict=False))
            if not row.get(identifier):
                raise InputError("the row has no identifier")
            if row.get(label) and not _withdrawn(row, label) and not _RELATION.fullmatch(row[identifier]):
                yield from _names(row, identifier, label)
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None


def _header_and_rows(text: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    for delimiter in "\t,;":
        rows = _rows(text, delimiter)
        for above, (line, cells) in enumerate(islice(rows, _TITLE_ROWS)):
            columns = [re.sub(r"[\W_]", "", cell).lower() for cell in cells]
            if _IDENTIFIERS.keys() & columns and set(_LABELS).intersection(columns):
                return columns, rows
            if not above and len(cells) > 1 and _is_identifier(cells[0]):
                return ["id", "name", "synonyms"], chain([(line, cells)], rows)
    raise InputError(
        "it has no header with a column of identifiers ('id' or 'iri') and one of names ('name' or 'label')"
    )


def _is_identifier(cell: str) -> bool:
    return " " not in cell and bool(ACCESSION.fullmatch(cell) or known_iri(cell))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if reader.line_num > line and text.count('"') % 2:
                raise InputError(f"line {line}: a quote is not closed")
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}") from None


def _withdrawn(row: Mapping[str, str], label: str) -> bool:
    return (
        "withdrawn" in row.get("status", "").lower()
        or row.get("obsolete", "").lower() == "true"
        or row[label].startswith("obsolete ")
    )


def _names(row: Mapping[str, str], identifier_column: str, label_column: str) -> Iterator[Name]:
    identifier, label = row[identifier_column], row[label_column]
    if ACCESSION.fullmatch(identifier):
        yield from microrna_names(identifier, label)
        return
    iri = known_iri(f"{_IDENTIFIERS[identifier_column]}:{identifier}" if identifier.isdigit() else identifier)
    if not iri:
        raise InputError(f"{identifier[:80]!r} is neither an IRI nor has it a known prefix; write the full IRI")
    description = next((row[column] for column in _DESCRIPTIONS if column != label_column and row.get(column)), "")
    term = Term(iri, label, _kind(row.get("kind", "")) or kind_of(iri, label), description)
    yield Name(label, Rank.SYNONYM if row.get("type", "").upper() == "SYNONYM" else Rank.PREFERRED, term)
    if description:
        yield Name(description, Rank.SYNONYM, term)
    for column, rank in _SYNONYMS.items():
        if cell := row.get(column):
            # HGNC's custom downloads separate symbols by commas, which in any other list belong to the name.
            separator = r"[|,]" if identifier_column == "hgncid" and column != "aliasname" else r"[|;]"
            names = (name.strip() for name in re.split(separator, cell))
            yield from (Name(name, rank, term) for name in names if name not in _ABSENT)


def _kind(cell: str) -> Kind | None:
    try:
        return Kind(cell.lower()) if cell else None
    except ValueError:
        raise InputError(f"the kind {cell[:40]!r} is not one of {', '.join(Kind)}") from None
