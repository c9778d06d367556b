"""Permutation tests: how often shuffled labels do as well as the real ones."""

import numpy as np
from numpy.typing import NDArray

from certnano.discovery.papers import Classes

SHUFFLES = 999
SIGNIFICANCE = 0.01
"""Stricter than the customary 0.05, since a user runs several of these tests and acts on any that passes."""

Floats = NDArray[np.float64]


def with_shuffles(classes: Classes, seed: int) -> NDArray[np.float32]:
    """A row a paper. Column 0 holds the real labels, and each other column a shuffle of them."""
    # A stream of its own: labels that a user shuffled with the same seed must not reappear among the shuffles.
    random = np.random.default_rng([seed, SHUFFLES])
    return np.column_stack([classes, *(random.permutation(classes) for _ in range(SHUFFLES))]).astype(np.float32)


def p_values(statistics: Floats) -> Floats:
    """Given a row a hypothesis and the columns of ``with_shuffles``, p-values corrected for testing every row:
    each is compared with the largest statistic of each shuffle (Westfall and Young's method)."""
    best = np.sort(statistics[:, 1:].max(axis=0))
    as_large = len(best) - np.searchsorted(best, statistics[:, 0] - 1e-9)
    return (1 + as_large) / (1 + len(best))
