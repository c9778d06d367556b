"""The stages that span papers: resolve references, then redo the links and chains that a change touches."""

from functools import partial

import msgspec

from certnano.folder import catalogue
from certnano.folder.layout import Stage
from certnano.model.paper import Reference
from certnano.pipeline import tasks
from certnano.pipeline.outcomes import Result
from certnano.pipeline.plan import digest
from certnano.pipeline.products import Run


def resolve_references(run: Run) -> int:
    """Fill the temporary table of citations within the corpus, and count them."""
    db = run.db
    db.execute("CREATE TEMP TABLE cites (cited TEXT, citer TEXT, key TEXT, PRIMARY KEY (cited, citer, key))")
    db.execute("CREATE INDEX temp.cites_by_citer ON cites (citer)")
    plausible = (
        "SELECT work, key, reference FROM refs WHERE (work, key) IN "
        "(SELECT work, key FROM ref_names WHERE name IN (SELECT name FROM names))"
    )
    for citer, key, data in db.execute(plausible):
        cited = catalogue.resolve(db, msgspec.json.decode(data, type=Reference))
        if cited and cited != citer:
            db.execute("INSERT INTO cites VALUES (?, ?, ?)", (cited, citer, key))
    return int(db.execute("SELECT count(*) FROM cites").fetchone()[0])


def update_links(run: Run) -> None:
    run.remove_others(Stage.DRIFT, "SELECT cited FROM cites")
    stale = {}
    for (work,) in run.db.execute("SELECT cited FROM cites GROUP BY cited ORDER BY count(*) DESC, cited"):
        citers = _citers(run, work)
        papers = [_version(run, Stage.PAPERS, paper) for paper in (work, *(citer.work for citer in citers))]
        content = digest([citer.key for citer in citers], papers)
        if not run.is_current(Stage.DRIFT, work, content, run.plan.signing):
            stale[work] = content
    run.begin(Stage.DRIFT, stale)
    linking = ((work, partial(tasks.link_work, run.plan, work, _citers(run, work))) for work in stale)
    for work, reply in run.map("Linking", len(stale), linking):
        _settle(run, Stage.DRIFT, work, stale[work], reply)


def update_chains(run: Run) -> None:
    db = run.db
    db.execute("CREATE TEMP TABLE restating (work TEXT, claim TEXT, cited TEXT, PRIMARY KEY (work, claim, cited))")
    for cited, outcome in run.outcomes(Stage.DRIFT):
        db.executemany("INSERT INTO restating VALUES (?, ?, ?)", ((*pair, cited) for pair in outcome.restating))
    run.remove_others(Stage.CHAINS, "SELECT cited FROM restating")

    def restating(work: str) -> list[str]:
        query = "SELECT DISTINCT claim FROM restating WHERE work = ? ORDER BY claim"
        return [claim for (claim,) in db.execute(query, (work,))]

    def content(work: str, depends: tuple[str, ...]) -> str:
        return digest(restating(work), [_version(run, Stage.DRIFT, other) for other in depends])

    stale = []
    for (work,) in db.execute("SELECT DISTINCT cited FROM restating ORDER BY cited"):
        earlier = run.product(Stage.CHAINS, work).outcome
        if not (earlier and run.is_current(Stage.CHAINS, work, content(work, earlier.depends), run.plan.signing)):
            stale.append(work)
    run.begin(Stage.CHAINS, stale)
    chaining = ((work, partial(tasks.chain_work, run.plan, work, frozenset(restating(work)))) for work in stale)
    for work, reply in run.map("Chaining", len(stale), chaining):
        depends = () if isinstance(reply, Exception) else reply.outcome.depends
        _settle(run, Stage.CHAINS, work, content(work, depends), reply)


def _citers(run: Run, work: str) -> list[tasks.Citer]:
    cited = run.product(Stage.PAPERS, work).content
    citers = []
    for (citer,) in run.db.execute("SELECT DISTINCT citer FROM cites WHERE cited = ? ORDER BY citer", (work,)):
        resolved = dict(run.db.execute("SELECT key, cited FROM cites WHERE citer = ? ORDER BY key", (citer,)))
        key = digest(cited, run.product(Stage.PAPERS, citer).content, resolved)
        citers.append(tasks.Citer(work=citer, resolved=resolved, key=key))
    return citers


def _version(run: Run, stage: Stage, work: str) -> tuple[str | None, tuple[str, ...]]:
    """What a product was made from, and the URIs that it got."""
    product = run.product(stage, work)
    return product.content, product.outcome.members if product.outcome else ()


def _settle(run: Run, stage: Stage, work: str, content: str, reply: Result | Exception) -> None:
    if isinstance(reply, Exception):
        run.skip(f"the {stage} of {work}", str(reply))
        run.remove(stage, [work])
    else:
        run.finish(stage, work, content, run.plan.signing, reply)
