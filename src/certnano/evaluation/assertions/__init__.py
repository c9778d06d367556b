"""Measures roles, clause splitting, cues, polarity and aspects on documents that the heads were not trained on."""

from collections.abc import Iterator
from pathlib import Path

from certnano.assertions import AssertionFinder
from certnano.evaluation.assertions import labels, splitting
from certnano.evaluation.assertions.measure import Measure
from certnano.training.assertions.corpora import Part


def evaluate_assertions(data: Path, finder: AssertionFinder, part: Part = Part.TEST) -> Iterator[Measure]:
    yield from labels.claim_detection(data, finder, part)
    yield from splitting.discourse_units(data, finder, part)
    yield from splitting.changes_of_stance(data, finder, part)
    if part is Part.TEST:
        yield from splitting.marked_spans(data, finder)
    yield from labels.cues_and_polarity(data, finder, part)
    yield from labels.aspects(data, part)
