"""TEI as GROBID writes it."""

from collections.abc import Iterator

from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Origin, Paper, Reference, SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.formulas import shortened
from certnano.readers.licences import find_licence, stated_licence
from certnano.readers.paragraph import Paragraph, ParagraphWriter
from certnano.readers.references import completed, describe
from certnano.readers.values import person, year_in
from certnano.readers.xml import Element, raw_text, text_of

_ID = "{http://www.w3.org/XML/1998/namespace}id"


def read_tei(tei: Element, origin: Origin) -> Paper:
    builder = PaperBuilder(origin)
    for abstract in tei.iterfind("teiHeader/profileDesc/abstract"):
        builder.heading("Abstract", 1)
        for paragraph in list(abstract.iter("p")) or [abstract]:
            builder.paragraph(_paragraph(paragraph))
    builder.resume(0)
    for body in tei.iterfind("text/body"):
        _read_division(body, builder)
    for division in tei.iterfind("text/back/div"):
        kind = division.get("type", "")
        if kind == "annex":
            builder.resume(0)
            _read_division(division, builder)
        elif kind != "references":
            title = text_of(division.find(".//head")) or kind.capitalize()
            builder.aside(SectionKind.BACK, title, map(_paragraph, division.iter("p")))
    source = next(tei.iterfind("teiHeader/fileDesc/sourceDesc/biblStruct"), tei.makeelement("biblStruct"))
    references = [_reference(entry, place) for place, entry in enumerate(tei.iterfind("text//listBibl/biblStruct"))]
    return builder.build(
        ids=_identifiers(source),
        title=text_of(tei.find("teiHeader/fileDesc/titleStmt/title")),
        year=_year(tei.find("teiHeader/fileDesc/publicationStmt")) or _year(source),
        licence=_licence(tei),
        authors=_authors(source),
        references=references,
        find_citations=bool(references),
        allow_empty=True,
    )


def _read_division(division: Element, builder: PaperBuilder) -> None:
    """GROBID cuts a paragraph at each displayed formula; the pieces are joined again here."""
    writer = ParagraphWriter()
    after_formula = False
    for child in division:
        if child.tag == "formula":
            writer.add(f" {_formula(child)} ")
            after_formula = True
            continue
        if not (after_formula and child.tag == "p"):
            builder.paragraph(writer.take())
        after_formula = False
        if child.tag == "head":
            builder.heading(f"{child.get('n', '')} {text_of(child)}", None)
        elif child.tag in ("div", "list"):
            _read_division(child, builder)
        elif child.tag == "figure":
            _read_figure(child, builder)
        elif child.tag == "note":
            builder.aside(SectionKind.BACK, "Footnote", [_paragraph(child)])
        elif child.tag != "listBibl":
            _write(child, writer)
    builder.paragraph(writer.take())


def _read_figure(figure: Element, builder: PaperBuilder) -> None:
    label = text_of(figure.find("head"))[:100]
    builder.aside(SectionKind.CAPTION, label, map(_paragraph, figure.iterfind("figDesc")))
    builder.aside(SectionKind.TABLE, label, map(_paragraph, [*figure.iter("row"), *figure.iterfind("note")]))


def _paragraph(element: Element) -> Paragraph:
    writer = ParagraphWriter()
    _write(element, writer)
    return writer.take()


def _write(element: Element, writer: ParagraphWriter) -> None:
    writer.add(element.text)
    for place, child in enumerate(element):
        if child.tag == "ref" and child.get("type") == "bibr":
            writer.cite(raw_text(child), (target.removeprefix("#") for target in child.get("target", "").split()))
        elif child.tag == "formula":
            writer.add(_formula(child))
        elif child.tag == "hi" and child.get("rend", "").startswith("sup") and not len(child):
            writer.superscript(raw_text(child))
        else:
            writer.add(" | " if child.tag == "cell" and place else " " if child.tag in ("s", "p", "lb", "item") else "")
            _write(child, writer)
        writer.add(child.tail)


def _formula(formula: Element) -> str:
    return shortened(formula.text or "")


def _reference(entry: Element, place: int) -> Reference:
    titles = [*entry.iterfind("analytic/title"), *entry.iterfind("monogr/title[@level='m']")]
    title = next(filter(None, map(text_of, titles)), None)
    authors, year = tuple(_authors(entry)), _year(entry)
    details = [*map(text_of, entry.iter("idno")), *(link.get("target", "") for link in entry.iter("ptr"))]
    text = text_of(entry.find("note[@type='raw_reference']")) or describe(
        authors, year, title, text_of(entry.find("monogr/title[@level='j']")), *details
    )
    key = entry.get(_ID) or f"b{place}"
    return completed(
        Reference(key=key, ids=_identifiers(entry), title=title, year=year, authors=authors, text=text), structured=True
    )


def _identifiers(entry: Element) -> Identifiers:
    found = {element.get("type", "").lower(): text_of(element) for element in entry.iter("idno")}
    return normalise_ids(**{name: found.get(name) for name in ("doi", "pmid", "pmcid", "arxiv")})


def _authors(entry: Element) -> Iterator[str]:
    for name in entry.findall("analytic/author/persName") or entry.findall("monogr/author/persName"):
        yield person(text_of(name.find("surname")), " ".join(map(text_of, name.iterfind("forename"))))


def _year(element: Element | None) -> int | None:
    dates = () if element is None else element.iter("date")
    return next(filter(None, (year_in(date.get("when") or raw_text(date)) for date in dates)), None)


def _licence(tei: Element) -> str | None:
    availability = tei.find("teiHeader/fileDesc/publicationStmt/availability")
    if availability is None:
        return None
    targets = " ".join(licence.get("target", "") for licence in availability.iter("licence"))
    return find_licence(f"{targets} {text_of(availability)}") or stated_licence(text_of(availability.find("licence")))
