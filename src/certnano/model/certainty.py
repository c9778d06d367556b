"""How certain a statement is."""

from dataclasses import dataclass
from enum import StrEnum


class Category(StrEnum):
    """Prieto et al.'s categories: A is the most certain, C the least."""

    A = "A"
    B = "B"
    C = "C"


@dataclass(frozen=True, slots=True, kw_only=True)
class Certainty:
    category: Category
    score: float
    """From 0 to 1, higher being surer, rounded to three decimals."""
    probabilities: tuple[float, float, float]
    """Of A, B and C, rounded to three decimals."""
    corrected_by: str | None = None
    """The person who overruled the model's category."""
    judged: bool = True
    """False for a statement that is empty or not in English: its B and its score of 0.5 are placeholders."""
