"""Measure certainty models: a recipe by cross-validation, and a trained model on data that it has not seen."""
