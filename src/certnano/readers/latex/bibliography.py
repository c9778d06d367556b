"""A paper's references, from ``thebibliography``, a ``.bbl`` file or ``.bib`` databases."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Reference
from certnano.readers.latex.bibtex import Fields, biblatex_entries, database_entries
from certnano.readers.latex.draft import Draft
from certnano.readers.latex.expansion import Expander
from certnano.readers.latex.sources import Sources
from certnano.readers.latex.structure import draft_paper, plain_text
from certnano.readers.latex.tokens import Cursor, Node, flatten, name_in, nest
from certnano.readers.references import find_ids, parse_reference
from certnano.readers.values import person_from_full_name, year_in

_NATBIB_LABEL = re.compile(r"(.+?)(?: ?\(|, )(\d{4}[a-z]?)\b")
_CITATION_ORDER = re.compile(r"unsrt|ieee|vancouver|nature|-num|sorting=none|aps|science|plos", re.IGNORECASE)
_AND = re.compile(r"\sand\s(?![^{}]{0,200}\})")
_VENUES = ("journal", "journaltitle", "booktitle", "publisher", "school", "institution", "howpublished")


@dataclass(frozen=True, slots=True)
class Entry:
    reference: Reference
    label: str = ""
    """As in ``\\bibitem[label]``."""

    @property
    def author_and_year(self) -> tuple[str, str]:
        if match := _NATBIB_LABEL.match(self.label):
            return match[1], match[2]
        surnames = [author.partition(",")[0] for author in self.reference.authors] or [self.reference.key]
        names = " and ".join(surnames) if len(surnames) < 3 else f"{surnames[0]} et al."
        return names, str(self.reference.year or "n.d.")

    @property
    def has_named_label(self) -> bool:
        return _NATBIB_LABEL.match(self.label) is not None


def find_entries(draft: Draft, sources: Sources, expander: Expander) -> list[Entry]:
    """In printed order. The ``.bbl`` says what was printed; a ``.bib`` beside it adds what the style left out."""
    names = [
        name.strip().removesuffix(".bib")
        for command in ("bibliography", "addbibresource")
        for argument in draft.declared.get(command, ())
        for name in name_in(argument).split(",")
    ]
    lists = draft.declared.get("thebibliography", [])
    fields: dict[str, Fields] = {}
    if not lists:
        paths = [posixpath.splitext(sources.main)[0], *filter(None, map(sources.path, names))]
        compiled = next(filter(None, (sources.read(f"{path}.bbl") for path in paths)), "")
        if not (fields := biblatex_entries(compiled)):
            lists = draft_paper(nest(expander.expand(compiled))).declared.get("thebibliography", [])
    printed = {entry.reference.key: entry for nodes in lists for entry in _items(nodes)}
    in_order = bool(printed or fields)
    for name in dict.fromkeys(names):
        source = sources.read(sources.path(f"{name}.bib")) or ""
        fields = database_entries(source, {*printed, *draft.cited}) | fields
    stored = {key: _reference(key, entry, expander) for key, entry in fields.items()}
    entries = [
        replace(entry, reference=_merged(entry.reference, stored.pop(key, None))) for key, entry in printed.items()
    ]
    rest = [Entry(reference) for reference in stored.values()]
    if in_order:
        return entries + rest
    if _CITATION_ORDER.search(" ".join(draft.settings)):
        places = {key: place for place, key in enumerate(draft.cited)}
        return sorted(rest, key=lambda entry: places.get(entry.reference.key, len(places)))
    return sorted(rest, key=lambda entry: (" ".join(entry.reference.authors).casefold(), entry.reference.year or 0))


def _items(nodes: list[Node]) -> Iterator[Entry]:
    cursor = Cursor(nodes)
    cursor.until("\\bibitem")
    while cursor.peek() is not None:
        label, key = cursor.option() or [], name_in(cursor.argument())
        body = cursor.until("\\bibitem")
        reference = parse_reference(plain_text(body), key)
        linked = find_ids(" ".join(_links(body)))
        ids = _either(linked, reference.ids)
        yield Entry(replace(reference, ids=ids, title=_marked_title(body) or reference.title), plain_text(label))


def _links(nodes: list[Node]) -> Iterator[str]:
    """The targets of ``\\href``, which are not printed."""
    cursor = Cursor(nodes)
    for node in cursor:
        if isinstance(node, list):
            yield from _links(node)
        elif node in ("\\href", "\\Eprint"):
            yield name_in(cursor.argument())


def _marked_title(body: list[Node]) -> str | None:
    """BibTeX's styles put the title in the second block, unless they tag it."""
    cursor = Cursor(body)
    for node in cursor:
        if node == "\\showarticletitle" or (node == "\\bibinfo" and name_in(cursor.argument()) == "title"):
            return plain_text(cursor.argument())
    if "\\bibinfo" in flatten(body):
        return None
    cursor = Cursor(body)
    cursor.until("\\newblock")
    title = re.sub(r"(?:, (?:\w+ )?\d{4}[a-z]?)? ?\.$", "", plain_text(cursor.until("\\newblock")))
    return title.strip("“”,") if title and not re.match(r"\d{4}[a-z]?$|URL |https?:", title) else None


def _reference(key: str, fields: Fields, expander: Expander) -> Reference:
    def text(source: str) -> str:
        return plain_text(nest(expander.expand(re.sub(r"\\?([%&])", r"\\\1", source[:5000]))))

    def raw(name: str) -> str:
        return re.sub(r"[\\{}]", "", fields.get(name, ""))[:500]

    names = _AND.split((fields.get("author") or fields.get("editor", ""))[:20_000])[:100]
    authors = tuple(name for source in names if (name := _surname_first(source, text(source))) and name != "others")
    title = text(fields.get("title", ""))
    year = year_in(fields.get("year") or fields.get("date"))
    venue = text(next(filter(None, map(fields.get, _VENUES)), ""))
    found = find_ids(" ".join((raw("url"), raw("volume"), raw("note"), venue)))
    stated = normalise_ids(doi=raw("doi"), pmid=raw("pmid"), pmcid=raw("pmcid"), arxiv=raw("eprint") or raw("arxivid"))
    parts = ("; ".join(authors), title, venue, str(year or ""))
    return Reference(
        key=key,
        ids=_either(stated, found),
        title=title or None,
        year=year,
        authors=authors,
        text=" ".join(part.rstrip(".") + "." for part in parts if part),
    )


def _surname_first(source: str, name: str) -> str:
    """A name wholly in braces is an organisation's."""
    return name if re.fullmatch(r"\s*\{[^{}]*\}\s*", source) else person_from_full_name(name.rstrip(", "))


def _merged(printed: Reference, stored: Reference | None) -> Reference:
    if stored is None:
        return printed
    return replace(
        printed,
        ids=_either(stored.ids, printed.ids),
        title=stored.title or printed.title,
        year=stored.year or printed.year,
        authors=stored.authors or printed.authors,
    )


def _either(first: Identifiers, second: Identifiers) -> Identifiers:
    return Identifiers(
        doi=first.doi or second.doi,
        pmid=first.pmid or second.pmid,
        pmcid=first.pmcid or second.pmcid,
        arxiv=first.arxiv or second.arxiv,
    )
