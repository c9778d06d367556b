"""Choose what to publish, and hold back what should not go."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from certnano.errors import InputError
from certnano.identifiers import normalise_ids
from certnano.publishing.archive import Archive, Entry
from certnano.publishing.inventory import NANOPUB_URI, Inventory, Item


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """A nanopublication must match one value of every filter that is given."""

    papers: Sequence[str] = ()
    kinds: Sequence[str] = ()
    verdicts: Sequence[str] = ()
    categories: Sequence[str] = ()
    query: str | None = None
    parameters: Mapping[str, str] = field(default_factory=dict)
    include_unlicensed: bool = False
    include_retracted: bool = False


class Hold(StrEnum):
    LICENCE = "licence"
    RETRACTED = "retracted"


@dataclass(frozen=True, slots=True)
class Choice:
    items: list[Item]
    """Each after those that it refers to."""
    held: dict[str, Hold]
    """Why each selected nanopublication that stays behind does."""


def queried_uris(folder: Path, selection: Selection) -> set[str] | None:
    """Every nanopublication that the query's rows name, by its own URI or by one of its graphs."""
    if selection.query is None:
        return None
    from certnano.store import select

    rows = select(folder, selection.query, selection.parameters).rows
    return {match.group() for row in rows for value in row.values() if (match := NANOPUB_URI.match(str(value)))}


def choose(
    inventory: Inventory, archive: Archive, selection: Selection, queried: set[str] | None, published: Iterable[Entry]
) -> Choice:
    """``published`` is what is in force where the choice is going."""
    items = inventory.items
    works = {find_work(inventory, paper) for paper in selection.papers}
    wanted = {uri for uri, item in items.items() if _matches(item, selection, works)}
    if queried is not None:
        versions = {archive.entries[uri].subject for uri in queried if uri in archive.entries}
        wanted = {uri for uri in wanted if uri in queried or items[uri].subject in versions}
    holds = _holds(inventory, archive, selection)
    chosen = wanted - holds.keys()
    results = {entry.subject: entry.result for entry in published if entry.kind != "index"}
    outdated = [item for item in items.values() if results.get(item.subject, item.result) != item.result]
    while True:
        for item in reversed(items.values()):
            if item.uri in chosen:
                chosen.update(uri for uri in item.refers if uri in items)
        # A published verdict must not be left resting on a claim that this run supersedes.
        changing = {item.uri for item in outdated if item.uri in chosen}
        dependants = {item.uri for item in outdated if not changing.isdisjoint(item.refers)} - chosen
        wanted |= dependants
        if not dependants - holds.keys():
            break
        chosen |= dependants - holds.keys()
    return Choice(
        [item for uri, item in items.items() if uri in chosen],
        {uri: hold for uri, hold in holds.items() if uri in wanted},
    )


def find_work(inventory: Inventory, paper: str) -> str:
    ids = normalise_ids(doi=paper, pmid=paper, pmcid=paper if re.match("(?i)pmc", paper) else None, arxiv=paper)
    for name in (paper.strip(), ids.doi, ids.pmid, ids.pmcid, ids.arxiv and not ids.doi and f"arxiv:{ids.arxiv}"):
        if name and (work := inventory.work_of.get(name.lower())):
            return work
    raise InputError(f"no mined paper is {paper!r}; give a DOI, PMID, PMCID, arXiv id or IRI from `export DIR papers`")


def _matches(item: Item, selection: Selection, works: set[str]) -> bool:
    # A category alone asks for claims. It must not bring verdicts on other authors with it.
    asks_for_drift = bool(selection.verdicts) or "drift" in selection.kinds
    category = item.category if item.kind == "assertion" or asks_for_drift else None
    filters = (selection.kinds, item.kind), (selection.verdicts, item.verdict), (selection.categories, category)
    return all(not values or value in values for values, value in filters) and not (
        works and works.isdisjoint(item.works)
    )


def _holds(inventory: Inventory, archive: Archive, selection: Selection) -> dict[str, Hold]:
    holds: dict[str, Hold] = {}
    for uri, item in inventory.items.items():
        if not selection.include_retracted and _is_barred(item, archive):
            holds[uri] = Hold.RETRACTED
        elif item.quotes and not selection.include_unlicensed and not inventory.open_works.issuperset(item.works):
            holds[uri] = Hold.LICENCE
        elif hold := next((holds[other] for other in item.refers if other in holds), None):
            holds[uri] = hold
    return holds


def _is_barred(item: Item, archive: Archive) -> bool:
    """Whether the last word on this finding, under any key, is a retraction."""
    barred = False
    for entry in archive.versions(item.subject):
        if entry.finding == item.finding:
            retraction = archive.retractions.get(entry.uri)
            barred = retraction is not None and retraction.bars
    return barred
