"""One row of the evaluation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from certnano.assertions import AssertionFinder
from certnano.model.assertion import Assertion
from certnano.readers import loose_sentence


@dataclass(frozen=True, slots=True)
class Measure:
    data: str
    measure: str
    n: int
    """The cases that a share is of, or the true cases that precision and recall concern."""
    value: float | None
    """A share, or F1."""
    precision: float | None = None
    recall: float | None = None


def share(data: str, measure: str, outcomes: Sequence[float]) -> Measure:
    return Measure(data, measure, len(outcomes), _ratio(sum(outcomes), len(outcomes)))


def f1(data: str, measure: str, predicted_and_true: Iterable[tuple[bool, bool]]) -> Measure:
    pairs = list(predicted_and_true)
    both, predicted, true = sum(map(all, pairs)), sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
    return Measure(data, measure, true, _ratio(2 * both, predicted + true), _ratio(both, predicted), _ratio(both, true))


def analyse(finder: AssertionFinder, texts: Iterable[str]) -> list[tuple[Assertion, ...]]:
    """As ``classify`` does: with no section to go by."""
    return finder.analyse([loose_sentence(text) for text in texts])


def _ratio(part: float, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None
