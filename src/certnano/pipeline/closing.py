"""The last stage: the run's index, its summary and its report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import msgspec

from certnano.folder import OutputFolder, Summary, catalogue
from certnano.folder.layout import Layout, Stage
from certnano.model.certainty import Category
from certnano.model.drift import Verdict
from certnano.nanopubs.drafts.common import are_examples
from certnano.nanopubs.drafts.index import mint_index
from certnano.nanopubs.minting import Minter
from certnano.pipeline.outcomes import timed
from certnano.pipeline.plan import digest
from certnano.pipeline.products import Run


def write_summary(layout: Layout, summary: Summary) -> None:
    data = msgspec.json.format(msgspec.json.encode(summary)) + b"\n"
    if not layout.summary.exists() or layout.summary.read_bytes() != data:
        layout.write(layout.summary, data)


def close_run(run: Run, summary: Summary) -> Summary:
    """Complete ``summary`` with the counts, and write whatever has changed."""
    layout = run.plan.layout
    counts: Counter[str] = Counter()
    version = run.plan.signing
    for stage in Stage:
        for work, outcome in run.outcomes(stage):
            counts.update(outcome.counts, papers=int(stage is Stage.PAPERS))
            version = digest(version, run.product(stage, work).content, outcome.members)
    if catalogue.get_state(run.db, "index") != version or not layout.index.exists():
        catalogue.set_state(run.db, "index", "")
        run.db.commit()
        with timed(run.cpu, "nanopublications"):
            _write_index(run)
        catalogue.set_state(run.db, "index", version)
    summary = replace(
        summary,
        papers=counts["papers"],
        sentences=counts["sentences"],
        assertions={str(category): counts[category] for category in Category},
        triples=counts["triples"],
        references=counts["references"],
        links={str(verdict): counts[verdict] for verdict in Verdict},
        chains=counts["chains"],
        nanopubs=counts["nanopubs"] + int(catalogue.get_state(run.db, "index pages") or 0),
    )
    write_summary(layout, summary)
    catalogue.set_state(run.db, "complete", "yes")
    run.db.commit()
    if catalogue.get_state(run.db, "report") != digest(version, summary) or not layout.report.exists():
        with timed(run.cpu, "report"):
            from certnano.report import write_report

            write_report(OutputFolder(layout, summary), layout.report)
        catalogue.set_state(run.db, "report", digest(version, summary))
        run.db.commit()
    return summary


def _write_index(run: Run) -> None:
    def members(*stages: Stage) -> Iterator[str]:
        return (uri for stage in stages for _, outcome in run.outcomes(stage) for uri in outcome.members)

    earlier = msgspec.json.decode(catalogue.get_state(run.db, "index dates") or "{}", type=dict[str, str])
    minter = Minter(run.plan.identity, date=run.plan.date, earlier=earlier)
    mint_index(
        "Index of a mined corpus",
        minter.mint,
        subindexes=members(Stage.PAPERS),
        elements=members(Stage.DRIFT, Stage.CHAINS),
        example=are_examples(catalogue.finished_works(run.db, Stage.PAPERS)),
    )
    run.plan.layout.write(run.plan.layout.index, minter.trig())
    catalogue.set_state(run.db, "index dates", msgspec.json.encode(minter.dates).decode())
    catalogue.set_state(run.db, "index pages", str(len(minter.uris)))
