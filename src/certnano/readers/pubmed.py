"""PubMed and MEDLINE records: an abstract with its metadata."""

from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Origin, Paper, Reference, SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.formulas import formula_text
from certnano.readers.licences import find_licence
from certnano.readers.paragraph import Paragraph, ParagraphWriter
from certnano.readers.values import person, year_in
from certnano.readers.xml import Element, local_name, raw_text, text_of


def read_pubmed(record: Element, origin: Origin) -> Paper:
    citation = next(record.iter("MedlineCitation", "BookDocument"), record)
    article = next(citation.iterchildren("Article"), citation)
    builder = PaperBuilder(origin)
    builder.heading("Abstract", 1)
    for part in article.findall("Abstract/AbstractText") or citation.findall("OtherAbstract/AbstractText"):
        label = part.get("Label", "").strip()
        if label and label != "UNLABELLED":
            builder.heading(label, 2, SectionKind.ABSTRACT)
        builder.paragraph(_paragraph(part))
    titles = [
        *article.iterfind("ArticleTitle"),
        *article.iterfind("VernacularTitle"),
        *article.iterfind("Book/BookTitle"),
    ]
    dates = [*article.iterfind("Journal/JournalIssue/PubDate"), *article.iterfind("Book/PubDate")]
    found = {element.get("EIdType", ""): text_of(element) for element in article.iterfind("ELocationID")}
    found |= _listed_ids(*record.iterfind("*/ArticleIdList"), *record.iterfind("ArticleIdList"))
    found["pubmed"] = text_of(citation.find("PMID"))
    return builder.build(
        ids=_identifiers(found),
        title=next((_paragraph(title).text.strip().removesuffix(".") for title in titles if text_of(title)), None),
        year=year_in(" ".join(text for date in dates for text in map(raw_text, date))),
        licence=find_licence(text_of(article.find("Abstract/CopyrightInformation"))),
        authors=map(_author, article.findall("AuthorList/Author") or article.findall("Book/AuthorList/Author")),
        references=(_reference(entry, place) for place, entry in enumerate(record.iter("Reference"), start=1)),
        allow_empty=True,
    )


def _paragraph(element: Element) -> Paragraph:
    writer = ParagraphWriter()
    _write(element, writer)
    return writer.take()


def _write(element: Element, writer: ParagraphWriter) -> None:
    writer.add(element.text)
    for child in element:
        if child.tag == "sup":
            writer.superscript(raw_text(child))
        elif local_name(child) in ("math", "DispFormula"):
            writer.add(formula_text(child))
        else:
            _write(child, writer)
        writer.add(child.tail)


def _author(author: Element) -> str:
    parts = {child.tag: child for child in author}
    given = parts.get("ForeName", parts.get("Initials"))
    return person(text_of(parts.get("LastName", parts.get("CollectiveName"))), text_of(given))


def _reference(entry: Element, place: int) -> Reference:
    found = _listed_ids(*entry.iterchildren("ArticleIdList"))
    return Reference(
        key=f"ref{place}", ids=_identifiers(found), text=text_of(next(entry.iterchildren("Citation"), None))
    )


def _listed_ids(*lists: Element) -> dict[str, str]:
    return {element.get("IdType", "pubmed"): element.text or "" for listed in lists for element in listed}


def _identifiers(found: dict[str, str]) -> Identifiers:
    return normalise_ids(doi=found.get("doi"), pmid=found.get("pubmed"), pmcid=found.get("pmc") or found.get("pmcid"))
