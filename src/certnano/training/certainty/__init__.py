"""Train the certainty network, with Keras on TensorFlow. Importing this package does not load them."""

from certnano.training.certainty.corpus import fetch_corpus, read_labelled
from certnano.training.certainty.recipe import train

__all__ = ["fetch_corpus", "read_labelled", "train"]
