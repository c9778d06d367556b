"""A whole run, from files to a finished output folder."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from certnano._version import __version__
from certnano.atomic import PARTIAL_SUFFIX
from certnano.drift import Corrections
from certnano.encoders import is_large_encoder
from certnano.errors import InputError, OutputError
from certnano.folder import Options, OutputFolder, Summary, catalogue
from certnano.folder.layout import Layout, Stage
from certnano.folder.locking import locked
from certnano.folder.output import read_summary
from certnano.nanopubs.identity import load_identity, local_key_path
from certnano.nanopubs.minting import fixed_date
from certnano.pipeline.citations import resolve_references, update_chains, update_links
from certnano.pipeline.closing import close_run, write_summary
from certnano.pipeline.executors import available_cores, cluster_pool, local_pool
from certnano.pipeline.papers import resign_papers, update_papers
from certnano.pipeline.plan import Plan, analysis_digest, reading_digest
from certnano.pipeline.products import Run
from certnano.pipeline.progress import Progress
from certnano.pipeline.sources import Sources
from certnano.readers import MetadataTable, discover

DEFAULT_TIMEOUT = 900.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Resources:
    """Where and how patiently tasks run. It has no effect on what they write."""

    jobs: int | None = None
    scheduler: str | None = None
    timeout: float = DEFAULT_TIMEOUT


@dataclass(frozen=True, slots=True, kw_only=True)
class Finished:
    summary: Summary
    tasks: dict[str, int]
    cpu: dict[str, float]


def mine_corpus(
    paths: Sequence[Path], out: Path, options: Options, resources: Resources, progress: Progress
) -> Finished:
    """Make ``out`` hold the results for exactly these papers, redoing only what has changed."""
    if any(path.resolve() == out.resolve() for path in paths):
        raise InputError(f"{out} is both input and output; give --out a folder of its own")
    files = list(discover(paths))
    if not files:
        raise InputError(f"no papers were found in {', '.join(map(str, paths))}")
    layout = Layout(out.absolute())
    _refuse_foreign_files(layout)
    corrections = Corrections.load(Path(options.corrections)) if options.corrections else Corrections()
    reading, analysis = reading_digest(options), analysis_digest(options)
    if options.metadata:
        for name in MetadataTable.load(Path(options.metadata)).unused(files):
            progress.note(f"The metadata row for {name} matches no file.")
    with _running(layout, options, resources, progress) as run:
        sources = Sources(run, files, reading)
        sources.read_new()
        sources.choose_copies()
        update_papers(run, sources, analysis, corrections)
        if not catalogue.finished_works(run.db, Stage.PAPERS):
            raise InputError("none of the papers could be mined")
        summary = Summary(
            certnano=__version__,
            options=options,
            files=len(files),
            duplicates=tuple(sources.duplicates),
            references_resolved=_connect_papers(run),
        )
        folder = OutputFolder(layout, summary)
        summary = replace(
            summary,
            skipped=tuple(sorted(run.skipped, key=lambda note: note.file)),
            unmatched_corrections=tuple(corrections.unmatched(folder.papers(), folder.links())),
        )
        return Finished(summary=close_run(run, summary), tasks=run.tasks, cpu=run.cpu)


def resign_folder(out: Path, resources: Resources, progress: Progress) -> Finished:
    """Sign a mined folder with the present identity, from its analysis files alone."""
    folder = OutputFolder.open(out.absolute())
    with _running(folder.layout, folder.summary.options, resources, progress) as run:
        query = "SELECT work, content FROM products WHERE stage = ? ORDER BY work"
        papers = run.db.execute(query, (Stage.PAPERS,)).fetchall()
        if not papers or not all(content for _, content in papers):
            raise OutputError(f"mining into {out} has not finished; run the same `certnano mine` command again")
        resign_papers(
            run, [w for w, content in papers if not run.is_current(Stage.PAPERS, w, content, run.plan.signing)]
        )
        if run.skipped:
            raise OutputError(f"{len(run.skipped)} paper(s) could not be signed again")
        _connect_papers(run)
        return Finished(summary=close_run(run, folder.summary), tasks=run.tasks, cpu=run.cpu)


def _connect_papers(run: Run) -> int:
    resolved = resolve_references(run)
    update_links(run)
    update_chains(run)
    return resolved


@contextmanager
def _running(layout: Layout, options: Options, resources: Resources, progress: Progress) -> Iterator[Run]:
    plan = Plan(layout=layout, options=options, identity=load_identity(), date=fixed_date())
    if plan.identity.anonymous:
        progress.note(f"Signing with the anonymous key {local_key_path()}. `certnano setup` signs with your ORCID.")
    # Each worker would hold its own copy of a large encoder.
    jobs = resources.jobs or (1 if is_large_encoder(options.encoder) else available_cores())
    workers = (
        cluster_pool(resources.scheduler, resources.timeout, progress.note)
        if resources.scheduler
        else local_pool(jobs, resources.timeout)
    )
    with locked(layout):
        _prepare(layout, options)
        with catalogue.connect(layout.catalogue) as db, workers as pool:
            db.executescript(catalogue.SCHEMA)
            yield Run(plan=plan, db=db, pool=pool, progress=progress)
        shutil.rmtree(layout.scratch, ignore_errors=True)


def _refuse_foreign_files(layout: Layout) -> None:
    if layout.summary.exists():
        read_summary(layout)
    elif not layout.catalogue.exists():
        for path in (layout.report, layout.index):
            if path.exists():
                raise OutputError(f"{path} was not written by certnano, and would be replaced; choose another --out")


def _prepare(layout: Layout, options: Options) -> None:
    """Clear what a killed run left half done. The summary marks the folder as certnano's from the start."""
    shutil.rmtree(layout.scratch, ignore_errors=True)
    try:
        for partial in layout.root.glob(f".*{PARTIAL_SUFFIX}"):
            partial.unlink()
        layout.scratch.mkdir(parents=True, exist_ok=True)
        layout.catalogue.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot write to {layout.root}: {error.strerror}") from None
    if not layout.summary.exists():
        write_summary(layout, Summary(certnano=__version__, options=options))
