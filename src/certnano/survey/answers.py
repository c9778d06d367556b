"""What readers answered, however the file laid it out."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Answer:
    statement: str
    rater: str
    category: str
    group: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Survey:
    name: str
    categories: tuple[str, ...]
    ordered: bool
    """Whether the categories are known to run from the most certain to the least."""
    statements: tuple[str, ...]
    counts: NDArray[np.int64]
    """One row a statement and one column a category."""
    answers: tuple[Answer, ...] = ()
    """Empty when the file gave only counts."""

    @property
    def shares(self) -> Matrix:
        shares: Matrix = self.counts / self.counts.sum(axis=1, keepdims=True)
        return shares


@dataclass(frozen=True, slots=True, kw_only=True)
class Study:
    surveys: tuple[Survey, ...]
    texts: dict[str, str] = field(default_factory=dict)
    """Each statement's wording, where it was given."""
    notes: tuple[str, ...] = ()
