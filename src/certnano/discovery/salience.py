"""The set of criteria whose appended definitions best separate papers of high rigour from those of low."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certnano.atomic import replacing
from certnano.discovery.papers import Classes, split
from certnano.discovery.permutation import SIGNIFICANCE, Floats, p_values, with_shuffles
from certnano.encoders import Encoder, Vectors
from certnano.errors import InputError, require_extra
from certnano.locations import cache_folder
from certnano.rigour import INSTRUCTION, Criteria

HELD_OUT_SHARE = 0.3
MAX_EXHAUSTIVE = 20
CHUNK = 128

Members = tuple[str, ...]
Progress = Callable[[int, int], None]
"""Is told how many sets are done, and of how many."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SalientSet:
    criteria: Members
    sets_tried: int
    sets_possible: int
    search_papers: int
    search_tau: float
    """On the papers that chose the set, and so too high."""
    heldout_papers: int
    heldout_tau: float
    p: float
    """Of the held-out tau, one-sided."""
    significant: bool


def find_salient_set(
    texts: Sequence[str],
    classes: Classes,
    criteria: Criteria,
    encoder: Encoder,
    *,
    exhaustive: bool,
    seed: int,
    progress: Progress = lambda done, total: None,
) -> SalientSet:
    """Search on one part of the papers, and test the one set found on the rest."""
    require_extra("gritlm", "scipy", purpose="Finding the salient set")
    if exhaustive and len(criteria.names) > MAX_EXHAUSTIVE:
        raise InputError(
            f"{len(criteria.names)} criteria make too many sets to try; "
            f"choose at most {MAX_EXHAUSTIVE} with --criterion, or use --search greedy"
        )
    held, searched = split(classes, [HELD_OUT_SHARE], seed)
    documents = encoder.encode(texts)

    def taus(sets: Sequence[Members], rows: NDArray[np.intp], labels: NDArray[np.float32]) -> Floats:
        queries = encoder.encode_queries([criteria.query(members) for members in sets], instruction=INSTRUCTION)
        return kendall_tau(np.round(queries @ documents[rows].T, 6), labels)

    def score(sets: Sequence[Members]) -> list[float]:
        return [round(float(tau), 9) for tau in taus(sets, searched, classes[searched, None].astype(np.float32))[:, 0]]

    if exhaustive:
        job = _job_name(encoder, criteria, documents[searched], classes[searched])
        best, tau, tried = _search_all(criteria.names, score, job, progress)
    else:
        best, tau, tried = _search_greedily(criteria.names, score)
    tested = taus([best], held, with_shuffles(classes[held], seed))
    p = float(p_values(tested)[0])
    return SalientSet(
        criteria=best,
        sets_tried=tried,
        sets_possible=2 ** len(criteria.names) - 1,
        search_papers=len(searched),
        search_tau=round(tau, 3),
        heldout_papers=len(held),
        heldout_tau=round(float(tested[0, 0]), 3),
        p=p,
        significant=p < SIGNIFICANCE and tau > 0,
    )


def kendall_tau(similarities: NDArray[np.floating[Any]], labels: NDArray[np.float32]) -> Floats:
    """Tau-b of each row of similarities with each column of 0/1 labels. With two classes it follows from a rank sum."""
    from scipy.stats import rankdata

    lowest, highest = (rankdata(similarities, method=method, axis=1) for method in ("min", "max"))
    papers, high = len(labels), labels.sum(axis=0, dtype=np.float64)
    surplus = (lowest + highest).astype(np.float64) @ labels - high * (papers + 1)
    untied = (papers * (papers - 1) - (highest - lowest).sum(axis=1, keepdims=True)) / 2
    taus: Floats = surplus / np.sqrt(np.maximum(untied * high * (papers - high), 1))
    return taus


def _search_greedily(names: Members, score: Callable[[Sequence[Members]], list[float]]) -> tuple[Members, float, int]:
    """Add or drop the one criterion that raises tau most, until none does."""
    known: dict[Members, float] = {}
    best: Members = ()
    while True:
        neighbours = [tuple(name for name in names if (name in best) != (name == changed)) for changed in names]
        if new := [members for members in neighbours if members and members not in known]:
            known.update(zip(new, score(new), strict=True))
        leader = max(known, key=lambda members: (known[members], -len(members)))
        if leader == best:
            return best, known[best], len(known)
        best = leader


def _search_all(
    names: Members, score: Callable[[Sequence[Members]], list[float]], job: str, progress: Progress
) -> tuple[Members, float, int]:
    """Smaller sets come first and win ties. The place is saved after every chunk, and a rerun starts from it."""
    checkpoint = cache_folder() / "salient" / f"{job}.json"
    best, tau, done = json.loads(checkpoint.read_bytes()) if checkpoint.is_file() else ((), -2.0, 0)
    sets = (members for size in range(1, len(names) + 1) for members in combinations(names, size))
    remaining = islice(sets, done, None)
    while chunk := list(islice(remaining, CHUNK)):
        progress(done, 2 ** len(names) - 1)
        scores = score(chunk)
        if max(scores) > tau:
            best, tau = chunk[scores.index(max(scores))], max(scores)
        done += len(chunk)
        with replacing(checkpoint) as file:
            file.write(json.dumps([best, tau, done]).encode())
    return tuple(best), tau, done


def _job_name(encoder: Encoder, criteria: Criteria, documents: Vectors, classes: Classes) -> str:
    """Changes with anything that could change the search's result."""
    parts = (encoder.stamp.sha256.encode(), criteria.digest.encode(), documents.tobytes(), classes.tobytes())
    return hashlib.sha256(b"".join(parts)).hexdigest()
