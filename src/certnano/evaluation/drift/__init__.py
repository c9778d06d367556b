"""Measure alignment and verdicts, cross-validated by cited paper."""

from certnano.evaluation.drift.figures import Figure, figures
from certnano.evaluation.drift.planted import read_plants
from certnano.evaluation.drift.run import FOLDS, Outcome, cross_validate

__all__ = ["FOLDS", "Figure", "Outcome", "cross_validate", "figures", "read_plants"]
