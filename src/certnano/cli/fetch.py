"""``certnano fetch``."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

if TYPE_CHECKING:
    from certnano.fetching.outcome import Outcome
    from certnano.fetching.wanted import Wanted

app = typer.Typer()
_COLUMNS = ("id", "status", "file", "via", "note")


class Direction(StrEnum):
    CITING = "citing"
    CITED = "cited"
    BOTH = "both"


class StarterSet(StrEnum):
    BIOMEDICAL = "biomedical"
    CS = "cs"


def _address(service: str, variable: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        metavar="URL", envvar=variable, help=f"Another address for {service}."
    )
    return option


@app.command()
def fetch(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The folder to fill.")],
    identifiers: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="DOIs, PMIDs, PMCIDs or arXiv ids.")
    ] = None,
    ids: Annotated[Path | None, typer.Option(metavar="FILE", help="More of them, one a line; - is stdin.")] = None,
    query: Annotated[str | None, typer.Option(help="A Europe PMC query, whose open-access hits are fetched.")] = None,
    depth: Annotated[int, typer.Option(min=0, max=10, help="Follow citations this many steps.")] = 0,
    direction: Annotated[
        Direction, typer.Option(case_sensitive=False, help="Follow to the citing papers, the cited ones, or both.")
    ] = Direction.BOTH,
    limit: Annotated[int, typer.Option(min=1, help="Stop at this many papers. Named ones are always fetched.")] = 100,
    vocabularies: Annotated[
        StarterSet | None, typer.Option(case_sensitive=False, help="Fetch a starter set for mine --ontology instead.")
    ] = None,
    email: Annotated[
        str | None, typer.Option(envvar="CERTNANO_EMAIL", help="Where the services can reach you about your requests.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if anything was not fetched.")] = False,
    europepmc_url: Annotated[str | None, _address("Europe PMC's REST service", "CERTNANO_EUROPEPMC_URL")] = None,
    arxiv_url: Annotated[str | None, _address("arXiv", "CERTNANO_ARXIV_URL")] = None,
    vocabulary_url: Annotated[str | None, _address("the vocabularies' files", "CERTNANO_VOCABULARY_URL")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Download open-access papers, and those that cite them or that they cite. Run it again to resume."""
    from certnano.fetching import arxiv, europepmc
    from certnano.fetching.corpus import CorpusFetcher
    from certnano.fetching.folder import DownloadFolder
    from certnano.fetching.wanted import Scheme
    from certnano.webclient import PoliteClient, service_url

    if email and not re.fullmatch(r"[!-~]+@[!-~]+", email):
        raise typer.BadParameter("this is not an email address", param_hint="--email")
    named = _named(identifiers or [], ids)
    if bool(vocabularies) == bool(named or query):
        raise typer.BadParameter("give either papers (identifiers, --ids or --query) or --vocabularies")
    if vocabularies:
        from certnano.fetching.vocabularies import fetch_vocabularies

        mirror = service_url(vocabulary_url, "the vocabularies") if vocabulary_url else None
        statuses = _report(fetch_vocabularies(vocabularies, DownloadFolder(out), mirror=mirror, contact=email), format)
        _finish(statuses, strict, f"certnano mine PAPERS --out mined --ontology {shlex.quote(str(out))}")
        return
    europepmc_url = service_url(europepmc_url or europepmc.DEFAULT_URL, "Europe PMC")
    arxiv_url = service_url(arxiv_url or arxiv.DEFAULT_URL, "arXiv")
    if depth and any(wanted.scheme is Scheme.ARXIV for wanted in named):
        say("arXiv has no citation service, so --depth does not follow arXiv ids.")
    relations: dict[Direction, europepmc.Relation] = {Direction.CITING: "citations", Direction.CITED: "references"}
    followed = [relation for way, relation in relations.items() if direction in (way, Direction.BOTH)]
    with (
        PoliteClient("Europe PMC", interval=europepmc.INTERVAL_SECONDS, contact=email) as to_europe_pmc,
        PoliteClient("arXiv", interval=arxiv.INTERVAL_SECONDS, contact=email) as to_arxiv,
    ):
        services = europepmc.EuropePmc(to_europe_pmc, europepmc_url, email), arxiv.Arxiv(to_arxiv, arxiv_url)
        fetcher = CorpusFetcher(DownloadFolder(out), *services, limit)
        statuses = _report(fetcher.fetch(named, query, depth=depth, relations=followed), format)
    if fetcher.stopped_at_limit:
        say(f"Stopped at --limit {limit}; there may be more.")
    _finish(statuses, strict, f"certnano mine {shlex.quote(str(out))} --out mined")


def _named(identifiers: list[str], file: Path | None) -> "list[Wanted]":
    from certnano.errors import InputError
    from certnano.fetching.wanted import Wanted, read_wanted

    try:
        named = [Wanted.parse(text) for text in identifiers]
    except InputError as error:
        raise typer.BadParameter(f"{error}; give a file with --ids, and search words with --query") from None
    return named + (read_wanted(file) if file else [])


def _report(outcomes: "Iterable[Outcome]", format: Format) -> Counter[str]:
    statuses: Counter[str] = Counter()

    def rows() -> Iterator[dict[str, object]]:
        for outcome in outcomes:
            statuses[outcome.status] += 1
            if statuses.total() % 10 == 0:
                say(f"{_summary(statuses)} so far")
            yield {column: getattr(outcome, column) for column in _COLUMNS}

    emit(rows(), format, columns=_COLUMNS)
    return statuses


def _summary(statuses: Counter[str]) -> str:
    return ", ".join(f"{count} {status}" for status, count in statuses.items())


def _finish(statuses: Counter[str], strict: bool, next_command: str) -> None:
    held = statuses["fetched"] + statuses["present"]
    say(f"{_summary(statuses)}." if statuses else "The query has no hits.")
    if statuses["failed"]:
        say("Run the same command again to retry what failed.")
    if held:
        say(f"Next: {next_command}")
    if not held or (strict and held < statuses.total()):
        raise typer.Exit(1)
