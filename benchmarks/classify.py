"""Speed of `certnano classify` and of finding assertions: python benchmarks/classify.py [FOLDER OF PAPERS]"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from certnano.assertions import AssertionFinder
from certnano.certainty import CertaintyModel
from certnano.model.certainty import Certainty
from certnano.model.paper import Paper
from certnano.readers import discover, read_papers

STATEMENTS = 10_000


class TimedModel:
    def __init__(self) -> None:
        self.model = CertaintyModel.load()
        self.seconds = 0.0

    def predict(self, texts: Sequence[str]) -> list[Certainty]:
        start = time.process_time()
        results = self.model.predict(texts)
        self.seconds += time.process_time() - start
        return results


def time_classify(statements: list[str]) -> float:
    """CPU seconds of the whole command."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "statements.txt")
        path.write_text("\n".join(statements), encoding="utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "certnano", "classify", str(path), "--format", "jsonl"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_find(papers: list[Paper], *, every_role: bool) -> None:
    model = TimedModel()
    finder = AssertionFinder(model)
    start = time.process_time()
    found = sum(len(finder.find(paper, every_role=every_role)) for paper in papers)
    seconds = time.process_time() - start
    print(
        f"find, every_role={every_role}: {found:,} assertions from {len(papers)} papers in {seconds:.1f} CPU s, "
        f"{model.seconds:.1f} of them in the network"
    )


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(os.environ["CERTNANO_DATA"], "papers", "network")
    papers = [paper for path in discover([folder]) for paper in read_papers(path)]
    sentences = [sentence.text for paper in papers for sentence in paper.sentences if sentence.text.endswith(".")]
    statements = sentences[:: max(len(sentences) // STATEMENTS, 1)][:STATEMENTS]
    start_up, seconds = time_classify(statements[:1]), time_classify(statements)
    print(
        f"classify: {len(statements):,} sentences in {seconds:.1f} CPU s, {len(statements) / seconds:,.0f} a second; "
        f"{len(statements) / (seconds - start_up):,.0f} a second after {start_up:.2f} s of start-up"
    )
    time_find(papers, every_role=True)
    time_find(papers, every_role=False)


if __name__ == "__main__":
    main()
