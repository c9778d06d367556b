"""The reference list of a JATS article, and what each ``xref`` points to."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from certnano.identifiers import normalise_ids
from certnano.model.paper import Reference
from certnano.readers.author_year import ReferenceIndex
from certnano.readers.numeric import numbers_in
from certnano.readers.paragraph import tidy
from certnano.readers.references import completed, find_ids
from certnano.readers.values import person, person_from_full_name, year_in
from certnano.readers.xml import Element, link_of, raw_text, text_of

_CITATIONS = ("element-citation", "mixed-citation", "citation", "nlm-citation")
_STYLING = frozenset({"italic", "bold", "sub", "sup", "sc", "underline", "monospace"})
_GAPS = {"given-names": " ", "surname": " ", "suffix": " ", "volume": " ", "lpage": "–"}
_GAPS |= dict.fromkeys(("name", "string-name", "collab", "etal", "issue", "fpage", "elocation-id"), ", ")
_WHOLE_WORKS = ("book", "thesis", "report", "software", "web", "webpage", "patent")
_NUMBER_LIST = re.compile(r"[\[(]?\d+(?:\s?[,;–−-]\s?\d+)+[\])]?")
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[.,;:)\]](?!\d{4}/))|(?<=[(\[]) ")


class Bibliography:
    def __init__(self, parts: Iterable[Element]) -> None:
        self.references: list[Reference] = []
        self._keys: dict[str, list[str]] = {}
        self._labels: dict[str, str] = {}
        self._by_number: dict[str, list[str]] = {}
        entries = (entry for part in parts for entry in part.iter("ref"))
        for place, entry in enumerate(entries, start=1):
            key = entry.get("id") or f"ref{place}"
            works = list(_works(entry, key))
            self.references.extend(reference for _, reference in works)
            self._keys[key] = [reference.key for _, reference in works]
            for citation, reference in works:
                self._keys.setdefault(citation.get("id", key), [reference.key])
            self._labels[key] = text_of(entry.find("label")).strip(".[]() ") or str(place)
            self._by_number.setdefault(self._labels[key], self._keys[key])
        self._index = ReferenceIndex(self.references)

    def cited_by(self, xref: Element) -> list[str]:
        """The keys that an ``xref`` names. One that reads "3–6" often points only to its first reference."""
        keys = [key for target in xref.get("rid", "").split() for key in self._keys.get(target, ())]
        marker = raw_text(xref).strip()
        if keys and _NUMBER_LIST.fullmatch(marker):
            listed = [key for number in numbers_in(marker) for key in self._by_number.get(str(number), ())]
            return listed if set(keys) <= set(listed) else keys
        return self._index.corrected(marker, keys[0]) if len(keys) == 1 else keys

    def label(self, key: str) -> str:
        return self._labels.get(key, key)


def name_of(name: Element) -> str:
    if name.tag == "collab":
        return tidy(name.text or "") or text_of(name)
    parts = {child.tag: raw_text(child) for child in name}
    if "surname" not in parts:
        return person_from_full_name(raw_text(name))
    return person(parts["surname"], parts.get("given-names", ""))


def printed(citation: Element) -> str:
    """An entry as text. Publishers often leave the punctuation between its fields to the typesetter."""
    return _SPACE_BEFORE_PUNCTUATION.sub("", tidy(_punctuated(citation)))


def _punctuated(element: Element) -> str:
    pieces = [element.text or ""]
    bare = False  # Whether nothing is printed after the last field.
    for child in element:
        if bare and child.tag not in _STYLING:
            pieces[-1] = pieces[-1].rstrip()
            pieces.append(_GAPS.get(child.tag) or (" " if pieces[-1].endswith((".", "?", ":")) else ". "))
        elif child.tag == "pub-id":
            pieces.append(" ")
        inner = _punctuated(child) if len(child) else child.text or ("et al." if child.tag == "etal" else "")
        tail = child.tail or ""
        pieces.append(inner + tail)
        bare = child.tag not in _STYLING and not tail.strip()
    return "".join(pieces)


def _works(entry: Element, key: str) -> Iterator[tuple[Element, Reference]]:
    """Chemistry journals put several works under one number."""
    citations = [child for child in entry if child.tag in _CITATIONS]
    if len({citation.tag for citation in citations}) != 1:  # None, or alternative forms of one work.
        citations = [next(entry.iter("element-citation"), next(entry.iter(*_CITATIONS), entry))]
    for place, citation in enumerate(citations, start=1):
        yield citation, _reference(citation, key if place == 1 else f"{key}#{place}")


def _reference(citation: Element, key: str) -> Reference:
    fields: dict[str, str] = {}
    links: list[str] = []
    for element in citation.iter("article-title", "chapter-title", "data-title", "part-title", "source", "year"):
        fields.setdefault(element.tag, raw_text(element))
    for element in citation.iter("pub-id", "object-id", "ext-link", "uri"):
        kind = (element.get("pub-id-type") or element.get("ext-link-type") or "").lower()
        fields.setdefault(kind, link_of(element) or raw_text(element))
        links.append(unquote(link_of(element)))
        if element.tag == "pub-id":
            fields[kind] = raw_text(element)
    linked = find_ids(" ".join(links))
    titles = [fields.get(name) for name in ("article-title", "chapter-title", "data-title", "part-title")]
    if (citation.get("publication-type") or citation.get("citation-type")) in _WHOLE_WORKS:
        titles.append(fields.get("source"))
    reference = Reference(
        key=key,
        ids=normalise_ids(
            doi="".join(fields.get("doi", "").split()) or linked.doi,
            pmid=fields.get("pmid") or fields.get("pubmed") or fields.get("medline") or linked.pmid,
            pmcid=fields.get("pmcid") or fields.get("pmc") or linked.pmcid,
            arxiv=fields.get("arxiv") or linked.arxiv,
        ),
        title=tidy(next(filter(None, titles), "")).removesuffix(".") or None,
        year=year_in(fields.get("year")),
        authors=tuple(filter(None, map(name_of, _author_names(citation)))),
        text=printed(citation),
    )
    return completed(reference, structured="source" in fields and bool(reference.authors))


def _author_names(citation: Element) -> list[Element]:
    groups = citation.findall("person-group")
    written_by = [group for group in groups if group.get("person-group-type", "author") == "author"]
    for holders in (written_by, [citation], groups):
        if names := [name for holder in holders for name in holder if name.tag in ("name", "string-name", "collab")]:
            return names
    return []
