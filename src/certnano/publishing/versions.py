"""Release nanopublications into the archive: as mined, as an equal one released before, or as a new version."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby

from msgspec.structs import replace

from certnano.errors import InvalidNanopubError
from certnano.nanopubs.drafts.index import mint_index
from certnano.nanopubs.identity import Identity
from certnano.nanopubs.minting import fixed_date, timestamp
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft, Graph, Nanopub, artifact_code, local
from certnano.nanopubs.shacl import shape_problems
from certnano.nanopubs.signing import sign
from certnano.nanopubs.terms import DCT, NPX, PROV, RDFS, Literal
from certnano.nanopubs.verification import is_signed, literal_problems, size_problems, verify
from certnano.publishing.archive import Archive, Entry
from certnano.publishing.inventory import Item, Signer, digest, portable, read_mined, references, signer_of

_CLOCK_TOLERANCE = timedelta(seconds=60)


def check(nanopub: Nanopub) -> None:
    """Refuse what a registry would refuse or silently drop, and what breaks the shapes."""
    problems = verify(nanopub) + literal_problems(nanopub) + size_problems(nanopub) + shape_problems(nanopub.triples())
    if not (is_signed(nanopub) and artifact_code(nanopub.uri)):
        problems.append("it is not signed")
    if not problems and any(map(_is_future, nanopub.info(DCT.created))):
        problems.append("it is dated in the future; check the clock and SOURCE_DATE_EPOCH")
    if problems:
        raise InvalidNanopubError(f"nothing was sent, because <{nanopub.uri}> is not valid: {problems[0]}")


def entry_of(nanopub: Nanopub, kind: str, subject: str | None = None) -> Entry:
    return Entry(
        uri=nanopub.uri,
        kind=kind,
        subject=subject or nanopub.uri,
        signer=signer_of(nanopub),
        label=next((label.text for label in nanopub.info(RDFS.label) if isinstance(label, Literal)), ""),
        refers=references(nanopub),
        example=NPX.ExampleNanopub in nanopub.info(NPX.hasNanopubType),
        supersedes=tuple(map(str, nanopub.info(NPX.supersedes))),
    )


def mint(draft: Draft, identity: Identity) -> Nanopub:
    nanopub = sign(draft, identity, fixed_date() or timestamp())
    check(nanopub)
    return nanopub


class Releaser:
    def __init__(self, archive: Archive, identity: Identity) -> None:
        self._archive, self._identity = archive, identity
        self._signer = Signer.of(identity.agent, identity.public_key)
        self.released: dict[str, str] = {}
        """The URI that goes out for each mined one."""

    def release(self, items: Iterable[Item]) -> None:
        """Each item must come after those that it refers to."""
        for file, group in groupby(items, key=lambda item: item.file):
            mined: dict[str, Nanopub] = {}
            for item in group:
                earlier = self._archive.versions(item.subject, self._signer.key)
                renamed = {uri: self.released[uri] for uri in item.refers if uri in self.released}
                if earlier and self._stands_for(earlier[-1], item.result, renamed.values()):
                    self.released[item.uri] = earlier[-1].uri
                else:
                    mined = mined or {nanopub.uri: nanopub for nanopub in read_mined(file)}
                    self.released[item.uri] = self._add(item, mined[item.uri], earlier, renamed)

    def index(self, uris: Sequence[str]) -> str:
        """An index of released nanopublications. The same members give the same index."""
        example = any(self._archive.entries[uri].example for uri in uris)
        return mint_index("Index of published results", self._index_page, elements=uris, example=example)

    def _index_page(self, draft: Draft) -> str:
        about_itself = [triple for triple in draft.pubinfo if triple[2] == NPX.IncompleteIndex]
        subject = "selection " + digest(Graph(ASSERTION, draft.assertion + about_itself))
        for entry in self._archive.versions(subject):
            if entry.signer == self._signer and entry.uri not in self._archive.retractions:
                return entry.uri
        nanopub = mint(draft, self._identity)
        self._archive.add(entry_of(nanopub, "selection", subject), nanopub, minted=True)
        return nanopub.uri

    def _stands_for(self, entry: Entry, result: str, refers: Iterable[str]) -> bool:
        same = (entry.result, entry.signer) == (result, self._signer) and set(refers) <= set(entry.refers)
        return same and entry.uri not in self._archive.retractions

    def _add(self, item: Item, mined: Nanopub, earlier: Sequence[Entry], renamed: dict[str, str]) -> str:
        check(mined)
        if unknown := [uri for uri in item.refers if uri not in renamed and uri not in self._archive.entries]:
            raise InvalidNanopubError(
                f"nothing was sent, because <{item.uri}> refers to <{unknown[0]}>, which is not at hand; "
                "run the same `certnano mine` command again"
            )
        nanopub = mined
        if earlier or any(old != new for old, new in renamed.items()):
            nanopub = mint(_version(mined, earlier, renamed), self._identity)
        entry = entry_of(nanopub, item.kind, item.subject)
        entry = replace(entry, result=item.result, finding=item.finding, works=item.works)
        self._archive.add(entry, nanopub, minted=nanopub is not mined)
        return nanopub.uri


def _version(mined: Nanopub, earlier: Sequence[Entry], renamed: dict[str, str]) -> Draft:
    """It supersedes every earlier version, since a server may hold an old one and none of those between."""
    assertion, provenance, pubinfo = (portable(mined, graph, renamed).triples for graph in mined.graphs[1:])
    return Draft(
        assertion=assertion,
        provenance=provenance,
        pubinfo=[
            *((s, p, o) for s, p, o in pubinfo if s != local("sig") and p not in (DCT.creator, DCT.created)),
            (THIS, PROV.alternateOf, mined.uri),
            *((THIS, NPX.supersedes, entry.uri) for entry in earlier),
        ],
    )


def _is_future(created: object) -> bool:
    assert isinstance(created, Literal)
    return datetime.fromisoformat(created.text).astimezone(UTC) > datetime.now(UTC) + _CLOCK_TOLERANCE
