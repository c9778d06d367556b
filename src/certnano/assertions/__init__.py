"""Splits sentences into assertions and says what each does, how surely, on what basis and on whose word."""

from certnano.assertions.aspects import predict_aspects
from certnano.assertions.finder import AssertionFinder
from certnano.assertions.parts import least_certain
from certnano.assertions.statements import Statement, classify_statements
from certnano.assertions.stripping import strip_hedges

__all__ = ["AssertionFinder", "Statement", "classify_statements", "least_certain", "predict_aspects", "strip_hedges"]
