"""A run's progress bar and closing summary, on standard error."""

from types import TracebackType
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bars

from certnano.cli.output import say
from certnano.folder import Summary
from certnano.pipeline.progress import Progress

_DUPLICATES_SHOWN = 20


class ProgressBars(Progress):
    def __init__(self) -> None:
        columns = TextColumn("{task.description:9}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        self._bars = Bars(*columns, console=Console(stderr=True), refresh_per_second=4)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._bars.tasks:
            self._bars.stop()

    def note(self, message: str) -> None:
        say(message)

    def start(self, activity: str, total: int) -> None:
        self._bars.add_task(activity, total=total)
        self._bars.start()

    def advance(self) -> None:
        self._bars.advance(self._bars.task_ids[-1])


def print_summary(summary: Summary) -> None:
    for note in summary.duplicates[:_DUPLICATES_SHOWN]:
        say(f"Duplicate: {note.file} {note.reason}.")
    if len(summary.duplicates) > _DUPLICATES_SHOWN:
        say(f"summary.json lists all {len(summary.duplicates):,} duplicates.")
    for message in summary.unmatched_corrections:
        say(f"warning: {message}")
    assertions, links = sum(summary.assertions.values()), sum(summary.links.values())
    aligned = links - summary.links["unaligned"]
    categories = ", ".join(f"{_share(count, assertions)} {name}" for name, count in summary.assertions.items())
    grounded = summary.options.ontologies or summary.options.ner
    lines = {
        "Papers": f"{summary.papers:,} mined from {summary.files:,} files; {len(summary.skipped):,} skipped, "
        f"{len(summary.duplicates):,} duplicates",
        "Assertions": f"{assertions:,} in {summary.sentences:,} sentences: {categories}",
        "Triples": f"{summary.triples:,}" if grounded else "none, as no vocabulary was given; add one with --ontology",
        "References": f"{summary.references_resolved:,} of {summary.references:,} resolved to a paper in the corpus",
        "Citations": f"{_share(aligned, links)} of {links:,} aligned; of those, "
        f"{_share(summary.links['escalated'], aligned)} escalated and {summary.links['softened']:,} softened",
        "Chains": f"{summary.chains:,}",
        "Nanopubs": f"{summary.nanopubs:,}, signed and validated",
    }
    for name, line in lines.items():
        say(f"{name:<11} {line}")


def _share(count: int, total: int) -> str:
    return f"{count:,} ({count / total:.0%})" if total else "0"
