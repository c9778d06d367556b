"""Spearman correlations between the categories of all surveys, and their hierarchical clustering."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

from certnano.survey.answers import Matrix, Survey

_FEWEST_SHARED = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Correlation:
    first: str
    second: str
    statements: int
    """Those that are in both surveys."""
    rho: float | None
    """None if too few statements are shared, or if a category does not vary over them."""
    p: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Correlations:
    categories: tuple[str, ...]
    """Each as ``survey-category``."""
    pairs: tuple[Correlation, ...]
    matrix: list[list[float | None]]
    linkage: list[list[float]]
    """SciPy's linkage matrix: average linkage of the Euclidean distances between the rows of ``matrix``."""
    order: tuple[str, ...]
    """The leaves of the tree, from left to right."""


def correlate(surveys: Sequence[Survey], tables: Sequence[Matrix]) -> Correlations:
    """``tables`` holds each survey's counts or shares."""
    rows = {name: row for row, name in enumerate(dict.fromkeys(n for survey in surveys for n in survey.statements))}
    names = tuple(f"{survey.name}-{category}" for survey in surveys for category in survey.categories)
    blocks = []
    for survey, table in zip(surveys, tables, strict=True):
        block = np.full((len(rows), table.shape[1]), np.nan)
        block[[rows[name] for name in survey.statements]] = table
        blocks.append(block)
    values = np.hstack(blocks)
    matrix: list[list[float | None]] = [[1.0] * len(names) for _ in names]
    pairs = []
    for i, j in combinations(range(len(names)), 2):
        pairs.append(_spearman(names[i], names[j], values[:, [i, j]]))
        matrix[i][j] = matrix[j][i] = pairs[-1].rho
    linkage = hierarchy.linkage(pdist([[rho or 0.0 for rho in row] for row in matrix]), method="average")
    return Correlations(
        categories=names,
        pairs=tuple(pairs),
        matrix=matrix,
        linkage=linkage.tolist(),
        order=tuple(names[leaf] for leaf in hierarchy.leaves_list(linkage)),
    )


def _spearman(first: str, second: str, both: Matrix) -> Correlation:
    shared = both[~np.isnan(both).any(axis=1)]
    rho = p = None
    if len(shared) >= _FEWEST_SHARED and np.ptp(shared, axis=0).all():
        rho, p = map(float, spearmanr(shared[:, 0], shared[:, 1]))
    return Correlation(first=first, second=second, statements=len(shared), rho=rho, p=p)
