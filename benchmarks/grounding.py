"""Speed of grounding with 500,000 names: python benchmarks/grounding.py [--phrase-matcher]

Reads $CERTNANO_DATA. The reference vocabularies are filled up with names recombined from their own words, so that
the added names share their beginnings with real text. Times are CPU seconds, child processes included.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from certnano.folder import OutputFolder
from certnano.grounding import load_grounder
from certnano.grounding.vocabulary.files import vocabulary_files
from certnano.grounding.vocabulary.formats import read_names

NAMES = 500_000
LOAD = "import sys, pathlib, certnano.grounding as g; g.load_grounder([pathlib.Path(p) for p in sys.argv[1:]])"


def cpu_seconds(*arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def made_up_names(real: list[str]) -> list[str]:
    words = sorted({word for name in real for word in name.split() if word.isalpha()})
    chance = random.Random(0)
    return [" ".join(chance.sample(words, chance.randint(2, 4))) for _ in range(NAMES - len(real))]


def phrase_matcher_seconds(names: list[str]) -> float:
    """What spaCy's matcher would cost at every start. Tokenising is left out, since that could be cached."""
    import spacy
    from spacy.matcher import PhraseMatcher

    nlp = spacy.blank("en")
    patterns = [[token.lower for token in doc] for doc in nlp.tokenizer.pipe(names)]
    start = time.process_time()
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    for number, pattern in enumerate(patterns):
        matcher.add(str(number), [pattern])
    return time.process_time() - start


def grounding_seconds(mined: Path, vocabularies: list[Path]) -> float:
    """Without what the later stages spend on the mentions and triples."""
    start = time.process_time()
    grounder = load_grounder(vocabularies)
    spent = time.process_time() - start
    for paper in OutputFolder.open(mined).papers():
        start = time.process_time()
        grounder.ground(paper.paper, paper.assertions)
        spent += time.process_time() - start
    return spent


def main() -> None:
    papers = Path(os.environ["CERTNANO_DATA"]) / "papers"
    reference = papers / "concepts" / "vocab"
    real = [name.text for file in vocabulary_files([reference]) for name in read_names(file)]
    made_up = made_up_names(real)
    print(f"{len(real):,} real and {len(made_up):,} made-up names")
    if "--phrase-matcher" in sys.argv:
        print(f"filling spaCy's PhraseMatcher: {phrase_matcher_seconds(real + made_up):.1f} s")
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ |= {"CERTNANO_CACHE": str(scratch / "cache"), "CERTNANO_CONFIG": str(scratch / "config")}
        table = scratch / "made-up.tsv"
        rows = (f"https://example.org/{number}\t{name}\n" for number, name in enumerate(made_up))
        table.write_text("id\tname\n" + "".join(rows), encoding="utf-8")
        print(f"compiling, once: {cpu_seconds('-c', LOAD, reference, table):.1f} s")
        print(f"loading from the cache, imports included: {cpu_seconds('-c', LOAD, reference, table):.2f} s")
        mine = ("-m", "certnano", "mine", papers / "network", "--jobs", 1, "--out")
        plain = cpu_seconds(*mine, scratch / "plain")
        alone = grounding_seconds(scratch / "plain", [reference, table])
        print(f"loading and grounding alone: {alone:.1f} s ({alone / plain:.0%} of mine)")
        grounded = cpu_seconds(*mine, scratch / "grounded", "--ontology", reference, "--ontology", table)
        print(f"mine: {plain:.1f} s without, {grounded:.1f} s with the vocabularies ({grounded / plain - 1:+.0%})")


if __name__ == "__main__":
    main()
