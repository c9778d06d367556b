"""The commands that write a page: ``report`` and ``review``."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from certnano.cli.export import open_folder
from certnano.cli.output import Format, FormatOption, emit, say

if TYPE_CHECKING:
    from certnano.report.review import Review

app = typer.Typer()

_TABLE = ("verdict", "citing_text", "citing_category", "cited_text", "cited_category", "cited_doi", "reason")


@app.command()
def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that mine wrote.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="The page; by default DIR/report.html.")
    ] = None,
) -> None:
    """Write a corpus's citations, chains and papers as one HTML page that works offline."""
    from certnano.report import write_report

    corpus = open_folder(folder)
    out = out or corpus.layout.report
    _check_target(out)
    write_report(corpus, out)
    say(f"Wrote {out}")


@app.command()
def review(
    manuscript: Annotated[
        Path, typer.Argument(metavar="MANUSCRIPT", help="One paper in any format; - for standard input.")
    ],
    corpus: Annotated[Path, typer.Option(metavar="DIR", help="A folder that mine wrote from the papers it cites.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="The page; by default ./NAME-review.html.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Check a manuscript's citations against a corpus: write a page, and print a row for each citation.

    The corpus is only read, and the manuscript is sent nowhere.
    """
    from certnano.errors import OutputError
    from certnano.pipeline.analysis import Analyser
    from certnano.readers.single import read_one
    from certnano.report.review import COLUMNS, review_manuscript, write_review

    mined = open_folder(corpus)
    out = out or Path(f"{'manuscript' if str(manuscript) == '-' else manuscript.resolve().stem}-review.html")
    _check_target(out)
    if out.resolve().is_relative_to(corpus.resolve()):
        raise OutputError(f"{out} lies in the corpus folder, which review never changes; give --out a file outside it")
    paper = read_one(manuscript)
    analyser = Analyser(replace(mined.summary.options, ontologies=(), ner=None))
    found = review_manuscript(analyser.analyse(paper), mined)
    write_review(found, mined, out)
    _list_unchecked(found)
    emit(found.rows(), format, table=_TABLE, columns=COLUMNS)
    _summarise(found)
    say(f"Wrote {out}")


def _check_target(out: Path) -> None:
    from certnano.errors import OutputError

    if str(out) == "-":
        raise typer.BadParameter("the page is written to a file; give its name", param_hint="--out")
    if out.is_dir():
        raise OutputError(f"{out} is a folder; give --out the name of a file, such as {out / 'page.html'}")
    if out.exists() and out.suffix.lower() not in (".html", ".htm"):
        raise OutputError(f"{out} exists and is not a page, so it was left alone; give --out a name that ends in .html")


def _list_unchecked(found: "Review") -> None:
    for gap, count in Counter(entry.gap for entry in found.unchecked).most_common():
        say(f"Not checked, {gap} ({count}):")
        for entry in found.unchecked:
            if entry.gap is gap:
                say(f"  {entry.position}. {entry.brief}")


def _summarise(found: "Review") -> None:
    if found.other_model:
        say("warning: the corpus was mined with another certainty model, which can cause false flags; mine it again")
    if not found.references:
        say("No reference list was found, so no citation could be checked. `certnano read` shows what was read.")
        return
    verdicts = ", ".join(f"{count} {name}" for name, count in Counter(link.verdict for link in found.links).items())
    say(f"Checked {found.checked} of {found.references} references. Citations of the corpus: {verdicts or 'none'}.")
