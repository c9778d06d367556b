"""BioC, as XML or JSON: PMC full texts, PubMed abstracts and PubTator exports."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Origin, Paper, Reference, SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.json import Record, as_record, as_records, as_text
from certnano.readers.licences import find_licence, stated_licence
from certnano.readers.paragraph import tidy
from certnano.readers.references import completed, describe, find_ids, parse_reference
from certnano.readers.sections import is_reference_heading, section_kind
from certnano.readers.values import person, person_from_full_name, year_in
from certnano.readers.xml import Element, raw_text, text_of

_SECTION_TYPES = {
    "ABSTRACT": SectionKind.ABSTRACT,
    "INTRO": SectionKind.INTRODUCTION,
    "METHODS": SectionKind.METHODS,
    "RESULTS": SectionKind.RESULTS,
    "CASE": SectionKind.RESULTS,
    "DISCUSS": SectionKind.DISCUSSION,
    "CONCL": SectionKind.CONCLUSION,
    **dict.fromkeys(("ACK_FUND", "AUTH_CONT", "COMP_INT", "ABBR", "SUPPL", "KEYWORD"), SectionKind.BACK),
}
_HEADING = re.compile(r"title(?:_(\d))?")
_NAME = re.compile(r"surname:([^;]*)(?:;given-names:([^;]*))?")
_ENTRY_NUMBER = re.compile(r"\[?(\d{1,4})[.\]] ?")


@dataclass(frozen=True, slots=True)
class _Passage:
    infons: Mapping[str, str]
    text: str

    @property
    def type(self) -> str:
        """Auto-CORPus names a passage by a term of the Information Artifact Ontology instead."""
        names = {"document title": "front", "textual abstract section": "abstract", "references section": "ref"}
        return self.infons.get("type", "").lower() or names.get(self.infons.get("iao_name_1", ""), "")


def is_bioc(record: Record) -> bool:
    return any(isinstance(record.get(key), list) for key in ("documents", "passages", "PubTator3"))


def read_bioc_json(record: Record, origin: Origin) -> Iterator[Paper]:
    for document in (
        [record] if "passages" in record else as_records(record.get("documents") or record.get("PubTator3"))
    ):
        passages = [
            _Passage(
                _json_infons(passage),
                as_text(passage.get("text"))
                or " ".join(as_text(sentence.get("text")) for sentence in as_records(passage.get("sentences"))),
            )
            for passage in as_records(document.get("passages"))
        ]
        infons = {name: as_text(document.get(name)) for name in ("pmid", "pmcid")} | _json_infons(document)
        yield _read(as_text(document.get("id")), infons, passages, origin)


def read_bioc_xml(document: Element, origin: Origin) -> Paper:
    passages = [
        _Passage(
            _xml_infons(passage), " ".join(map(raw_text, passage.findall("text") or passage.findall("sentence/text")))
        )
        for passage in document.iterfind("passage")
    ]
    return _read(text_of(document.find("id")), _xml_infons(document), passages, origin)


def _json_infons(holder: Record) -> dict[str, str]:
    return {name: as_text(value) for name, value in as_record(holder.get("infons")).items()}


def _xml_infons(holder: Element) -> dict[str, str]:
    return {infon.get("key", ""): raw_text(infon) for infon in holder.iterfind("infon")}


def _read(name: str, infons: Mapping[str, str], passages: Sequence[_Passage], origin: Origin) -> Paper:
    title = None
    if passages and passages[0].type in ("front", "title", "t"):
        title, infons, passages = passages[0].text, {**infons, **passages[0].infons}, passages[1:]
    builder = PaperBuilder(origin)
    entries: list[_Passage] = []
    outline: tuple[str, ...] = ()
    for passage in passages:
        section_type = passage.infons.get("section_type", "").upper()
        heading = _HEADING.fullmatch(passage.type)
        if passage.type == "ref" or section_type == "REF":
            entries.extend([] if heading else [passage])
        elif section_type == "REVIEW_INFO" or (heading and is_reference_heading(passage.text)):
            continue
        elif "caption" in passage.type:
            builder.aside(SectionKind.CAPTION, passage.infons.get("id", ""), [passage.text])
        elif passage.type.startswith("table"):
            builder.aside(SectionKind.TABLE, passage.infons.get("id", ""), [passage.text])
        elif passage.type.startswith("footnote"):
            builder.aside(SectionKind.BACK, "Footnote", [passage.text])
        elif heading:
            level = int(heading.group(1) or 1)
            declared = _SECTION_TYPES.get(section_type) if level == 1 else None
            builder.heading(passage.text, level, section_kind(passage.text) or declared if level == 1 else None)
            outline = _outline(passage)
        else:
            if (wanted := _outline(passage)) != outline:
                _open_sections(wanted, builder)
                outline = wanted
            if passage.type.startswith("abstract_title"):
                builder.heading(passage.text, 2, SectionKind.ABSTRACT)
            elif passage.type in ("section", "abstract") and _opens_with_heading(passage.text):
                first, *lines = filter(str.strip, passage.text.splitlines())
                builder.heading(first, None)
                for line in lines:
                    builder.paragraph(line)
            else:
                builder.paragraph(passage.text)
    references = [_reference(entry, place) for place, entry in enumerate(entries, start=1)]
    licence = infons.get("license")
    return builder.build(
        ids=_identifiers(name, infons),
        title=tidy(title or "").removesuffix("."),
        year=year_in(infons.get("year")),
        licence=find_licence(licence or "") or stated_licence(licence),
        authors=_authors(infons),
        references=references,
        find_citations=bool(references),
        allow_empty=True,
    )


def _opens_with_heading(text: str) -> bool:
    """Some converters put a whole section, heading first, in one passage."""
    first, _, rest = text.lstrip().partition("\n")
    return bool(rest.strip()) and len(first) < 100 and section_kind(first) is not None


def _outline(passage: _Passage) -> tuple[str, ...]:
    """The headings over a passage, as far as its own infons tell."""
    if passage.type in ("abstract", "a") or passage.type.startswith("abstract_"):
        return ("ABSTRACT",)
    titles = (passage.infons.get(f"section_title_{level}") for level in (1, 2, 3))
    return tuple(filter(None, titles)) or tuple(filter(None, [passage.infons.get("section_type", "").upper()]))


def _open_sections(outline: Sequence[str], builder: PaperBuilder) -> None:
    builder.resume(0)
    for level, title in enumerate(outline, start=1):
        kind = _SECTION_TYPES.get(title)
        builder.heading(kind.value.capitalize() if kind else title, level, kind)


def _identifiers(name: str, infons: Mapping[str, str]) -> Identifiers:
    """A bare number is a PMID, except in PMC's own exports, where it is the PMCID."""
    pmcid = infons.get("article-id_pmc") or infons.get("pmcid") or (name if name.upper().startswith("PMC") else "")
    pmid = infons.get("article-id_pmid") or infons.get("pmid") or (name if name != pmcid.removeprefix("PMC") else None)
    doi = infons.get("article-id_doi") or infons.get("doi") or find_ids(f"{name} {infons.get('journal', '')}").doi
    return normalise_ids(doi=doi, pmid=pmid, pmcid=pmcid)


