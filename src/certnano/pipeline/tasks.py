"""The work that is handed to workers. A task reads and writes files of its own, and knows nothing of who runs it."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from certnano.assertions import AssertionFinder
from certnano.atomic import replacing
from certnano.certainty import CertaintyModel
from certnano.drift import Corrections, Linker, build_chains
from certnano.errors import OutputError
from certnano.folder.layout import Layout, Stage
from certnano.folder.matching import Work
from certnano.folder.records import ChainRecord, CiterLinks, Dated, DriftRecord, PaperNanopubs, PaperRecord
from certnano.folder.summary import Options
from certnano.identifiers import paper_iri
from certnano.model.drift import Link, Step
from certnano.model.mined import MinedPaper
from certnano.model.paper import Identifiers, Paper
from certnano.nanopubs.drafts.assertion import assertion_drafts, statements
from certnano.nanopubs.drafts.chain import mint_chain
from certnano.nanopubs.drafts.common import are_examples
from certnano.nanopubs.drafts.drift import drift_draft
from certnano.nanopubs.drafts.index import mint_index
from certnano.nanopubs.drafts.paper import paper_draft
from certnano.nanopubs.minting import Minter
from certnano.pipeline.outcomes import CpuSeconds, Header, Outcome, Reading, Result, timed
from certnano.pipeline.plan import Plan
from certnano.readers import FORMAT_RANK, MetadataTable, read_papers

if TYPE_CHECKING:
    from certnano.pipeline.analysis import Analyser

R = TypeVar("R", bound=Dated)


@dataclass(frozen=True, slots=True, kw_only=True)
class Citer:
    work: str
    resolved: Mapping[str, str]
    """Its reference keys that name papers of the corpus."""
    key: str
    """Changes when its links to the cited paper could."""


def read_source(plan: Plan, path: Path, spool: Path) -> Reading:
    """Read a file's papers into a spool, from which the best copy of each is mined later."""
    cpu: CpuSeconds = {}
    headers = []
    with timed(cpu, "reading"), replacing(spool, durable=False) as file:
        for paper in read_papers(path, grobid=plan.options.grobid):
            if plan.options.metadata:
                paper = _metadata(plan.options.metadata).apply(paper)
            data = msgspec.msgpack.encode(paper)
            header = Header(
                work=paper_iri(paper),
                identity=Work(ids=paper.ids, title=paper.title, year=paper.year, authors=paper.authors),
                rank=FORMAT_RANK.index(paper.origin.format),
                sentences=len(paper.sentences),
                digest=hashlib.sha256(data).hexdigest(),
                offset=file.tell(),
                length=len(data),
            )
            headers.append(header)
            file.write(data)
    return Reading(headers=tuple(headers), cpu=cpu)


def mine_paper(plan: Plan, work: str, spool: Path, header: Header, ids: Identifiers) -> Result:
    """``ids`` holds what all copies of the paper say together."""
    cpu: CpuSeconds = {}
    try:
        with spool.open("rb") as file:
            file.seek(header.offset)
            paper = msgspec.msgpack.decode(file.read(header.length), type=Paper)
    except OSError as error:
        raise OutputError(f"a worker cannot read {spool}: {error.strerror}; is the folder shared with it?") from None
    with timed(cpu, "loading models"):
        analyser = _analyser(plan.options)
    mined = replace(analyser.analyse(replace(paper, ids=ids), cpu), work=work)
    return _write_paper(plan, _corrections(plan.options.corrections).apply_to_paper(mined), cpu)


def resign_paper(plan: Plan, work: str) -> Result:
    return _write_paper(plan, _mined(plan.layout, work), {})


def link_work(plan: Plan, work: str, citers: Sequence[Citer]) -> Result:
    """Judge the citations of one paper. Those of a citer that has not changed are kept."""
    cpu: CpuSeconds = {}
    earlier = _earlier(plan.layout, Stage.DRIFT, work, DriftRecord)
    judged = {entry.key: entry for entry in earlier.citers} if earlier else {}
    with timed(cpu, "drift"):
        new = [citer for citer in citers if citer.key not in judged]
        method = earlier.method if earlier and not new else _linker(plan.options.model).stamp
        cited = _mined(plan.layout, work)
        for citer in new:
            links = _linker(plan.options.model).link(cited, [(_mined(plan.layout, citer.work), citer.resolved)])
            links = _corrections(plan.options.corrections).apply_to_links(cited, links)
            judged[citer.key] = CiterLinks(citer=citer.work, key=citer.key, links=tuple(links))
    with timed(cpu, "nanopublications"):
        minter = Minter(plan.identity, date=plan.date, earlier=earlier.dates if earlier else None)
        entries = tuple(judged[citer.key] for citer in citers)
        cited_nanopubs = _nanopubs(plan.layout, work)
        nanopubs: dict[str, str] = {}
        restating = []
        for entry in entries:
            citing_nanopubs = _nanopubs(plan.layout, entry.citer)
            for link in entry.links:
                if link.cited and (claim := link.citing.claim) not in nanopubs:
                    citing, source = citing_nanopubs[claim], cited_nanopubs[link.cited.claim]
                    draft = drift_draft(link, citing_nanopub=citing, cited_nanopub=source, method=method)
                    nanopubs[claim] = minter.mint(draft)
                    restating.append((entry.citer, claim))
    with timed(cpu, "writing"):
        record = DriftRecord(dates=minter.dates, method=method, citers=entries, nanopubs=nanopubs)
        counts = Counter(str(link.verdict) for link in record.links)
        outcome = _write(plan.layout, Stage.DRIFT, work, minter, record, minter.uris, counts)
    return Result(outcome=replace(outcome, restating=tuple(restating)), cpu=cpu)


