"""Compare the certainty of a citing assertion with that of every close restatement."""

from certnano.model.certainty import Certainty

MARGIN = 0.2


def clearly_surer(one: Certainty, other: Certainty) -> bool:
    """Whether ``one`` is in a higher category, by a margin that a borderline classification does not reach."""
    return one.category < other.category and round(one.score - other.score, 3) >= MARGIN
