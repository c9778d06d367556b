"""Speed and memory of the PDF and LaTeX readers, and the PDF reader's agreement with JATS twins.

Run it from the top of the checkout: PYTHONPATH=. python benchmarks/pdf.py. The real papers need CERTNANO_DATA.
"""

import os
import resource
import tempfile
import time
import tracemalloc
import zlib
from pathlib import Path

from certnano.errors import UnreadableError
from certnano.evaluation.pdf import score_against_twin
from certnano.readers import read_papers
from tests.readers.latex.papers import BBL, document, tar
from tests.readers.pdf.typesetting import long_paper, pdf

SENTENCE = r"Sample $x_i$ was kept in the \emph{warm} room, and \tool counted its cells as before~\citep{berg}. "


def cpu_seconds() -> float:
    """With the child process that runs PDFium."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def read(path: Path) -> str:
    try:
        return f"{len(next(read_papers(path)).sentences):,} sentences"
    except UnreadableError as error:
        return f"refused: {error}"


def measure(label: str, path: Path, repeats: int = 3) -> None:
    times = []
    for _ in range(repeats):
        start = cpu_seconds()
        result = read(path)
        times.append(cpu_seconds() - start)
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{label:<36} {min(times):6.2f} CPU s {peak / 2**20:6.0f} MB  {result}")


def latex_paper(paragraphs: int, separator: str = "\n\n") -> bytes:
    body = separator.join([SENTENCE * 5] * paragraphs)
    return document(f"\\section{{Results}}{body}{BBL}", r"\newcommand{\tool}{Trim\xspace}").encode()


def inflating_pdf(megabytes: int) -> bytes:
    packer = zlib.compressobj(1)
    return pdf([b"".join(packer.compress(b" " * 2**20) for _ in range(megabytes)) + packer.flush()])


def generated(folder: Path) -> None:
    cases = {
        "PDF, 12 pages": ("a.pdf", long_paper(12)),
        "PDF, 120 pages": ("a.pdf", long_paper(120)),
        "PDF, 120 pages, one paragraph": ("a.pdf", long_paper(120, one_paragraph=True)),
        "PDF that inflates to 1 GB": ("a.pdf", inflating_pdf(1000)),
        "LaTeX, 50 kB": ("a.tex", latex_paper(100)),
        "LaTeX, 500 kB": ("a.tex", latex_paper(1000)),
        "LaTeX, 500 kB, one paragraph": ("a.tex", latex_paper(1000, "")),
        "LaTeX macro that never ends": ("a.tex", document(r"\a", r"\def\a{\a\a}").encode()),
        "archive that inflates to 100 MB": ("a.tar.gz", tar({"main.tex": " " * 10**8})),
    }
    for label, (name, data) in cases.items():
        (folder / name).write_bytes(data)
        measure(label, folder / name, repeats=2)


def real(papers: Path) -> None:
    measure("PMC5981179.pdf, 12 pages", papers / "pdf/PMC5981179.pdf")
    measure("PMC1397864.pdf, 12 pages", papers / "pdf/PMC1397864.pdf")
    totals = [0, 0, 0, 0]
    for twin in sorted((papers / "jats/pdf-pairs").glob("*.xml")):
        score = score_against_twin(next(read_papers(papers / "pdf" / f"{twin.stem}.pdf")), next(read_papers(twin)))
        whole, right = score.sentences - len(score.missed_sentences), score.markers - len(score.missed_markers)
        totals = [sum(pair) for pair in zip(totals, (whole, score.sentences, right, score.markers), strict=True)]
        print(
            f"{twin.stem}: sentences {whole}/{score.sentences}, markers {right}/{score.markers}, "
            f"DOI {score.same_doi}, title {score.same_title}"
        )
    print(f"all twins: sentences whole {totals[0] / totals[1]:.1%}, markers right {totals[2] / totals[3]:.1%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        generated(Path(scratch))
    if data := os.environ.get("CERTNANO_DATA"):
        real(Path(data) / "papers")
