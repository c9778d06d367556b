"""Train the certainty network, with Keras on TensorFlow."""
