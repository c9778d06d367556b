"""Simulated readers. The benchmark uses them too."""

import numpy as np


def simulate(*, kinds, choices, statements=60, readers=25, spread=0.5, seed=0):
    """Counts for statements of a few true kinds, evenly spaced on a scale that each reader sees through noise."""
    random = np.random.default_rng(seed)
    truth = np.linspace(0, choices - 1, kinds)[np.arange(statements) % kinds]
    answers = np.rint(random.normal(truth[:, None], spread, (statements, readers))).clip(0, choices - 1)
    return (answers[:, :, None] == np.arange(choices)).sum(axis=1)


def as_csv(**surveys):
    header = [f"{name}-{number + 1}" for name, counts in surveys.items() for number in range(counts.shape[1])]
    rows = np.hstack(list(surveys.values())).tolist()
    return "\n".join(",".join(map(str, row)) for row in (header, *rows)) + "\n"
