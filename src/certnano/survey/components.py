"""Principal components of a survey's correlation matrix, with Horn's parallel analysis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA

from certnano.survey.answers import Matrix

HORN_DRAWS = 500
HORN_PERCENTILE = 95


@dataclass(frozen=True, slots=True, kw_only=True)
class Components:
    """Each list has one entry for each component."""

    loadings: dict[str, list[float]]
    """For each category that varies. A component's sign is arbitrary; here its largest loading is positive."""
    variances: list[float]
    standard_deviations: list[float]
    proportions: list[float]
    cumulative: list[float]
    chance_mean: list[float]
    chance_percentile: list[float]
    """The 95th percentile of the variances that random data of the same size gives."""
    retained: int
    """The leading components whose variance exceeds that percentile."""
    scores: list[list[float]]
    """Each statement's place on the components."""


def principal_components(table: Matrix, categories: Sequence[str], seed: int) -> Components | None:
    """None if fewer than two categories vary."""
    varies = np.ptp(table, axis=0) > 0
    if varies.sum() < 2:
        return None
    table = table[:, varies]
    standard = (table - table.mean(axis=0)) / table.std(axis=0, ddof=1)
    pca = PCA(svd_solver="full").fit(standard)
    largest = np.abs(pca.components_).round(9).argmax(axis=1)
    loadings = pca.components_.T * np.sign(pca.components_[np.arange(len(largest)), largest])
    variances = pca.explained_variance_
    chance = _chance_variances(*table.shape, seed=seed)[:, : len(variances)]
    percentile = np.percentile(chance, HORN_PERCENTILE, axis=0)
    names = [name for name, kept in zip(categories, varies, strict=True) if kept]
    return Components(
        loadings=dict(zip(names, loadings.tolist(), strict=True)),
        variances=variances.tolist(),
        standard_deviations=np.sqrt(variances).tolist(),
        proportions=pca.explained_variance_ratio_.tolist(),
        cumulative=np.cumsum(pca.explained_variance_ratio_).tolist(),
        chance_mean=chance.mean(axis=0).tolist(),
        chance_percentile=percentile.tolist(),
        retained=int(np.cumprod(variances > percentile).sum()),
        scores=(standard @ loadings).tolist(),
    )


def _chance_variances(statements: int, categories: int, *, seed: int) -> Matrix:
    random = np.random.default_rng(seed)
    draws = (np.corrcoef(random.standard_normal((categories, statements))) for _ in range(HORN_DRAWS))
    return np.array([np.linalg.eigvalsh(matrix)[::-1] for matrix in draws])
