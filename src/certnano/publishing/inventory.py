"""What a mined folder holds, in records light enough to keep for a whole corpus."""

import hashlib
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from certnano.errors import InvalidNanopubError, OutputError
from certnano.folder import OutputFolder
from certnano.nanopubs.canonical import canonical_text, substitute
from certnano.nanopubs.nanopub import BASE, THIS, Graph, Nanopub
from certnano.nanopubs.parsing import read_nanopubs
from certnano.nanopubs.terms import CN, DCT, FABIO, NPX, OA, ORCA, PRISM, PROV, Literal, Term

KINDS = ("paper", "assertion", "drift", "chain", "index")
NANOPUB_URI = re.compile(re.escape(BASE) + r"RA[A-Za-z0-9_-]{43}")

_KIND_OF: dict[Term, str] = {CN[f"{kind.title()}Nanopub"]: kind for kind in KINDS}
_HISTORY = NPX.supersedes, NPX.retracts, PROV.alternateOf
_WORKS = CN.citingWork, CN.citedWork, CN.originWork, CN.work, OA.hasSource
_IDENTIFIERS = {PRISM.doi: "", FABIO.hasPubMedId: "", FABIO.hasPubMedCentralId: "", FABIO.hasArXivId: "arxiv:"}
_OPEN_LICENCE = re.compile(
    r"https?://(www\.)?creativecommons\.org/(licenses|publicdomain)/.*|cc[ -]?(0|by)([ -](nc|nd|sa|\d\.\d))*"
    r"|(in the )?public[ -]domain( mark( 1\.0)?)?\.?",
    re.IGNORECASE,
)


class Signer(NamedTuple):
    agent: str
    key: str
    """The SHA-256 of the public key's text, by which registries know it too."""

    @classmethod
    def of(cls, agent: str, public_key: str) -> "Signer":
        return cls(sys.intern(agent), sys.intern(hashlib.sha256(public_key.encode()).hexdigest()))


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """One mined nanopublication."""

    uri: str
    file: Path
    kind: str
    subject: str
    """What it is about, which stays the same from run to run."""
    result: str
    """A digest of its assertion and provenance, and of the results that it refers to. Dates and keys leave no trace."""
    finding: str
    """A coarser digest, which a new model or score does not change. A retraction is of the finding."""
    refers: tuple[str, ...]
    works: tuple[str, ...]
    quotes: bool
    """Whether it holds words of its work."""
    verdict: str | None
    category: str | None
    example: bool


@dataclass(slots=True)
class Inventory:
    items: dict[str, Item] = field(default_factory=dict)
    """By URI. Each comes after those that it refers to."""
    signers: set[Signer] = field(default_factory=set)
    open_works: set[str] = field(default_factory=set)
    """Those under a Creative Commons licence or in the public domain."""
    work_of: dict[str, str] = field(default_factory=dict)
    """By each identifier, in lower case."""


def open_finished(path: Path) -> OutputFolder:
    folder = OutputFolder.open(path)
    if not folder.complete:
        raise OutputError(f"mining into {path} has not finished; run the same `certnano mine` command again")
    return folder


def take_inventory(files: Iterable[Path]) -> Inventory:
    inventory = Inventory()
    for file in files:
        pages = 0
        for nanopub in read_mined(file):
            item = _item(nanopub, file, inventory.items, pages + 1)
            pages += item.kind == "index"
            inventory.items[item.uri] = item
            inventory.signers.add(signer_of(nanopub))
            if item.kind == "paper":
                _note_paper(inventory, item.subject, nanopub.assertion)
    return inventory


def read_mined(file: Path) -> list[Nanopub]:
    try:
        return read_nanopubs(file)
    except InvalidNanopubError as error:
        raise InvalidNanopubError(f"{file} is damaged: {error}. Delete it and mine again") from None


def signer_of(nanopub: Nanopub) -> Signer:
    agent, key = (_first([nanopub.pubinfo], predicate) or "" for predicate in (NPX.signedBy, NPX.hasPublicKey))
    return Signer.of(agent, key)


def references(nanopub: Nanopub) -> tuple[str, ...]:
    """The other nanopublications that it builds on. Those that it replaces or withdraws are not among them."""
    named = (o for _, p, o in nanopub.triples() if isinstance(o, str) and o.startswith(BASE) and p not in _HISTORY)
    found = {match.group() for iri in named if (match := NANOPUB_URI.match(iri))}
    return tuple(map(sys.intern, sorted(found - {nanopub.uri})))


def portable(nanopub: Nanopub, graph: Graph, renamed: Mapping[str, str]) -> Graph:
    """A graph as a draft holds it, with the nanopublications that it refers to renamed."""
    name, triples = substitute(graph, nanopub.uri, THIS)
    return Graph(name, [(s, p, renamed.get(o, o) if isinstance(o, str) else o) for s, p, o in triples])


def digest(*graphs: Graph) -> str:
    return hashlib.sha256(canonical_text(graphs)).hexdigest()[:32]


def _item(nanopub: Nanopub, file: Path, earlier: Mapping[str, Item], index_page: int) -> Item:
    types = nanopub.info(NPX.hasNanopubType)
    kind = next((_KIND_OF[iri] for iri in types if iri in _KIND_OF), None)
    about = next(map(str, nanopub.info(NPX.introduces) + nanopub.info(NPX.describes) + nanopub.info(DCT.subject)), "")
    if kind is None or (kind != "index" and not about):
        raise InvalidNanopubError(f"{file}: <{nanopub.uri}> is not a nanopublication that certnano mined")
    refers = references(nanopub)
    results = {uri: earlier[uri].result for uri in refers if uri in earlier}
    content = assertion, _ = [portable(nanopub, graph, results) for graph in (nanopub.assertion, nanopub.provenance)]
    works = {str(o) for graph in content for _, p, o in graph.triples if p in _WORKS}
    if about and kind in ("paper", "index"):
        works.add(about)
    category = _first(content, CN.citingCategory if kind == "drift" else ORCA.hasConfidenceLevel)
    verdict = _first(content, CN.verdict) if kind == "drift" else None
    if verdict:
        finding = Graph(verdict, [triple for triple in assertion.triples if triple[1] == CN.citedClaim])
    else:
        finding = Graph(category or "", assertion.triples)
    return Item(
        uri=sys.intern(nanopub.uri),
        file=file,
        kind=kind,
        subject=f"index {index_page} of {about or 'the corpus'}" if kind == "index" else about,
        result=digest(*content),
        finding=digest(finding),
        refers=refers,
        works=tuple(map(sys.intern, sorted(works))),
        quotes=_first(content, OA.exact) is not None,
        verdict=verdict and verdict.rpartition("#")[2].lower(),
        category=category and category[-1],
        example=NPX.ExampleNanopub in types,
    )


def _note_paper(inventory: Inventory, work: str, assertion: Graph) -> None:
    inventory.work_of[work.lower()] = work
    for _, predicate, term in assertion.triples:
        if predicate in _IDENTIFIERS:
            inventory.work_of[_IDENTIFIERS[predicate] + _text(term).lower()] = work
        elif predicate in (DCT.license, DCT.rights) and is_open(_text(term)):
            inventory.open_works.add(work)


def is_open(licence: str) -> bool:
    return _OPEN_LICENCE.fullmatch(licence) is not None


def _first(graphs: Iterable[Graph], predicate: str) -> str | None:
    return next((_text(o) for graph in graphs for _, p, o in graph.triples if p == predicate), None)


def _text(term: Term) -> str:
    return term.text if isinstance(term, Literal) else term
