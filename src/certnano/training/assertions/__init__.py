"""Trains the heads for roles and aspects: ``python -m certnano.training.assertions DATA``."""
