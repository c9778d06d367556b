"""k-means over each statement's shares of answers, and how far the clusters of two surveys coincide."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import StandardScaler

from certnano.errors import InputError
from certnano.survey.answers import Survey
from certnano.survey.indices import Solutions, Vote, partition, vote

MOST_CLUSTERS = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Clustering:
    chosen_k: int
    """By majority of the indices; a tie goes to the smaller k."""
    tally: dict[int, int]
    votes: list[Vote]
    """Empty when the statements have so few different profiles that there is nothing to choose."""
    k: int
    """The number of clusters below: the chosen one, unless another was asked for."""
    centres: list[dict[str, float]]
    """Each cluster's mean shares of answers."""
    members: dict[str, int]
    """Each statement's cluster, from 1, the one nearest to the top of the scale."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Overlap:
    first_survey: str
    first_cluster: int
    second_survey: str
    second_cluster: int
    shared: int
    jaccard: float | None
    """Over the statements that are in both surveys; none if neither cluster has any."""


def cluster(survey: Survey, *, seed: int, k: int | None = None, standardise: bool = False) -> Clustering:
    shares = survey.shares
    points = StandardScaler().fit_transform(shares) if standardise else shares
    profiles = len(np.unique(points, axis=0))
    if k is not None and k > profiles:
        raise InputError(f"--k is {k}, but the statements of {survey.name} have only {profiles} different profiles")
    # At one cluster for each profile nothing is left to explain, and most indices are undefined.
    candidates = range(2, min(MOST_CLUSTERS, profiles - 1, len(points) // 2) + 1)
    unanimous = bool((shares.max(axis=1) == 1).all())
    votes = [] if unanimous or not candidates else vote(Solutions(points, candidates, seed))
    tally = dict(sorted(Counter(one.k for one in votes).items()))
    chosen = max(tally, key=tally.__getitem__, default=profiles)
    found = partition(points, k or chosen, seed)
    centres = np.array([shares[found.labels == label].mean(axis=0) for label in range(k or chosen)])
    order = np.argsort(centres @ np.arange(points.shape[1]), kind="stable")
    numbers = np.argsort(order) + 1
    return Clustering(
        chosen_k=chosen,
        tally=tally,
        votes=votes,
        k=len(order),
        centres=[dict(zip(survey.categories, centre, strict=True)) for centre in centres[order].tolist()],
        members=dict(zip(survey.statements, numbers[found.labels].tolist(), strict=True)),
    )


def overlaps(first_survey: str, first: Clustering, second_survey: str, second: Clustering) -> Iterator[Overlap]:
    pairs = [(number, second.members[name]) for name, number in first.members.items() if name in second.members]
    both, in_first, in_second = Counter(pairs), Counter(i for i, _ in pairs), Counter(j for _, j in pairs)
    for i in range(1, first.k + 1):
        for j in range(1, second.k + 1):
            either = in_first[i] + in_second[j] - both[i, j]
            yield Overlap(
                first_survey=first_survey,
                first_cluster=i,
                second_survey=second_survey,
                second_cluster=j,
                shared=both[i, j],
                jaccard=both[i, j] / either if either else None,
            )
