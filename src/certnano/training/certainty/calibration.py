"""Temperature scaling: one number that makes probabilities as confident as they are right."""

import numpy as np
from numpy.typing import NDArray

FEWEST = 100
"""With fewer held-out statements than this, a fitted temperature is mostly noise."""


def fit_temperature(outputs: NDArray[np.float32], labels: NDArray[np.int64]) -> float:
    """The temperature at which held-out statements' labels are most likely."""
    if len(labels) < FEWEST:
        return 1.0
    temperatures = np.geomspace(0.5, 4, 85)
    logits = outputs[:, :3] / temperatures[:, None, None]
    surprise = np.logaddexp.reduce(logits, axis=2) - logits[:, np.arange(len(labels)), labels]
    return float(temperatures[surprise.mean(axis=1).argmin()])
