"""Time `review` against the 111 mined articles, and the report at 111 and at 1,000 papers.

Usage: python benchmarks/review.py [MINED_FOLDER]
Without a folder, $CERTNANO_DATA/papers/network is mined first. The browser's figures need playwright and chromium.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from certnano.folder import OutputFolder
from certnano.folder.layout import Stage
from certnano.model.drift import Chain, Link
from certnano.report import write_report

sys.path.insert(0, str(Path(__file__).parents[1]))  # The tests know how to start Chromium.
from tests.report.browser import CHROMIUM, chromium

CERTNANO = [sys.executable, "-m", "certnano"]
LARGE = 1000


class Repeated(OutputFolder):
    """A mined folder that is read over and over, until it has 1,000 papers."""

    def copies(self) -> range:
        return range(LARGE // self.summary.papers + 1)

    def works(self, stage: Stage = Stage.PAPERS) -> list[str]:
        works = super().works(stage)
        return (works * len(self.copies()))[:LARGE] if stage is Stage.PAPERS else works

    def links(self) -> Iterator[Link]:
        for _ in self.copies():
            yield from super().links()

    def chains(self) -> Iterator[Chain]:
        for _ in self.copies():
            yield from super().chains()


def time_review(folder: OutputFolder, papers: Path, page: Path) -> None:
    """The whole command, on the paper with most citations of the others."""
    work, links = Counter(link.citing.work for link in folder.links()).most_common(1)[0]
    manuscript = papers / folder.paper(work).paper.origin.name
    start, before = time.perf_counter(), sum(os.times()[2:4])
    command = [*CERTNANO, "review", manuscript, "--corpus", folder.path, "--out", page]
    subprocess.run(command, check=True, capture_output=True)
    cpu, wall = sum(os.times()[2:4]) - before, time.perf_counter() - start
    print(f"review of {manuscript.name} ({links} citations of the corpus): {cpu:.1f} s CPU, {wall:.1f} s elapsed")


def time_report(folder: OutputFolder, count: int, page: Path) -> None:
    start = time.process_time()
    write_report(folder, page)
    cpu, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"report on {count} papers: {cpu:.1f} s CPU, peak {peak:.0f} MB, page of {page.stat().st_size / 1e6:.1f} MB")


def time_browser(page: Path) -> None:
    with chromium() as browser:
        tab = browser.new_page(offline=True)
        session = tab.context.new_cdp_session(tab)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

        tab.goto(page.as_uri(), timeout=0)
        opened = busy()
        tab.evaluate("""() => {
            const form = document.querySelector("#citations form");
            form.querySelector('[name=verdict][value=""]').checked = true;
            form.querySelector("[type=search]").value = "protein";
            form.dispatchEvent(new Event("input"));
            return document.body.offsetHeight;
        }""")
        print(f"Chromium's main thread: {opened:.1f} s CPU to open it, {busy() - opened:.2f} s for the first search")


def main() -> None:
    papers = Path(os.environ["CERTNANO_DATA"]) / "papers" / "network"
    with tempfile.TemporaryDirectory() as scratch:
        mined, page = Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/mined"), Path(scratch) / "page.html"
        if not sys.argv[1:]:
            subprocess.run([*CERTNANO, "mine", papers, "--out", mined], check=True)
        folder = OutputFolder.open(mined)
        time_review(folder, papers, page)
        time_report(folder, folder.summary.papers, page)
        time_report(Repeated.open(mined), LARGE, page)
        if CHROMIUM:
            time_browser(page)


if __name__ == "__main__":
    main()
