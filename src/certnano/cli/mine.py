"""``mine`` and ``resign``."""

from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import say

app = typer.Typer()

Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Worker processes.  [default: all cores]")]


@app.command()
def mine(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Papers, or folders of them.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder to write, or to bring up to date.")],
    jobs: Jobs = None,
    encoder: Annotated[str | None, typer.Option(help="For rigour: gritlm, a hub id or a folder.")] = None,
    criteria: Annotated[Path | None, typer.Option(help="Rigour criteria in place of the default 16.")] = None,
    model: Annotated[Path | None, typer.Option(help="A certainty model that `train` wrote.")] = None,
    ontology: Annotated[list[Path] | None, typer.Option(help="A vocabulary to ground entities in; repeatable.")] = None,
    ner: Annotated[str | None, typer.Option(help="A scispaCy model, as MODEL or MODEL+LINKER.")] = None,
    metadata: Annotated[Path | None, typer.Option(help="A CSV of DOI, title, year and licence by file.")] = None,
    corrections: Annotated[Path | None, typer.Option(help="A CSV that overrules categories and links.")] = None,
    grobid: Annotated[str | None, typer.Option(metavar="URL", help="Send PDFs to your own GROBID.")] = None,
    keep_all: Annotated[bool, typer.Option("--keep-all", help="Keep procedures, aims and the like too.")] = False,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster.")] = None,
    timeout: Annotated[float, typer.Option(min=0.001, max=1e6, help="Seconds allowed for one paper.")] = 900,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 if any file is skipped.")] = False,
) -> None:
    """Mine papers into signed nanopublications and a report."""
    from certnano.cli.progress import ProgressBars, print_summary
    from certnano.folder import Options
    from certnano.pipeline.run import Resources, mine_corpus

    options = Options.of(
        model=model,
        encoder=encoder,
        criteria=criteria,
        ontologies=ontology or (),
        ner=ner,
        corrections=corrections,
        metadata=metadata,
        grobid=grobid,
        keep_all=keep_all,
    )
    with ProgressBars() as progress:
        resources = Resources(jobs=jobs, scheduler=scheduler, timeout=timeout)
        summary = mine_corpus(paths, out, options, resources, progress).summary
    print_summary(summary)
    say(f"{'Report':<11} {out / 'report.html'}")
    if strict and summary.skipped:
        raise typer.Exit(1)


@app.command()
def resign(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A mined folder.")], jobs: Jobs = None) -> None:
    """Sign a mined folder with your present identity, without mining it again."""
    from certnano.cli.progress import ProgressBars
    from certnano.pipeline.run import Resources, resign_folder

    with ProgressBars() as progress:
        finished = resign_folder(folder, Resources(jobs=jobs), progress)
    say(f"All {finished.summary.nanopubs:,} nanopublications carry your present identity.")