def chain_work(plan: Plan, work: str, restating: frozenset[str]) -> Result:
    """Gather the chains that start in one paper."""
    cpu: CpuSeconds = {}
    drift_nanopubs: dict[str, dict[str, str]] = {}

    def links_to(cited: str) -> list[Link]:
        exists = plan.layout.analysis(Stage.DRIFT, cited).exists()
        record = plan.layout.load(Stage.DRIFT, cited, DriftRecord) if exists else None
        drift_nanopubs[cited] = record.nanopubs if record else {}
        return record.links if record else []

    def drift_nanopub(step: Step) -> str:
        return drift_nanopubs[step.cited_work][step.quote.claim]

    with timed(cpu, "chains"):
        chains = tuple(build_chains(work, links_to, restating))
    with timed(cpu, "nanopublications"):
        minter = _minter(plan, Stage.CHAINS, work)
        nanopubs = {chain.origin.claim: mint_chain(chain, drift_nanopub, minter.mint) for chain in chains}
    with timed(cpu, "writing"):
        record = ChainRecord(dates=minter.dates, chains=chains, nanopubs=nanopubs)
        outcome = _write(plan.layout, Stage.CHAINS, work, minter, record, minter.uris, {"chains": len(chains)})
    return Result(outcome=replace(outcome, depends=tuple(sorted(drift_nanopubs))), cpu=cpu)


def _write_paper(plan: Plan, mined: MinedPaper, cpu: CpuSeconds) -> Result:
    work, paper, keep_all = mined.work, mined.paper, plan.options.keep_all
    with timed(cpu, "nanopublications"):
        minter = _minter(plan, Stage.PAPERS, work)
        paper_nanopub = minter.mint(paper_draft(mined))
        chosen = statements(mined, keep_all=keep_all)
        nanopubs = {claim: minter.mint(draft) for claim, draft in assertion_drafts(mined, chosen)}
        label = f"Index: {paper.title or work}"
        index = mint_index(label, minter.mint, elements=minter.uris, work=work, example=are_examples([work]))
    with timed(cpu, "writing"):
        record = PaperRecord(dates=minter.dates, paper_nanopub=paper_nanopub, nanopubs=nanopubs, mined=mined)
        counts = Counter(str(assertion.certainty.category) for assertion in chosen.values())
        counts.update(
            sentences=len(paper.sentences),
            references=len(paper.references),
            triples=sum(len(assertion.triples) for assertion in chosen.values()),
        )
        outcome = _write(plan.layout, Stage.PAPERS, work, minter, record, [index], counts)
    return Result(outcome=outcome, references=paper.references, cpu=cpu)


def _write(
    layout: Layout, stage: Stage, work: str, minter: Minter, record: Dated, members: list[str], counts: dict[str, int]
) -> Outcome:
    if minter.uris:
        layout.write(layout.trig(stage, work), minter.trig())
    else:
        layout.trig(stage, work).unlink(missing_ok=True)
    layout.save(stage, work, record)
    counts = {**counts, "nanopubs": len(minter.uris)}
    return Outcome(sizes=layout.sizes(stage, work), members=tuple(members), counts=counts)


def _earlier(layout: Layout, stage: Stage, work: str, kind: type[R]) -> R | None:
    try:
        return layout.load(stage, work, kind)
    except OutputError:
        return None


def _minter(plan: Plan, stage: Stage, work: str) -> Minter:
    earlier = _earlier(plan.layout, stage, work, Dated)
    return Minter(plan.identity, date=plan.date, earlier=earlier.dates if earlier else None)


def _mined(layout: Layout, work: str) -> MinedPaper:
    return layout.load(Stage.PAPERS, work, PaperRecord).mined


def _nanopubs(layout: Layout, work: str) -> dict[str, str]:
    return layout.load(Stage.PAPERS, work, PaperNanopubs).nanopubs


# A worker serves one run, so what it has loaded cannot go stale.


@cache
def _analyser(options: Options) -> "Analyser":
    from certnano.pipeline.analysis import Analyser

    return Analyser(options)


@cache
def _linker(model: str | None) -> Linker:
    return Linker(AssertionFinder(CertaintyModel.load(Path(model))) if model else None)


@cache
def _corrections(path: str | None) -> Corrections:
    return Corrections.load(Path(path)) if path else Corrections()


@cache
def _metadata(path: str) -> MetadataTable:
    return MetadataTable.load(Path(path))
