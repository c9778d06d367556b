"""The labeller's F1 on public labelled sentences, beside the TF-IDF baseline."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from certnano.errors import InputError
from certnano.rigour import Labeller
from certnano.userfiles import read_jsonl, read_text

JUDGED = {
    "limitations": ("Limitations",),
    "challenges": ("Challenges",),
    "nlp_claims": ("Contributions", "Empirical Findings", "Limitations"),
    "ncg": ("Baselines", "Contributions", "Empirical Findings", "Reproducibility", "Settings"),
    "consort": ("Generalisation", "Limitations", "Motivations"),
    "sal_types": ("Generalisation", "Limitations"),
}
"""The criteria that each set judges. Of the others it says nothing."""

_RESAMPLES = 500


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledSentence:
    text: str
    document: str
    labels: frozenset[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    set: str
    criterion: str
    positives: int
    precision: float
    recall: float
    f1: float
    f1_low: float
    f1_high: float
    """A 95% bootstrap interval, resampling articles."""
    tfidf_f1: float | None


def read_set(folder: Path, name: str, split: str) -> list[LabelledSentence]:
    path = _path(folder, name, split)
    sentences = []
    for line, record in read_jsonl(path):
        if not isinstance(record.get("text"), str) or not isinstance(record.get("labels"), list):
            raise InputError(f"{path}, line {line}: expected a text and a list of labels")
        document = str(record.get("doc") or f"{name} {line}")
        sentences.append(LabelledSentence(text=record["text"], document=document, labels=frozenset(record["labels"])))
    if not sentences:
        raise InputError(f"{path} holds no sentences")
    return sentences


def evaluate(labeller: Labeller, folder: Path, split: str) -> Iterator[Result]:
    """Each sentence is labelled alone, with no section and no word of the set that it came from."""
    baselines = folder / "baselines.json"
    known = json.loads(read_text(baselines))["sentences"] if split == "heldout" and baselines.is_file() else {}
    present = [name for name in JUDGED if _path(folder, name, split).is_file()]
    if not present:
        raise InputError(f"{folder} holds no labelled sentences, such as {_path(Path(), 'limitations', split)}")
    for name in present:
        sentences = read_set(folder, name, split)
        found = labeller.label([sentence.text for sentence in sentences])
        documents = np.unique([sentence.document for sentence in sentences], return_inverse=True)[1]
        for criterion in JUDGED[name]:
            truth = np.array([criterion in sentence.labels for sentence in sentences])
            said = np.array([criterion in labels for labels in found])
            hits = int((truth & said).sum())
            low, high = _f1_interval(truth, said, documents)
            yield Result(
                set=name,
                criterion=criterion,
                positives=int(truth.sum()),
                precision=round(hits / max(int(said.sum()), 1), 3),
                recall=round(hits / max(int(truth.sum()), 1), 3),
                f1=round(f1_score(truth, said), 3),
                f1_low=round(low, 3),
                f1_high=round(high, 3),
                tfidf_f1=known.get(f"{name}/{criterion}", {}).get("tfidf_f1"),
            )


def f1_score(truth: NDArray[np.bool_], said: NDArray[np.bool_]) -> float:
    return 2 * int((truth & said).sum()) / max(int(truth.sum() + said.sum()), 1)


def _path(folder: Path, name: str, split: str) -> Path:
    return folder / "sentences" / f"{name}.{split}.jsonl"


def _f1_interval(truth: NDArray[np.bool_], said: NDArray[np.bool_], documents: NDArray[np.intp]) -> list[float]:
    hits = np.bincount(documents, truth & said)
    totals = np.bincount(documents, truth.astype(int) + said)
    draws = np.random.default_rng(0).integers(len(hits), size=(_RESAMPLES, len(hits)))
    scores = 2 * hits[draws].sum(axis=1) / np.maximum(totals[draws].sum(axis=1), 1)
    return [float(bound) for bound in np.quantile(scores, [0.025, 0.975])]
