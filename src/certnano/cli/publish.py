"""``publish`` and ``retract``."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

if TYPE_CHECKING:
    from certnano.folder import OutputFolder
    from certnano.publishing.archive import Archive
    from certnano.publishing.delivery import Pace
    from certnano.publishing.dispatch import Dispatch

app = typer.Typer()

_REASONS_SHOWN = 10
_COLUMNS = "nanopub", "kind", "status", "label", "supersedes", "reason"


class Kind(StrEnum):
    PAPER = "paper"
    ASSERTION = "assertion"
    DRIFT = "drift"
    CHAIN = "chain"
    INDEX = "index"


class Verdict(StrEnum):
    ESCALATED = "escalated"
    SOFTENED = "softened"
    PRESERVED = "preserved"


class Category(StrEnum):
    A = "A"
    B = "B"
    C = "C"


Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A mined folder.")]
Servers = Annotated[list[str] | None, typer.Option(metavar="URL", help="A registry; repeat it to name stand-bys.")]
Production = Annotated[bool, typer.Option("--production", help="Allow registries that are not test instances.")]
Yes = Annotated[bool, typer.Option("--yes", help="Send. Without it, only say what would go where.")]
Papers = Annotated[list[str] | None, typer.Option(metavar="ID", help="A DOI, PMID, arXiv id or IRI; repeatable.")]
Concurrency = Annotated[int, typer.Option(min=1, max=64, help="Requests at a time.")]
Timeout = Annotated[float, typer.Option(min=0.01, max=3600, help="Seconds allowed for one request.")]


@app.command()
def publish(
    path: Folder,
    server: Servers = None,
    yes: Yes = False,
    production: Production = False,
    paper: Papers = None,
    kind: Annotated[list[Kind] | None, typer.Option(case_sensitive=False, help="Only this kind; repeatable.")] = None,
    verdict: Annotated[list[Verdict] | None, typer.Option(case_sensitive=False, help="Only such drift.")] = None,
    category: Annotated[list[Category] | None, typer.Option(case_sensitive=False, help="Only such claims.")] = None,
    query: Annotated[str | None, typer.Option(help="Only what this stored query, file or SPARQL returns.")] = None,
    param: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Bind $NAME in the query.")] = None,
    include_unlicensed: Annotated[
        bool, typer.Option("--include-unlicensed", help="Also quote papers that have no open licence.")
    ] = False,
    include_retracted: Annotated[
        bool, typer.Option("--include-retracted", help="Publish again what you retracted.")
    ] = False,
    recheck: Annotated[bool, typer.Option("--recheck", help="Read back what was confirmed earlier too.")] = False,
    concurrency: Concurrency = 8,
    timeout: Timeout = 15,
    format: FormatOption = Format.TABLE,
) -> None:
    """Publish to a nanopub registry, by default the test one. A dry run without --yes."""
    from certnano.nanopubs.identity import existing_identity
    from certnano.publishing.delivery import Pace
    from certnano.publishing.publication import plan_publication
    from certnano.publishing.selection import Selection, queried_uris
    from certnano.publishing.targets import find_targets

    if any("=" not in pair for pair in param or ()) or (param and query is None):
        raise typer.BadParameter("write it as NAME=VALUE, with a --query", param_hint="--param")
    selection = Selection(
        papers=paper or (),
        kinds=kind or (),
        verdicts=verdict or (),
        categories=category or (),
        query=query,
        parameters={name.lstrip("$?"): value for name, _, value in (pair.partition("=") for pair in param or ())},
        include_unlicensed=include_unlicensed,
        include_retracted=include_retracted,
    )
    with _opened(path, writing=yes) as (folder, archive):
        identity, queried = existing_identity(), queried_uris(path, selection)
        targets = find_targets(server or (), production=production, timeout=timeout)
        plan = plan_publication(folder, archive, identity, targets, selection, queried=queried, recheck=recheck)
        describe_route(plan.dispatch)
        for note in plan.notes:
            say(note)
        if yes:
            plan.dispatch.refuse_if_blocked()
            archive.commit()
        pending = {entry.uri for entry in plan.dispatch.pending()}
        unconfirmed = carry_out(plan.dispatch, Pace(concurrency=concurrency, timeout=timeout), yes=yes)
        _list(plan.dispatch, pending, unconfirmed, format, sent=yes)
    if plan.index and yes and not unconfirmed:
        say(f"Index: {plan.index}")
    if not yes:
        say("This was a dry run: nothing was sent. Add --yes to publish; a registry deletes nothing.")
    if unconfirmed:
        raise typer.Exit(1)


@app.command()
def retract(
    path: Folder,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[URI]...", help="Nanopublications, their codes, or claims' IRIs.")
    ] = None,
    paper: Papers = None,
    stale: Annotated[bool, typer.Option("--stale", help="All that is published but no longer mined.")] = False,
    reason: Annotated[str | None, typer.Option(help="Published with each retraction.")] = None,
    server: Servers = None,
    yes: Yes = False,
    production: Production = False,
    concurrency: Concurrency = 8,
    timeout: Timeout = 15,
    format: FormatOption = Format.TABLE,
) -> None:
    """Withdraw published nanopublications and those that rest on them. A dry run without --yes."""
    from certnano.errors import InputError
    from certnano.nanopubs.identity import existing_identity
    from certnano.publishing.delivery import Pace
    from certnano.publishing.retraction import Withdrawal, plan_dispatches, release_retractions

    if not (names or paper or stale):
        raise typer.BadParameter("name a nanopublication, or give --paper or --stale")
    wanted = Withdrawal(names=names or (), papers=paper or (), stale=stale, reason=reason)
    with _opened(path, writing=yes) as (folder, archive):
        targets = release_retractions(folder, archive, existing_identity(), wanted)
        if not targets:
            say("Nothing to retract: none of that is in force.")
            return
        dispatches = plan_dispatches(archive, targets, server or (), production=production, timeout=timeout)
        rows = ({"nanopub": entry.uri, "kind": entry.kind, "label": entry.label} for entry in targets)
        emit(rows, format)
        if foreign := sum(entry.uri not in archive.retractions for entry in targets):
            say(f"{foreign:,} of these were published with a different key, and only the same key can retract them.")
        if yes:
            if all(dispatch.all_obstacles() for dispatch in dispatches):
                dispatches[0].refuse_if_blocked()
            if not any(dispatch.entries for dispatch in dispatches):
                raise InputError(
                    "none of that is in force on this server; without --server it is retracted where it is"
                )
            archive.commit()
        failed = bool(foreign)
        for dispatch in dispatches:
            describe_route(dispatch)
            failed |= bool(carry_out(dispatch, Pace(concurrency=concurrency, timeout=timeout), yes=yes))
    if not yes:
        say("This was a dry run: nothing was sent. Add --yes to retract.")
    elif failed:
        raise typer.Exit(1)


def describe_route(dispatch: "Dispatch") -> None:
    targets, pending = dispatch.targets, dispatch.pending()
    for number, url in enumerate(targets.urls):
        if url in targets.reached:
            nature = "a test registry" if targets.reached[url].test else "PRODUCTION: public and permanent"
        else:
            nature = f"cannot be reached: {targets.unreached[url]}"
        say(f"{'Stand-by' if number else 'Server'}: {url} ({nature})")
    versions = sum(bool(entry.supersedes) for entry in pending)
    say(
        f"{len(pending):,} to send, {len(dispatch.entries) - len(pending):,} confirmed earlier."
        + f" {versions:,} supersede an earlier version." * bool(versions)
    )


def carry_out(dispatch: "Dispatch", pace: "Pace", *, yes: bool) -> dict[str, str]:
    """Returns why each unconfirmed nanopublication is so."""
    from certnano.cli.progress import ProgressBars

    obstacles, pending = dispatch.all_obstacles(), dispatch.pending()
    if not yes:
        for obstacle in obstacles:
            say(f"With --yes this would stop: {obstacle}.")
        return {}
    if obstacles:
        unconfirmed = {entry.uri: obstacles[0] for entry in pending}
    elif pending:
        with ProgressBars() as progress:
            progress.start("Sending", len(pending))
            receipt = dispatch.send(pace, progress.advance)
        for url, count in receipt.confirmed.items():
            say(f"{count:,} confirmed by reading them back from {url}")
        unconfirmed = receipt.unconfirmed
    else:
        return {}
    for reason, count in list(Counter(unconfirmed.values()).items())[:_REASONS_SHOWN]:
        say(f"{count:,} unconfirmed: {reason}")
    if unconfirmed:
        say(f"{len(unconfirmed):,} of {len(pending):,} are unconfirmed. Run the same command again to resume.")
    return unconfirmed


@contextmanager
def _opened(path: Path, *, writing: bool) -> Iterator[tuple["OutputFolder", "Archive"]]:
    from certnano.folder.locking import locked
    from certnano.publishing.archive import Archive
    from certnano.publishing.inventory import open_finished

    layout = open_finished(path).layout
    with locked(layout) if writing else nullcontext(), Archive(layout.archive) as archive:
        yield open_finished(path), archive


def _list(
    dispatch: "Dispatch", pending: set[str], unconfirmed: Mapping[str, str], format: Format, *, sent: bool
) -> None:
    """A row for each nanopublication; as a table, their numbers by kind."""

    def status(uri: str) -> str:
        if uri not in pending:
            return "confirmed earlier"
        return "unconfirmed" if uri in unconfirmed else "confirmed" if sent else "to send"

    if format is Format.TABLE:
        counts = Counter((entry.kind, status(entry.uri)) for entry in dispatch.entries)
        emit(({"kind": kind, "status": state, "count": n} for (kind, state), n in sorted(counts.items())), format)
    else:
        cells = (
            (e.uri, e.kind, status(e.uri), e.label, e.supersedes, unconfirmed.get(e.uri)) for e in dispatch.entries
        )
        emit((dict(zip(_COLUMNS, row, strict=True)) for row in cells), format, columns=_COLUMNS)
