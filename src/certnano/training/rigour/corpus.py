"""The training sentences, each with what is known of each criterion and how far that is trusted."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from certnano.errors import UnreadableError
from certnano.evaluation.rigour import JUDGED, read_set
from certnano.readers import discover, read_papers
from certnano.rigour.features import extract, words
from certnano.userfiles import read_jsonl, read_lines

_HERE = Path(__file__).parent
_SENTENCE_END = re.compile(r"(?<=[a-z)\]]{2}[.?])(?<!al\.)\s+(?=[A-Z•])|\n+")

TRIGGERS = {
    "Biases": ("bias",),
    "Settings": ("setting",),
    "Contributions": ("proposal", "here", "novelty"),
    "Constraints": ("constraint",),
    "Limitations": ("limitation", "caution"),
    "Generalisation": ("generalisation",),
    "Robustness": ("robustness",),
    "Benchmarks": ("benchmark",),
    "Baselines": ("baseline", "control"),
    "Assumptions": ("assumption",),
    "Examples": ("example",),
    "Empirical Findings": ("finding", "comparison"),
    "Justifications": ("reason",),
    "Challenges": ("difficulty", "unknown", "limitation", "caution", "need", "future", "harm"),
    "Reproducibility": ("sharing",),
    "Motivations": ("aim",),
}
"""An unjudged sentence with none of a criterion's cue classes can serve as a weak negative for it."""

SET_WEIGHTS = {"limitations": 2.0, "challenges": 1.0, "nlp_claims": 1.5, "ncg": 1.0, "consort": 0.6, "sal_types": 0.6}
MODEL_WEIGHT = 2.5
BORROWED_WEIGHT = 0.1
WEAK_ONE_IN = 5
WEAK_WEIGHTS = {
    "Settings": 0.5,
    "Contributions": 0.1,
    "Limitations": 0.25,
    "Baselines": 0.5,
    "Empirical Findings": 0.05,
    "Challenges": 0.01,
}
GATED = frozenset(TRIGGERS).difference(WEAK_WEIGHTS)
"""These criteria are given only to a sentence with one of their cue classes; the head tells its senses apart."""


@dataclass(slots=True, kw_only=True)
class Example:
    text: str
    document: str
    source: str
    judgements: dict[str, tuple[bool, float]] = field(default_factory=dict)
    """By criterion: whether the sentence shows it, and the weight of that judgement."""


def digest(text: str) -> str:
    """Names a sentence in ``model_labels.tsv`` without reproducing it."""
    return hashlib.sha256(" ".join(words(text)).encode()).hexdigest()[:10]


def gather(data: Path) -> list[Example]:
    """Only development files are read."""
    examples = [*_public(data), *_unlabelled(data), *written_examples()]
    model_labels = dict(line.split("\t") for line in read_lines(_HERE / "model_labels.tsv") if line[0] != "#")
    for example in examples:
        name = digest(example.text)
        for label in filter(None, model_labels.get(name, "").split(",")):
            example.judgements.setdefault(label[1:], (label[0] == "+", MODEL_WEIGHT))
        if int(name, 16) % WEAK_ONE_IN == 0:
            _add_weak_negatives(example)
        if "Limitations" in example.judgements:
            _favour_limitations_set(example)
    return examples


def _add_weak_negatives(example: Example) -> None:
    cues = set(extract(example.text)[1])
    for criterion, weight in WEAK_WEIGHTS.items():
        if cues.isdisjoint(TRIGGERS[criterion]):
            example.judgements.setdefault(criterion, (False, weight))


def _favour_limitations_set(example: Example) -> None:
    """The other sources draw the line more narrowly, and their many negatives would drown the set made for the job."""
    shown, weight = example.judgements["Limitations"]
    if example.source == "limitations":
        weight *= 3.75 if shown else 1.25
    elif weight < MODEL_WEIGHT:
        weight *= 0.75 if shown else 0.12
    else:
        weight *= 0.6
    example.judgements["Limitations"] = (shown, weight)


def _public(data: Path) -> Iterator[Example]:
    for name, criteria in JUDGED.items():
        for sentence in read_set(data / "rigour", name, "dev"):
            judgements = {criterion: (criterion in sentence.labels, SET_WEIGHTS[name]) for criterion in criteria}
            if "Limitations" in sentence.labels:  # The challenges set counts a study's limitations among its problems.
                judgements["Challenges"] = (True, BORROWED_WEIGHT)
            yield Example(text=sentence.text, document=sentence.document, source=name, judgements=judgements)


def _unlabelled(data: Path) -> Iterator[Example]:
    """Machine learning and molecular biology, which the labelled sets lack."""
    for _, paper in read_jsonl(data / "rigour" / "papers" / "dev.jsonl"):
        for text in _SENTENCE_END.split(f"{paper['abstract']}\n{paper['introduction']}"):
            yield Example(text=text, document=paper["id"], source="iclr")
    for path in sorted((data / "papers" / "sentences" / "craft-dev").glob("*.jsonl")):
        for _, sentence in read_jsonl(path):
            yield Example(text=sentence["text"], document=path.stem, source="craft")
    for path in discover(data / "papers" / "jats" / name for name in ("craft", "europepmc", "plos")):
        with suppress(UnreadableError):
            for article in read_papers(path):
                yield from (Example(text=s.text, document=path.stem, source="articles") for s in article.sentences)
    for _, abstract in read_jsonl(data / "claims" / "roles" / "claims" / "dev.jsonl"):
        for text in abstract["sentences"]:
            yield Example(text=text, document=abstract["id"], source="abstracts")


def written_examples() -> Iterator[Example]:
    heading = ""
    for line in read_lines(_HERE / "written_examples.txt"):
        if line.startswith("["):
            heading = line.strip("[]")
        elif not line.startswith("#"):
            judgements = {heading.removeprefix("not "): (not heading.startswith("not "), MODEL_WEIGHT)}
            yield Example(text=line, document=line, source="written", judgements=judgements)
