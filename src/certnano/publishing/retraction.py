"""Plan the withdrawal of published nanopublications."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from certnano.errors import IdentityError, InputError
from certnano.folder import OutputFolder
from certnano.nanopubs.drafts.common import LICENCE, describe
from certnano.nanopubs.identity import Identity
from certnano.nanopubs.nanopub import ASSERTION, BASE, THIS, Draft, artifact_code
from certnano.nanopubs.terms import DCT, NPX, PROV, RDFS, Literal
from certnano.publishing.archive import Archive, Entry
from certnano.publishing.dispatch import Dispatch
from certnano.publishing.inventory import KINDS, Inventory, Signer, take_inventory
from certnano.publishing.publication import no_longer_mined
from certnano.publishing.selection import find_work
from certnano.publishing.targets import find_targets
from certnano.publishing.versions import entry_of, mint


@dataclass(frozen=True, slots=True, kw_only=True)
class Withdrawal:
    names: Sequence[str] = ()
    """URIs or codes of nanopublications, or the IRIs of what they are about."""
    papers: Sequence[str] = ()
    stale: bool = False
    reason: str | None = None


def release_retractions(folder: OutputFolder, archive: Archive, identity: Identity, wanted: Withdrawal) -> list[Entry]:
    """Returns what is to be withdrawn, with all that rests on it. Adds the retractions to the uncommitted archive."""
    inventory = take_inventory(folder.trig_files())
    key = Signer.of(identity.agent, identity.public_key).key
    anywhere = {entry.uri for ledger in archive.ledgers for entry in archive.in_force(ledger)}
    published = [entry for uri, entry in archive.entries.items() if uri in anywhere]
    named = {entry.uri for name in wanted.names for entry in _named(name, archive, inventory, anywhere, key)}
    for paper in wanted.papers:
        work = paper if any(paper in entry.works for entry in published) else find_work(inventory, paper)
        named.update(entry.uri for entry in published if work in entry.works)
    going = named | {entry.uri for entry in (no_longer_mined(inventory, published) if wanted.stale else ())}
    for entry in published:
        if entry.kind in ("drift", "chain") and not going.isdisjoint(entry.refers):
            going.add(entry.uri)
    targets = [entry for entry in published if entry.uri in going and entry.signer.key == key]
    if going and not targets:
        raise IdentityError("that was published with a different key, and only the same key can retract it")
    for target in targets:
        if target.uri not in archive.retractions:
            nanopub = mint(_draft(target, identity.agent, wanted.reason), identity)
            entry = replace(entry_of(nanopub, "retraction"), retracts=target.uri, bars=target.uri in named)
            archive.add(entry, nanopub, minted=True)
    return [entry for entry in published if entry.uri in going]


def routes(archive: Archive, withdrawn: Iterable[Entry]) -> dict[str, list[str]]:
    """The retractions that each server needs, by what it was sent."""
    uris = {entry.uri for entry in withdrawn} & archive.retractions.keys()
    needed: dict[str, list[str]] = {}
    for ledger in archive.ledgers:
        for entry in archive.in_force(ledger):
            if entry.uri in uris:
                needed.setdefault(ledger.server, []).append(archive.retractions[entry.uri].uri)
    return needed


def plan_dispatches(
    archive: Archive, withdrawn: Sequence[Entry], servers: Sequence[str], *, production: bool, timeout: float
) -> list[Dispatch]:
    """Without ``servers``, a retraction goes wherever its target went."""
    needed = routes(archive, withdrawn)
    public = {ledger.server for ledger in archive.ledgers if not ledger.test}
    dispatches = []
    for urls in [servers] if servers else [[url] for url in needed]:
        targets = find_targets(urls, production=production or (not servers and urls[0] in public), timeout=timeout)
        # Production registries copy each other, so any of them will do for another.
        served = public if servers and targets.production else targets.urls
        entries = archive.with_references(uri for url in served for uri in needed.get(url, ()))
        dispatches.append(Dispatch(archive=archive, targets=targets, entries=entries))
    return dispatches


def _named(name: str, archive: Archive, inventory: Inventory, in_force: set[str], key: str) -> list[Entry]:
    """The versions in force of what the user names. An empty list if it is retracted already."""
    uri = BASE + (artifact_code(name.strip()) or "")
    known = archive.entries.get(uri) or inventory.items.get(uri)
    versions = archive.versions(known.subject if known else name.strip())
    if versions and versions[0].kind not in (*KINDS, "selection"):
        raise InputError(f"{name} is a {versions[0].kind}, which certnano does not retract")
    if uri in archive.entries and uri not in inventory.items:
        if archive.entries[uri].signer.key != key:
            return [archive.entries[uri]]
        successors = [entry for entry in versions if uri in entry.supersedes and entry.uri in in_force]
        if successors and uri not in in_force:
            raise InputError(f"{name} is superseded already; the version in force is {successors[-1].uri}")
    live = [entry for entry in versions if entry.uri in in_force]
    if not live and not any(entry.uri in archive.retractions for entry in versions):
        raise InputError(f"{name} was not published from this folder, so there is nothing to retract")
    return live


def _draft(target: Entry, agent: str, reason: str | None) -> Draft:
    return Draft(
        assertion=[(agent, NPX.retracts, target.uri)],
        provenance=[(ASSERTION, PROV.wasAttributedTo, agent)],
        pubinfo=describe(
            THIS,
            (NPX.hasNanopubType, NPX.retracts),
            (NPX.hasNanopubType, NPX.ExampleNanopub if target.example else None),
            (RDFS.label, Literal(f"Retraction of {artifact_code(target.uri)}")),
            (RDFS.comment, Literal(reason) if reason else None),
            (DCT.license, LICENCE),
        ),
    )
