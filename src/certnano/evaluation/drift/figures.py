"""From outcomes to figures, each with its denominator and an interval."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from certnano.drift.linker import ALIGNED
from certnano.evaluation.drift.run import CONTROL, PLANTED, Outcome
from certnano.model.drift import Verdict
from certnano.training.drift.data import BIOMEDICAL, COMPUTING

_RESAMPLES = 1000
_CONFIDENCE_BANDS = (ALIGNED, 0.55, 0.7, 1.0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    set: str
    measure: str
    value: float
    low: float
    """With ``high``, the 95% interval from resampling cited papers."""
    high: float
    n: int
    labelled_by: str


def figures(outcomes: Sequence[Outcome]) -> list[Figure]:
    return [
        _figure(name, measure, chosen, value)
        for name, measure, chosen, value in (*_ranking(outcomes), *_verdicts(outcomes), *_calibration(outcomes))
        if chosen
    ]


_Measure = tuple[str, str, Sequence[Outcome], Callable[[Outcome], float]]


def _ranking(outcomes: Sequence[Outcome]) -> Iterator[_Measure]:
    for field in (BIOMEDICAL, COMPUTING):
        chosen = [one for one in outcomes if one.group == field and one.example.evidence]
        yield field, "MRR", chosen, lambda one: 1 / one.rank if one.rank else 0
        yield field, "MRR of the five shown", chosen, lambda one: 1 / one.rank if one.rank and one.rank <= 5 else 0
        yield field, "hit@1", chosen, lambda one: one.rank == 1
        yield field, "hit@5", chosen, lambda one: one.rank is not None and one.rank <= 5
        yield field, "MRR of BM25", chosen, lambda one: 1 / one.baseline_rank if one.baseline_rank else 0


def _verdicts(outcomes: Sequence[Outcome]) -> Iterator[_Measure]:
    for label in ("ACCURATE", "NO_EVIDENCE"):
        chosen = [one for one in outcomes if one.group == BIOMEDICAL and one.example.label == label]
        yield f"{BIOMEDICAL} {label}", "aligned", chosen, _aligned
        yield f"{BIOMEDICAL} {label}", "escalated", chosen, _escalated
    chosen = [one for one in outcomes if one.group == COMPUTING]
    yield COMPUTING, "aligned", chosen, _aligned
    yield COMPUTING, "escalated", chosen, _escalated
    for group in (PLANTED, CONTROL):
        chosen = [one for one in outcomes if one.group == group]
        yield group, "escalated", chosen, _escalated
        for part in sorted({one.example.label for one in chosen}):
            yield f"{group}, {part} part", "escalated", [one for one in chosen if one.example.label == part], _escalated


def _calibration(outcomes: Sequence[Outcome]) -> Iterator[_Measure]:
    aligned = [one for one in outcomes if one.group in (BIOMEDICAL, COMPUTING) and _aligned(one)]
    for field in (BIOMEDICAL, COMPUTING):
        yield f"{field} aligned", "right", [one for one in aligned if one.group == field], lambda one: one.right
    for low, high in pairwise(_CONFIDENCE_BANDS):
        band = [one for one in aligned if low <= min(one.link.confidence, 0.999) < high]
        yield f"confidence {low:.2f} to {high:.2f}", "mean confidence", band, lambda one: one.link.confidence
        yield f"confidence {low:.2f} to {high:.2f}", "right", band, lambda one: one.right


def _aligned(outcome: Outcome) -> bool:
    return outcome.link.verdict is not Verdict.UNALIGNED


def _escalated(outcome: Outcome) -> bool:
    return outcome.link.verdict is Verdict.ESCALATED


def _figure(name: str, measure: str, outcomes: Sequence[Outcome], value: Callable[[Outcome], float]) -> Figure:
    by_paper = defaultdict(list)
    for outcome in outcomes:
        by_paper[outcome.paper].append(float(value(outcome)))
    sums, counts = np.array([(sum(values), len(values)) for values in by_paper.values()]).T
    drawn = np.random.default_rng(0).integers(len(sums), size=(_RESAMPLES, len(sums)))
    low, high = np.percentile(sums[drawn].sum(axis=1) / counts[drawn].sum(axis=1), (2.5, 97.5))
    return Figure(
        set=name,
        measure=measure,
        value=round(float(sums.sum() / counts.sum()), 3),
        low=round(float(low), 3),
        high=round(float(high), 3),
        n=len(outcomes),
        labelled_by="model-written" if outcomes[0].group in (PLANTED, CONTROL) else "people",
    )
