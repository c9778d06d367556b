"""Agreement between predicted and given categories."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = Sequence[int] | NDArray[np.int64]
_BINS = 10


@dataclass(frozen=True, slots=True)
class Figure:
    """One measured value, as a row of ``certnano evaluate``."""

    data: str
    measure: str
    value: float | None
    """None where it is undefined, such as the precision of a category that was never predicted."""
    n: int
    interval: tuple[float, float] | None = None
    """Wilson's, at 95%."""


def proportion(data: str, measure: str, hits: int, n: int) -> Figure:
    if not n:
        return Figure(data, measure, None, 0)
    z = 1.96
    centre = (hits + z**2 / 2) / (n + z**2)
    half = z * math.sqrt(hits * (n - hits) / n + z**2 / 4) / (n + z**2)
    return Figure(data, measure, hits / n, n, (max(centre - half, 0.0), min(centre + half, 1.0)))


def agreement(data: str, given: Numbers, predicted: Numbers) -> list[Figure]:
    """Both accuracies, macro-F1, kappa, the columns of the paper's Table 7, and the confusion matrix."""
    matrix = np.bincount(3 * np.asarray(given) + np.asarray(predicted), minlength=9).reshape(3, 3)
    n, right, rows, columns = int(matrix.sum()), matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
    chance = float(rows @ columns) / n**2
    present = rows + columns > 0
    yes_or_no = n - rows - columns + 2 * right
    figures = [
        proportion(data, "accuracy", int(right.sum()), n),
        Figure(data, "one-vs-rest accuracy", float(yes_or_no.mean()) / n, n),
        Figure(data, "macro-F1", float((2 * right[present] / (rows + columns)[present]).mean()), n),
        Figure(data, "kappa", (int(right.sum()) / n - chance) / (1 - chance) if chance < 1 else None, n),
    ]
    for i, name in enumerate("ABC"):
        figures += [
            proportion(data, f"precision {name}", int(right[i]), int(columns[i])),
            proportion(data, f"recall {name}", int(right[i]), int(rows[i])),
            proportion(data, f"one-vs-rest accuracy {name}", int(yes_or_no[i]), n),
        ]
    return figures + [
        Figure(data, f"confusion: {'ABC'[i]} called {'ABC'[j]}", int(count), int(rows[i]))
        for (i, j), count in np.ndenumerate(matrix)
    ]


def calibration_error(data: str, given: Numbers, probabilities: NDArray[np.float32]) -> Figure:
    """The mean gap between confidence and accuracy, over ten equal bins of confidence."""
    confidence = probabilities.max(axis=1)
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    gaps = np.bincount(bins, weights=(probabilities.argmax(axis=1) == np.asarray(given)) - confidence)
    return Figure(data, "calibration error", float(np.abs(gaps).sum()) / len(confidence), len(confidence))
