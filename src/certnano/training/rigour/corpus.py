"""The training sentences, each with what is known of each criterion and how far that is trusted."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from certnano.evaluation.rigour import JUDGED, read_set
from certnano.rigour.features import extract, words
from certnano.userfiles import read_jsonl, read_lines

_HERE = Path(__file__).parent
_SENTENCE_END = re.compile(r"(?<=[a-z)\]]{2}[.?])(?<!al\.)\s+(?=[A-Z•])|\n+")

TRIGGERS = {
    "Biases": ("bias",),
    "Settings": ("setting",),
    "Contributions": ("proposal", "here", "novelty"),
    "Constraints": ("constraint",),
    "Limitations": ("limitation", "caution", "design"),
    "Generalisation": ("generalisation",),
    "Robustness": ("robustness",),
    "Benchmarks": ("benchmark",),
    "Baselines": ("baseline", "control"),
    "Assumptions": ("assumption",),
    "Examples": ("example",),
    "Empirical Findings": ("finding", "comparison"),
    "Justifications": ("reason",),
    "Challenges": ("difficulty", "unknown", "limitation", "caution", "need", "future", "harm"),
    "Reproducibility": ("sharing", "reproducibility"),
    "Motivations": ("aim",),
}
"""An unjudged sentence with none of a criterion's cue classes can serve as a weak negative for it."""

SET_WEIGHTS = {"limitations": 2.0, "challenges": 1.0, "nlp_claims": 1.5, "ncg": 1.0, "consort": 0.6, "sal_types": 0.6}
MODEL_WEIGHT = 2.5
WEAK_ONE_IN = 16
WEAK_WEIGHT = 1.5
WEAK_WEIGHTS = {"Challenges": 0.05, "Empirical Findings": 0.3, "Contributions": 0.5}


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
    examples = [*_public(data), *_unlabelled(data), *_written()]
    model_labels = dict(line.split("\t") for line in read_lines(_HERE / "model_labels.tsv") if line[0] != "#")
    for example in examples:
        name = digest(example.text)
        for label in filter(None, model_labels.get(name, "").split(",")):
            example.judgements.setdefault(label[1:], (label[0] == "+", MODEL_WEIGHT))
        if int(name, 16) % WEAK_ONE_IN:
            continue
        cues = set(extract(example.text)[1])
        for criterion, triggers in TRIGGERS.items():
            if cues.isdisjoint(triggers):
                example.judgements.setdefault(criterion, (False, WEAK_WEIGHTS.get(criterion, WEAK_WEIGHT)))
    return examples


def _public(data: Path) -> Iterator[Example]:
    for name, criteria in JUDGED.items():
        for sentence in read_set(data / "rigour", name, "dev"):
            judgements = {criterion: (criterion in sentence.labels, SET_WEIGHTS[name]) for criterion in criteria}
            yield Example(text=sentence.text, document=sentence.document, source=name, judgements=judgements)


def _unlabelled(data: Path) -> Iterator[Example]:
    """Machine learning and molecular biology, which the labelled sets lack."""
    for _, paper in read_jsonl(data / "rigour" / "papers" / "dev.jsonl"):
        for text in _SENTENCE_END.split(f"{paper['abstract']}\n{paper['introduction']}"):
            yield Example(text=text, document=paper["id"], source="iclr")
    for path in sorted((data / "papers" / "sentences" / "craft-dev").glob("*.jsonl")):
        for _, sentence in read_jsonl(path):
            yield Example(text=sentence["text"], document=path.stem, source="craft")
    for _, abstract in read_jsonl(data / "claims" / "roles" / "claims" / "dev.jsonl"):
        for text in abstract["sentences"]:
            yield Example(text=text, document=abstract["id"], source="abstracts")


def _written() -> Iterator[Example]:
    heading = ""
    for line in read_lines(_HERE / "written_examples.txt"):
        if line.startswith("["):
            heading = line.strip("[]")
        elif not line.startswith("#"):
            judgements = {heading.removeprefix("not "): (not heading.startswith("not "), MODEL_WEIGHT)}
            yield Example(text=line, document=line, source="written", judgements=judgements)
