"""How many gold sentences the plain-text reader returns whole: ``python -m certnano.evaluation.sentences FOLDER``."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from certnano.readers import read_papers
from certnano.readers.paragraph import tidy
from certnano.readers.splitter import split_sentences
from certnano.userfiles import read_jsonl


@dataclass(frozen=True, slots=True)
class SentenceScore:
    name: str
    gold: int
    found: int
    missed: tuple[str, ...]
    """The gold sentences that did not come out exactly, spacing aside."""

    @property
    def whole(self) -> int:
        return self.gold - len(self.missed)


def score_documents(folder: Path) -> Iterator[SentenceScore]:
    """Read each ``NAME.txt`` as ``certnano read`` does, and compare it with the sentences in ``NAME.jsonl``."""
    for path in sorted(folder.glob("*.txt")):
        gold = [record["text"] for _, record in read_jsonl(path.with_suffix(".jsonl"))]
        yield _score(path.stem, gold, [sentence.text for paper in read_papers(path) for sentence in paper.sentences])


def score_abstracts(path: Path) -> SentenceScore:
    """Split the ``text`` of each line of a JSON Lines file, and compare it with the spans in its ``sentences``."""
    gold: list[str] = []
    found: list[str] = []
    for _, record in read_jsonl(path):
        gold.extend(record["text"][start:end] for start, end in record["sentences"])
        found.extend(line[start:end] for line in record["text"].split("\n") for start, end in split_sentences(line))
    return _score(path.name, gold, found)


def _score(name: str, gold: Iterable[str], found: Iterable[str]) -> SentenceScore:
    wanted, returned = Counter(map(tidy, gold)), Counter(map(tidy, found))
    return SentenceScore(name, wanted.total(), returned.total(), tuple((wanted - returned).elements()))


def main(path: Path) -> None:
    scores = list(score_documents(path)) if path.is_dir() else [score_abstracts(path)]
    rows = [(score.name, score.whole, score.gold, score.found) for score in scores]
    rows.append(("all", sum(row[1] for row in rows), sum(row[2] for row in rows), sum(row[3] for row in rows)))
    for name, whole, gold, found in rows:
        print(f"{name}: {whole} of {gold} gold sentences whole ({whole / max(gold, 1):.1%}); {found} returned")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
