"""JATS and its forerunner NLM, from any publisher."""

from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Origin, Paper, SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.jats.bibliography import Bibliography, name_of
from certnano.readers.jats.body import BodyReader
from certnano.readers.licences import find_licence, stated_licence
from certnano.readers.sections import section_kind
from certnano.readers.values import year_in
from certnano.readers.xml import Element, link_of, text_of

_EDITORS_ABSTRACTS = ("executive-summary", "toc", "teaser", "editor", "synopsis", "web-summary", "precis", "standfirst")
"""Digests that the journal writes: their wording is not the authors'."""
_LATER_DATES = ("pmc-release", "nihms-submitted", "update", "corrected", "retracted", "preprint")


def read_jats(article: Element, origin: Origin) -> Paper:
    """Reviews, replies and translations in ``sub-article`` and ``response`` are left out."""
    part = article.find("book-part")
    article = article if part is None else part
    meta = [*article.findall("front/article-meta"), *article.findall("book-part-meta"), article.makeelement("none")][0]
    parts = [child for child in article if child.tag in ("body", "back", "floats-group", "floats-wrap")]
    bibliography = Bibliography(parts)
    builder = PaperBuilder(origin)
    reader = BodyReader(builder, bibliography)
    for abstract in meta.iterfind("abstract"):
        by_editors = abstract.get("abstract-type", "").lower().startswith(_EDITORS_ABSTRACTS)
        if by_editors:
            reader.section(abstract, SectionKind.BACK, "Editor's summary")
        else:
            reader.section(abstract, SectionKind.ABSTRACT, "Abstract")
    for part in parts:
        if part.tag == "back":
            _read_back(part, reader)
        else:
            reader.running_text(part)
    return builder.build(
        ids=_identifiers(meta),
        title=reader.line(meta.find("title-group/article-title")) or reader.line(meta.find("title-group/title")),
        year=_year(meta),
        licence=_licence(meta),
        authors=_authors(meta),
        references=bibliography.references,
        find_citations=bool(bibliography.references) and not reader.found_citations,
        allow_empty=True,
    )


def _read_back(back: Element, reader: BodyReader) -> None:
    for child in back:
        if child.tag == "app-group":
            reader.running_text(child)
        elif child.tag == "app":
            reader.section(child, None)
        elif child.tag not in ("ref-list", "title", "label"):
            methods = section_kind(text_of(child.find("title"))) is SectionKind.METHODS
            reader.section(child, SectionKind.METHODS if methods else SectionKind.BACK)


def _identifiers(meta: Element) -> Identifiers:
    found: dict[str, str] = {}
    # eLife lists the DOI of each version beside the DOI of the article, which is the one that others cite.
    for element in sorted(meta.iterfind("article-id"), key=lambda element: "specific-use" in element.attrib):
        found.setdefault(element.get("pub-id-type", "").lower(), text_of(element))
    return normalise_ids(
        doi=found.get("doi"),
        pmid=found.get("pmid"),
        pmcid=found.get("pmcid") or found.get("pmc"),
        arxiv=found.get("arxiv"),
    )


def _year(meta: Element) -> int | None:
    """The year of first publication."""
    years = [
        (any(word in " ".join(map(str, date.attrib.values())) for word in _LATER_DATES), year)
        for date in meta.iterfind("pub-date")
        if (year := year_in(date.findtext("year") or date.get("iso-8601-date") or text_of(date)))
    ]
    return min(years)[1] if years else year_in(meta.findtext(".//copyright-year"))


def _licence(meta: Element) -> str | None:
    for licence in [*meta.iterfind("permissions/license"), *meta.iterfind("license")]:
        own_link = link_of(licence) or text_of(licence.find("{*}license_ref"))
        links = " ".join(link_of(element) for element in licence.iterdescendants())
        words = text_of(licence)
        known = find_licence(own_link) or find_licence(f"{words} {links}")
        if stated := known or own_link or stated_licence(words) or licence.get("license-type"):
            return stated
    return find_licence(text_of(meta.find(".//copyright-statement")))


def _authors(meta: Element) -> list[str]:
    names = []
    for contributor in meta.iterfind("contrib-group/contrib"):
        name = next(contributor.iter("name", "string-name", "collab"), None)
        if name is not None and contributor.get("contrib-type", "author").lower() == "author":
            names.append(name_of(name))
    return names
