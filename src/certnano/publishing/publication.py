"""Plan the publication of a mined folder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from certnano.errors import IdentityError, InputError
from certnano.folder import OutputFolder
from certnano.nanopubs.definitions import definition_files
from certnano.nanopubs.identity import Identity
from certnano.nanopubs.parsing import read_nanopubs
from certnano.publishing.archive import Archive, Entry
from certnano.publishing.dispatch import Dispatch
from certnano.publishing.introduction import prepared_introduction
from certnano.publishing.inventory import KINDS, Inventory, Item, Signer, take_inventory
from certnano.publishing.selection import Choice, Hold, Selection, choose
from certnano.publishing.targets import Targets
from certnano.publishing.versions import Releaser, entry_of

SMALLEST_QUOTA = 1_000
LARGEST_QUOTA = 100_000
_NEAR = 0.8


@dataclass(frozen=True, slots=True, kw_only=True)
class Publication:
    dispatch: Dispatch
    index: str | None
    """The index of all that was chosen."""
    notes: list[str]


def plan_publication(
    folder: OutputFolder,
    archive: Archive,
    identity: Identity,
    targets: Targets,
    selection: Selection,
    *,
    queried: set[str] | None = None,
    recheck: bool = False,
) -> Publication:
    """Validates all that is to go and adds it to the archive, which it leaves uncommitted."""
    inventory = take_inventory(folder.trig_files())
    signer = Signer.of(identity.agent, identity.public_key)
    if inventory.signers - {signer}:
        raise IdentityError(
            f"{folder.path} is not signed with your present identity, and only the same key can supersede or retract; "
            f"run `certnano resign {folder.path}` first"
        )
    # Production registries copy each other, so what one was sent is on all.
    ledgers = [
        ledger
        for ledger in archive.ledgers
        if ledger.test != targets.production and (targets.production or ledger.server in targets.urls)
    ]
    published = [entry for ledger in ledgers for entry in archive.in_force(ledger)]
    choice = choose(inventory, archive, selection, queried, published)
    if not choice.items and not choice.held:
        raise InputError("the selection holds no nanopublication; a query must return their URIs")
    uris, index = _release(archive, identity, choice.items, whole=len(choice.items) == len(inventory.items))
    dispatch = Dispatch(archive=archive, targets=targets, entries=archive.with_references(uris), recheck=recheck)
    if targets.production:
        dispatch.obstacles += _production_obstacles(folder, identity, dispatch.entries)
    signed = {uri for ledger in ledgers for uri in ledger.sent} | {entry.uri for entry in dispatch.entries}
    notes = [
        *_held_notes(inventory, choice),
        *_history_notes(folder, inventory, choice, published, signer),
        *_quota_notes(sum(uri in archive.entries and archive.entries[uri].signer.key == signer.key for uri in signed)),
    ]
    if targets.production:
        notes.append("The namespace https://w3id.org/certnano is not yet registered, so its terms do not resolve.")
    return Publication(dispatch=dispatch, index=index, notes=notes)


def no_longer_mined(inventory: Inventory, published: Iterable[Entry]) -> list[Entry]:
    subjects = {item.subject for item in inventory.items.values()}
    results = {entry.uri: entry for entry in published if entry.kind in KINDS and entry.kind != "index"}
    return [entry for entry in results.values() if entry.subject not in subjects]


def _release(
    archive: Archive, identity: Identity, items: Sequence[Item], *, whole: bool
) -> tuple[list[str], str | None]:
    """The URIs that go out, and their index."""
    if not items:
        return [], None
    definitions = [nanopub for file in definition_files() for nanopub in read_nanopubs(file)]
    for nanopub in definitions:
        archive.add(entry_of(nanopub, "definition"), nanopub, minted=False)
    # It goes only where it is referred to, as a bot's is by the bot's IRI.
    if introduction := prepared_introduction(identity):
        archive.add(entry_of(introduction, "introduction"), introduction, minted=False)
    releaser = Releaser(archive, identity)
    releaser.release(items)
    uris = list(releaser.released.values())
    index = uris[-1] if whole and items[-1].kind == "index" else releaser.index(uris)
    return [*(nanopub.uri for nanopub in definitions), *uris, index], index


def _production_obstacles(folder: OutputFolder, identity: Identity, entries: Sequence[Entry]) -> Iterator[str]:
    if identity.anonymous:
        yield f"production takes no anonymous key: run `certnano setup`, then `certnano resign {folder.path}`"
    if examples := sum(entry.example for entry in entries):
        yield f"production takes no example nanopublications, and {examples:,} of these are examples"


def _held_notes(inventory: Inventory, choice: Choice) -> Iterator[str]:
    held = Counter(choice.held.values())
    if held[Hold.LICENCE]:
        items = (inventory.items[uri] for uri, hold in choice.held.items() if hold is Hold.LICENCE)
        closed = sorted({work for item in items for work in item.works} - inventory.open_works)
        named = f" ({', '.join(closed[:3])}{f' and {len(closed) - 3:,} more' * (len(closed) > 3)})" * bool(closed)
        yield (
            f"{held[Hold.LICENCE]:,} held back: they quote a paper with no Creative Commons or public-domain "
            f"licence{named}, or refer to one that does. --include-unlicensed sends them."
        )
    if held[Hold.RETRACTED]:
        yield (
            f"{held[Hold.RETRACTED]:,} held back: you retracted them, or something that they refer to. "
            "--include-retracted sends them again."
        )


def _history_notes(
    folder: OutputFolder, inventory: Inventory, choice: Choice, published: Sequence[Entry], signer: Signer
) -> Iterator[str]:
    subjects = {item.subject for item in choice.items}
    if foreign := {entry.uri for entry in published if entry.subject in subjects and entry.signer.key != signer.key}:
        yield (
            f"{len(foreign):,} were published before with a different key. Only the same key can supersede or "
            "retract, so the old ones stay in force beside the new."
        )
    if stale := no_longer_mined(inventory, published):
        yield (
            f"{len(stale):,} were published but are no longer mined, and stay in force. "
            f"`certnano retract {folder.path} --stale` withdraws them."
        )


def _quota_notes(total: int) -> Iterator[str]:
    start = f"This brings your key to {total:,} nanopublications from this folder."
    if total >= _NEAR * LARGEST_QUOTA:
        yield f"{start} The largest default quota is {LARGEST_QUOTA:,}; use a registry and key of your own."
    elif total >= _NEAR * SMALLEST_QUOTA:
        yield f"{start} Where a registry enforces a quota, it can be as low as {SMALLEST_QUOTA:,}."
