"""Speed and memory of the readers: ``CERTNANO_DATA=... python benchmarks/readers.py``.

Each case runs in a fresh process whose address space is capped, and reports its CPU time and peak memory.
"""

import gzip
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from certnano.errors import UnreadableError
from certnano.readers import discover, read_papers
from certnano.readers.splitter import split_sentences

MEMORY_CAP = 2**30
SENTENCES = (
    "Loss of Zor1 raised Quelin 3.5-fold in P. fictus (Fig. 2A; p = 0.05 vs. control) [{}]. "
    "Lee et al. suggested that it may act through vitamin D. "
)
XREF = '<xref ref-type="bibr" rid="r1">1</xref>'
REFERENCE = "Lee A, Wu B. Quelin is a membrane protein of glassfish. J Fict Biol. 2019;3:1-9."


def jats(paragraphs: int, repeats: int) -> str:
    body = f"<p>{SENTENCES.format(XREF) * repeats}</p>" * paragraphs
    entries = "".join(
        f'<ref id="r{number}"><mixed-citation>{REFERENCE}</mixed-citation></ref>' for number in range(1, paragraphs + 1)
    )
    return f"<article><body>{body}</body><back><ref-list>{entries}</ref-list></back></article>"


def text(repeats: int) -> str:
    return f"{SENTENCES.format(1) * repeats}\n\nReferences\n\n1. {REFERENCE}"


def pubmed(records: int) -> Iterator[str]:
    authors = "<Author><LastName>Lee</LastName><ForeName>Ann</ForeName></Author>" * 6
    yield "<PubmedArticleSet>"
    for pmid in range(1, records + 1):
        yield (
            f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>On fish</ArticleTitle>"
            f"<Abstract><AbstractText>{SENTENCES.format(pmid) * 8}</AbstractText></Abstract>"
            f"<AuthorList>{authors}</AuthorList></Article></MedlineCitation></PubmedArticle>"
        )
    yield "</PubmedArticleSet>"


def cases() -> Iterator[tuple[str, str, Iterator[str] | list[str]]]:
    for times in (1, 10, 100):
        yield f"JATS, {times} x the usual size", "a.xml", [jats(70 * times, 5)]
    for megabytes in (0.5, 5):
        repeats = int(megabytes * 1e6 / len(SENTENCES))
        yield f"JATS, one paragraph of {megabytes} MB", "a.xml", [jats(1, repeats)]
        yield f"text, one paragraph of {megabytes} MB", "a.txt", [text(repeats)]
        yield f"Markdown, one paragraph of {megabytes} MB", "a.md", [text(repeats)]
    for records in (3_000, 30_000):
        yield f"PubMed, {records:,} records", "a.xml", pubmed(records)
    yield "gzip bomb of 1 GB", "a.txt.gz", ("a" * 2**20 for _ in range(1024))
    yield "XML of 3 million tags", "a.xml", ["<article>", "<p/>" * 3_000_000]
    yield "JSON of 3 million arrays", "a.json", ['{"body_text": [', "[]," * 3_000_000, "[]]}"]
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
    yield "entity bomb", "a.xml", [f'<!DOCTYPE article [<!ENTITY e0 "a">{levels}]><article>&e12;</article>']


def measure(path: Path) -> None:
    """Runs in the child process."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    start = time.process_time()
    try:
        outcome = f"{sum(len(paper.sentences) for file in discover([path]) for paper in read_papers(file)):,} sentences"
    except UnreadableError as error:
        outcome = f"refused: {error}"
    seconds = time.process_time() - start
    # ru_maxrss would include the parent's peak from before the exec.
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    print(json.dumps([seconds, int(peak.split()[1]) >> 10, outcome]))


def report(name: str, path: Path) -> None:
    child = subprocess.run([sys.executable, __file__, path], stdout=subprocess.PIPE, check=True)
    seconds, megabytes, outcome = json.loads(child.stdout)
    print(f"{name:36}{seconds:7.2f} s{megabytes:6} MB  {outcome}", flush=True)


def compare_splitters(folder: Path) -> None:
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    paragraphs = [line for path in sorted(folder.glob("*.txt")) for line in path.read_text().split("\n") if line]
    for name, split in {"certnano": split_sentences, "spaCy's sentencizer": lambda line: list(nlp(line).sents)}.items():
        timings = []
        for _ in range(3):
            start = time.process_time()
            for paragraph in paragraphs:
                split(paragraph)
            timings.append(time.process_time() - start)
        print(f"{name}: {sum(map(len, paragraphs)) / min(timings) / 1e6:.1f} million characters a second")


def main() -> None:
    with TemporaryDirectory() as folder:
        for name, file_name, parts in cases():
            path = Path(folder, file_name)
            with path.open("wb") as file:
                # A gzip file may be many compressed members in a row.
                encode = cache(lambda part: gzip.compress(part.encode())) if path.suffix == ".gz" else str.encode
                file.writelines(map(encode, parts))
            report(name, path)
    if data := os.environ.get("CERTNANO_DATA"):
        report("the network corpus", Path(data, "papers", "network"))
        compare_splitters(Path(data, "papers", "sentences", "craft-dev"))


if __name__ == "__main__":
    measure(Path(sys.argv[1])) if sys.argv[1:] else main()
