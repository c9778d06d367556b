"""Two small linear models, fitted by Newton's method, so that evaluation needs nothing beyond the core install."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
_STEPS = 25
_NEGLIGIBLE = 1e-3
"""Passages less probable than this are left out of the curvature, which only sets the length of a step."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    features: Array
    """A row for each passage."""
    relevant: NDArray[np.bool_]
    weight: float = 1.0


def fit_ranker(rankings: Sequence[Ranking], *, penalty: float) -> Array:
    """Maximise the softmax probability of each list's relevant passages taken together."""
    features = np.concatenate([ranking.features for ranking in rankings])
    relevant = np.concatenate([ranking.relevant for ranking in rankings])
    sizes = [len(ranking.relevant) for ranking in rankings]
    starts = np.cumsum([0, *sizes[:-1]])
    group = np.repeat(np.arange(len(sizes)), sizes)
    importance = np.array([ranking.weight for ranking in rankings])
    ridge = penalty * np.eye(features.shape[1])
    weights = np.zeros(features.shape[1])
    for _ in range(_STEPS):
        scores = features @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group])
        predicted = odds / np.add.reduceat(odds, starts)[group]
        wanted = odds * relevant / np.add.reduceat(odds * relevant, starts)[group]
        gradient = features.T @ (importance[group] * (predicted - wanted)) + ridge @ weights
        means = np.add.reduceat(features * predicted[:, None], starts)
        likely = predicted > _NEGLIGIBLE
        centred = features[likely] - means[group[likely]]
        curvature = (centred.T * (predicted * importance[group])[likely]) @ centred
        step = np.linalg.solve(curvature + ridge, gradient)
        # Far from the optimum a full step overshoots.
        weights -= step / max(1.0, float(np.linalg.norm(step)))
        if np.abs(step).max() < 5e-3:
            break
    return weights


def fit_logistic(features: Array, outcomes: Array, importance: Array, *, penalty: float) -> Array:
    """The first column is the intercept, which is not penalised."""
    ridge = np.diag([1e-6, *[penalty] * (features.shape[1] - 1)])
    weights = np.zeros(features.shape[1])
    for _ in range(_STEPS):
        predicted = 1 / (1 + np.exp(-features @ weights))
        gradient = features.T @ (importance * (predicted - outcomes)) + ridge @ weights
        curvature = (features.T * importance * predicted * (1 - predicted)) @ features
        weights -= np.linalg.solve(curvature + ridge, gradient)
    return weights
