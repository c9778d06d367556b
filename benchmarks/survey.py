"""Time and memory of `certnano survey` on 10,000 statements, and how often it finds the true number of categories."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from certnano.survey import Survey
from certnano.survey.clusters import cluster

sys.path.insert(0, str(Path(__file__).parents[1]))  # The tests simulate the readers.
from tests.survey.readers import as_csv, simulate

STATEMENTS = 10_000
DESIGNS = ((2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4), (4, 5))
SPREADS = (0.4, 0.8)
SEEDS = range(1, 4)


def one_answer_a_row(counts: np.ndarray) -> str:
    rows = (
        f"S1,{statement},{rater},{category + 1}"
        for statement, row in enumerate(counts)
        for rater, category in enumerate(np.repeat(np.arange(len(row)), row))
    )
    return "\n".join(("survey,statement,rater,category", *rows))


def time_command(name: str, study: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "certnano", "survey", "-", "--out", folder]
        subprocess.run(command, input=study.encode(), check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{STATEMENTS:,} statements, {name}: {seconds:.1f} CPU s; peak so far {after.ru_maxrss / 1024:.0f} MB")


def recovers(kinds: int, choices: int, spread: float, seed: int, *, standardise: bool) -> bool:
    counts = simulate(kinds=kinds, choices=choices, spread=spread, seed=seed)
    statements, categories = (tuple(map(str, range(size))) for size in counts.shape)
    survey = Survey(name="S", categories=categories, ordered=True, statements=statements, counts=counts)
    return cluster(survey, seed=0, standardise=standardise).chosen_k == kinds


def main() -> None:
    surveys = {f"S{choices}": simulate(kinds=3, choices=choices, statements=STATEMENTS) for choices in (4, 2, 3)}
    time_command("counts of three surveys", as_csv(**surveys))
    time_command("250,000 answers, one a row", one_answer_a_row(surveys["S4"]))
    with threadpool_limits(1):
        for standardise in (False, True):
            outcomes = [
                recovers(kinds, choices, spread, seed, standardise=standardise)
                for kinds, choices in DESIGNS
                for spread in SPREADS
                for seed in SEEDS
            ]
            print(f"true number recovered, standardise={standardise}: {sum(outcomes)} of {len(outcomes)}")


if __name__ == "__main__":
    main()