def _authors(infons: Mapping[str, str]) -> tuple[str, ...]:
    fields = sorted((len(key), key, value) for key, value in infons.items() if key.startswith("name_"))
    names = [person(*match.groups("")) for *_, value in fields if (match := _NAME.match(value))]
    return tuple(filter(None, names or map(person_from_full_name, infons.get("authors", "").split(","))))


def _reference(entry: _Passage, place: int) -> Reference:
    infons, authors = entry.infons, _authors(entry.infons)
    if not authors and "source" not in infons and "citation" not in infons:
        number = _ENTRY_NUMBER.match(entry.text)
        return (
            parse_reference(entry.text[number.end() :], number.group(1))
            if number
            else parse_reference(entry.text, f"ref{place}")
        )
    title, year = tidy(entry.text).removesuffix(".") or None, year_in(infons.get("year"))
    ids = normalise_ids(doi=infons.get("pub-id_doi"), pmid=infons.get("pub-id_pmid"), pmcid=infons.get("pub-id_pmcid"))
    # Where the article's entry was only partly tagged, "citation" is what remains of it without the tagged parts.
    remainder = re.sub(r"\. \. ", f". {year}. ", infons.get("citation", ""), count=1)
    text = tidy(remainder) if remainder and not authors else describe(authors, year, title, infons.get("source"))
    reference = Reference(key=f"ref{place}", ids=ids, title=title, year=year, authors=authors, text=text)
    return completed(reference, structured=bool(authors))
