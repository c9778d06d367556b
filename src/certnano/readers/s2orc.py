"""S2ORC in its layouts of 2019 to 2021, the output of doc2json, and CORD-19."""

from collections.abc import Iterator

from certnano.identifiers import normalise_ids
from certnano.model.paper import Citation, Identifiers, Origin, Paper, Reference, SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.formulas import PLACEHOLDER
from certnano.readers.json import Record, as_record, as_records, as_text
from certnano.readers.paragraph import Paragraph, tidy
from certnano.readers.references import completed, describe
from certnano.readers.sections import section_kind
from certnano.readers.values import person, person_from_full_name, year_in

_PARSES = ("jats_parse", "latex_parse", "pdf_parse", "grobid_parse")
"""Best first."""
_ID_NAMES = {
    "doi": ("doi",),
    "pmid": ("pmid", "pubmed_id", "pubmed"),
    "pmcid": ("pmcid", "pmc_id", "pmc", "pubmedcentral"),
    "arxiv": ("arxiv", "arxiv_id"),
}


def is_s2orc(record: Record) -> bool:
    return any(key in record for key in ("body_text", *_PARSES)) or ("paper_id" in record and "abstract" in record)


def read_s2orc(record: Record, origin: Origin) -> Paper:
    parses = [as_record(record.get(name)) for name in _PARSES]
    parse = next((parse for parse in parses if parse.get("body_text")), None) or next(filter(None, parses), record)
    metadata = record | as_record(record.get("metadata"))
    builder = PaperBuilder(origin)
    builder.heading("Abstract", 1)
    abstract = as_records(parse.get("abstract")) or [{"text": metadata.get("abstract")}]
    for block in abstract:
        builder.paragraph(_paragraph(block))
    builder.resume(0)
    _read_body(as_records(parse.get("body_text")), builder)
    for entry in map(as_record, as_record(parse.get("ref_entries")).values()):
        kind = SectionKind.BACK if entry.get("type_str", entry.get("type")) == "footnote" else SectionKind.CAPTION
        if entry.get("type_str", entry.get("type")) not in ("equation", "section"):
            builder.aside(kind, "", [_paragraph(entry)])
    for block in as_records(parse.get("back_matter")):
        title = as_text(block.get("section"))
        kind = SectionKind.OTHER if title == "annex" else section_kind(title) or SectionKind.BACK
        builder.aside(kind, title, [_paragraph(block)])
    references = [_reference(key, as_record(entry)) for key, entry in as_record(parse.get("bib_entries")).items()]
    return builder.build(
        ids=_identifiers({"pmcid": _pmcid(record)} | metadata | as_record(metadata.get("identifiers"))),
        title=as_text(metadata.get("title")),
        year=year_in(as_text(metadata.get("year"))),
        authors=_authors(metadata),
        references=references,
        find_citations=bool(references),
        allow_empty=True,
    )


def _read_body(blocks: list[Record], builder: PaperBuilder) -> None:
    current = ("", "")
    for block in blocks:
        number, path = as_text(block.get("sec_num")), as_text(block.get("section"))
        if path and (number, path) != current:
            current = (number, path)
            # CORD-19's PMC parses list a heading's parents after it; doc2json's LaTeX parses list them before.
            titles = path.split(" ::: ")[::-1] if " ::: " in path else path.split("::")
            for level, title in enumerate(titles, start=1):
                builder.heading(title if len(titles) > 1 else f"{number} {title}", level if len(titles) > 1 else None)
        builder.paragraph(_paragraph(block))


def _paragraph(block: Record) -> Paragraph:
    text = as_text(block.get("text"))
    if text == "EQUATION":
        return Paragraph(PLACEHOLDER)
    citations = []
    for span in as_records(block.get("cite_spans")):
        start, end, marker = span.get("start"), span.get("end"), as_text(span.get("text") or span.get("mention"))
        if isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text):
            # Offsets in these files are sometimes a few characters out, and the marker's own text shows by how much.
            if marker and text[start:end] != marker and (found := text.find(marker, max(start - 10, 0), end + 10)) >= 0:
                start, end = found, found + len(marker)
            citations.append(Citation(start=start, end=end, keys=(as_text(span.get("ref_id")),)))
    return Paragraph(text, tuple(citations))


def _reference(key: str, entry: Record) -> Reference:
    authors, year = tuple(_authors(entry)), year_in(as_text(entry.get("year")))
    title = tidy(as_text(entry.get("title"))) or None
    text = tidy(as_text(entry.get("raw_text"))) or describe(authors, year, title, as_text(entry.get("venue")))
    ids = _identifiers(as_record(entry.get("other_ids")))
    return completed(
        Reference(key=key, ids=ids, title=title, year=year, authors=authors, text=text), structured=bool(title)
    )


def _identifiers(fields: Record) -> Identifiers:
    found = {key.lower(): as_text(value) for key, value in fields.items() if value}
    return normalise_ids(**{kind: next(filter(None, map(found.get, names)), None) for kind, names in _ID_NAMES.items()})


def _pmcid(record: Record) -> str | None:
    name = as_text(record.get("paper_id"))
    return name if name.startswith("PMC") else None


def _authors(holder: Record) -> Iterator[str]:
    authors = holder.get("authors")
    for author in authors if isinstance(authors, list) else ():
        fields = as_record(author)
        given = f"{as_text(fields.get('first'))} {as_text(fields.get('middle'))}"
        if name := person(as_text(fields.get("last")), given) or person_from_full_name(
            as_text(fields.get("name", author))
        ):
            yield name
