"""The first stage: mine the papers that changed, and sign again those whose analysis still holds."""

from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from certnano.drift import Corrections
from certnano.folder.layout import Stage
from certnano.folder.matching import Work, lookup_names
from certnano.pipeline import tasks
from certnano.pipeline.outcomes import Header, Result
from certnano.pipeline.plan import digest
from certnano.pipeline.products import Run
from certnano.pipeline.sources import Sources

_CHOSEN = "SELECT work, source, header, identity FROM works JOIN copies USING (source, position)"


def update_papers(run: Run, sources: Sources, analysis: str, corrections: Corrections) -> None:
    if removed := run.remove_others(Stage.PAPERS, "SELECT work FROM works"):
        run.progress.note(f"Removed what was mined from {removed} paper(s) that are no longer among the inputs.")
    signing = run.plan.signing
    stale: dict[str, tuple[str, str]] = {}
    unsigned = []
    # Long papers go first, so that no worker is left with one at the end.
    for work, source, header, identity in run.db.execute(f"{_CHOSEN} ORDER BY sentences DESC, work"):
        paper = msgspec.json.decode(header, type=Header).digest, msgspec.json.decode(identity, type=Work).ids
        content = digest(analysis, paper, corrections.digest(work))
        if not run.is_current(Stage.PAPERS, work, content, signing):
            product = run.product(Stage.PAPERS, work)
            intact = product.outcome and product.outcome.sizes[1] == run.plan.layout.sizes(Stage.PAPERS, work)[1]
            if product.content == content and intact:
                unsigned.append(work)
            else:
                stale[work] = source, content
    run.begin(Stage.PAPERS, stale)
    resign_papers(run, unsigned)
    sources.ensure_spooled(source for source, _ in stale.values())

    def mining() -> Iterator[tuple[str, Callable[[], Result]]]:
        for work in stale:
            for _, source, data, identity in run.db.execute(f"{_CHOSEN} WHERE work = ?", (work,)).fetchall():
                header, ids = msgspec.json.decode(data, type=Header), msgspec.json.decode(identity, type=Work).ids
                yield work, partial(tasks.mine_paper, run.plan, work, sources.spool(source), header, ids)

    for work, reply in run.map("Mining", len(stale), mining()):
        source, content = stale[work]
        if isinstance(reply, Exception):
            run.skip(sources.name(source), f"{reply} [{work}]")
        else:
            _store_references(run, work, reply)
            run.finish(Stage.PAPERS, work, content, signing, reply)
    _drop_unfinished(run)


def resign_papers(run: Run, works: list[str]) -> None:
    run.begin(Stage.PAPERS, works, keep_analysis=True)
    resigning = ((work, partial(tasks.resign_paper, run.plan, work)) for work in works)
    for work, reply in run.map("Signing", len(works), resigning):
        if isinstance(reply, Exception):
            run.skip(work, str(reply))
        else:
            run.finish(Stage.PAPERS, work, run.product(Stage.PAPERS, work).content or "", run.plan.signing, reply)


def _store_references(run: Run, work: str, result: Result) -> None:
    for table in ("refs", "ref_names"):
        run.db.execute(f"DELETE FROM {table} WHERE work = ?", (work,))
    for reference in result.references:
        run.db.execute(
            "INSERT OR IGNORE INTO refs VALUES (?, ?, ?)", (work, reference.key, msgspec.json.encode(reference))
        )
        names = ((work, reference.key, name) for name in lookup_names(reference))
        run.db.executemany("INSERT OR IGNORE INTO ref_names VALUES (?, ?, ?)", names)


def _drop_unfinished(run: Run) -> None:
    """Papers that failed or have left take no part in what follows."""
    finished = f"SELECT work FROM products WHERE stage = '{Stage.PAPERS}' AND signing IS NOT NULL"
    run.remove_others(Stage.PAPERS, finished)
    for table in ("works", "names", "refs", "ref_names"):
        run.db.execute(f"DELETE FROM {table} WHERE work NOT IN ({finished})")
    run.db.commit()
