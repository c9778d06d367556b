"""Indices for the number of clusters. Each scores every k, and the highest score is its vote."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score, silhouette_score

from certnano.survey.answers import Matrix

PAIRWISE_SAMPLE = 1500
"""Indices that compare all pairs of statements, and the gap statistic, use a sample of at most this many."""
_RESTARTS = 10
_GAP_REFERENCES = 10
_TINY = 1e-12


@dataclass(frozen=True, slots=True)
class Partition:
    labels: NDArray[np.int32]
    centres: Matrix
    within: float
    """The sum of squared distances to the centres, kept above zero."""


def partition(points: Matrix, k: int, seed: int, restarts: int = _RESTARTS) -> Partition:
    model = KMeans(k, n_init=restarts, random_state=seed).fit(points)
    return Partition(model.labels_, model.cluster_centers_, max(float(model.inertia_), _TINY))


class Solutions:
    """The k-means solutions for each candidate k and its neighbours, with what several indices share."""

    def __init__(self, points: Matrix, candidates: Sequence[int], seed: int) -> None:
        self.points, self.candidates, self.seed = points, candidates, seed
        self.by_k = {k: partition(points, k, seed) for k in range(1, max(candidates) + 2)}
        self.sample = np.sort(np.random.default_rng(seed).permutation(len(points))[:PAIRWISE_SAMPLE])
        self.distances: Matrix = pdist(points[self.sample])
        self.sorted_distances = np.sort(self.distances)

    def together(self, k: int) -> NDArray[np.bool_]:
        """For each pair in the sample, whether both are in one cluster."""
        same: NDArray[np.bool_] = pdist(self.by_k[k].labels[self.sample, None], "hamming") == 0
        return same

    def within_and_between(self, k: int) -> tuple[Matrix, Matrix]:
        together = self.together(k)
        return self.distances[together], self.distances[~together]


def _calinski_harabasz(solutions: Solutions, k: int) -> float:
    return float(calinski_harabasz_score(solutions.points, solutions.by_k[k].labels))


def _davies_bouldin(solutions: Solutions, k: int) -> float:
    return -float(davies_bouldin_score(solutions.points, solutions.by_k[k].labels))


def _silhouette(solutions: Solutions, k: int) -> float:
    labels = solutions.by_k[k].labels[solutions.sample]
    return float(silhouette_score(squareform(solutions.distances), labels, metric="precomputed"))


def _dunn(solutions: Solutions, k: int) -> float:
    within, between = solutions.within_and_between(k)
    return float(between.min() / (within.max() + _TINY))


def _c_index(solutions: Solutions, k: int) -> float:
    within, _ = solutions.within_and_between(k)
    least, most = solutions.sorted_distances[: len(within)].sum(), solutions.sorted_distances[-len(within) :].sum()
    return -float((within.sum() - least) / (most - least + _TINY))


def _point_biserial(solutions: Solutions, k: int) -> float:
    return float(np.corrcoef(solutions.distances, ~solutions.together(k))[0, 1])


def _gamma(solutions: Solutions, k: int) -> float:
    within, between = map(np.sort, solutions.within_and_between(k))
    discordant = np.searchsorted(between, within, side="left").sum()
    concordant = (len(between) - np.searchsorted(between, within, side="right")).sum()
    return float((concordant - discordant) / (concordant + discordant + _TINY))


def _krzanowski_lai(solutions: Solutions, k: int) -> float:
    power = 2 / max(np.linalg.matrix_rank(solutions.points - solutions.points.mean(axis=0)), 1)
    before, here, after = (size**power * solutions.by_k[size].within for size in (k - 1, k, k + 1))
    return float(abs(before - here) / (abs(here - after) + _TINY))


def _hartigan(solutions: Solutions, k: int) -> float:
    """As in NbClust, the fall in Hartigan's statistic on reaching k."""
    before, here = (
        (solutions.by_k[size].within / solutions.by_k[size + 1].within - 1) * (len(solutions.points) - size - 1)
        for size in (k - 1, k)
    )
    return before - here


def _ratkowsky_lance(solutions: Solutions, k: int) -> float:
    found, total = solutions.by_k[k], solutions.points.var(axis=0)
    explained = found.centres[found.labels].var(axis=0)[total > _TINY] / total[total > _TINY]
    return float(np.sqrt(explained).mean() / np.sqrt(k))


def _xie_beni(solutions: Solutions, k: int) -> float:
    found = solutions.by_k[k]
    return -found.within / len(solutions.points) / float(pdist(found.centres, "sqeuclidean").min() + _TINY)


def _pbm(solutions: Solutions, k: int) -> float:
    whole, split = (
        np.linalg.norm(solutions.points - found.centres[found.labels], axis=1).sum()
        for found in (solutions.by_k[1], solutions.by_k[k])
    )
    return float((whole / (split + _TINY) * pdist(solutions.by_k[k].centres).max() / k) ** 2)


_SCORED: dict[str, Callable[[Solutions, int], float]] = {
    "Calinski-Harabasz": _calinski_harabasz,
    "Davies-Bouldin": _davies_bouldin,
    "silhouette": _silhouette,
    "Dunn": _dunn,
    "C-index": _c_index,
    "point-biserial": _point_biserial,
    "Baker-Hubert gamma": _gamma,
    "Krzanowski-Lai": _krzanowski_lai,
    "Hartigan": _hartigan,
    "Ratkowsky-Lance": _ratkowsky_lance,
    "Xie-Beni": _xie_beni,
    "PBM": _pbm,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Vote:
    index: str
    k: int
    scores: dict[int, float]
    """Negated for the indices whose lowest value is best."""


def vote(solutions: Solutions) -> list[Vote]:
    votes = []
    for name, index in _SCORED.items():
        scores = {k: index(solutions, k) for k in solutions.candidates if _is_split(solutions, k)}
        if scores:
            votes.append(Vote(index=name, k=max(scores, key=lambda k: round(scores[k], 9)), scores=scores))
    return [*votes, _gap(solutions)]


def _is_split(solutions: Solutions, k: int) -> bool:
    """A sample can miss every cluster but one."""
    return len(np.unique(solutions.by_k[k].labels[solutions.sample])) > 1


def _gap(solutions: Solutions) -> Vote:
    """Tibshirani's rule, against uniform points in the box along the data's principal axes."""
    centred = solutions.points - solutions.points.mean(axis=0)
    rotated = centred @ np.linalg.svd(centred, full_matrices=False)[2].T
    random, size = np.random.default_rng(solutions.seed), (len(solutions.sample), rotated.shape[1])
    references = [random.uniform(rotated.min(axis=0), rotated.max(axis=0), size) for _ in range(_GAP_REFERENCES)]
    gaps, errors = {}, {}
    for k in (*solutions.candidates, solutions.candidates[-1] + 1):
        chance = np.log([partition(points, k, solutions.seed, restarts=1).within / size[0] for points in references])
        gaps[k] = float(chance.mean() - np.log(solutions.by_k[k].within / len(centred)))
        errors[k] = chance.std() * np.sqrt(1 + 1 / _GAP_REFERENCES)
    enough = (k for k in solutions.candidates if gaps[k] >= gaps[k + 1] - errors[k + 1])
    return Vote(
        index="gap", k=next(enough, solutions.candidates[-1]), scores={k: gaps[k] for k in solutions.candidates}
    )
