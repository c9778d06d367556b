"""The two architectures, layer for layer."""

import os

import numpy as np
from numpy.typing import NDArray

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ["KERAS_BACKEND"] = "tensorflow"

import keras
import tensorflow as tf

__all__ = ["DEFAULT_WIDTH", "PAPER_WIDTH", "default_network", "keras", "paper_network", "seed_everything", "tf"]

DEFAULT_WIDTH = 96
PAPER_WIDTH = 200


def seed_everything(seed: int) -> None:
    """Seed Python, NumPy and TensorFlow, and keep to one thread, so that sums are taken in one order."""
    if tf.config.threading.get_intra_op_parallelism_threads() != 1:
        tf.config.threading.set_intra_op_parallelism_threads(1)
        tf.config.threading.set_inter_op_parallelism_threads(1)
    keras.utils.set_random_seed(seed)


def default_network(vectors: NDArray[np.float32]) -> keras.Model:
    """Embedding, Dense, bidirectional LSTM, max-pooling, Dense. It gives three logits and a strength."""
    layers = keras.layers
    return keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            layers.Embedding(*vectors.shape, weights=[vectors]),
            layers.Dropout(0.25),
            layers.Dense(64, activation="tanh"),
            layers.Bidirectional(layers.LSTM(64, return_sequences=True)),
            layers.GlobalMaxPooling1D(),
            layers.Dropout(0.2),
            layers.Dense(4),
        ]
    )


def paper_network(vectors: NDArray[np.float32]) -> keras.Model:
    """Prieto et al.'s: frozen vectors, three linear Dense layers, an LSTM and three sigmoid outputs, here as logits."""
    layers = keras.layers
    return keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            layers.Embedding(*vectors.shape, weights=[vectors], trainable=False),
            layers.Dense(300, kernel_regularizer=keras.regularizers.L1(1e-6)),
            layers.Dropout(0.35),
            layers.Dense(200, kernel_regularizer=keras.regularizers.L1(1e-6)),
            layers.Dropout(0.35),
            layers.Dense(100, kernel_regularizer=keras.regularizers.L1(1e-6)),
            layers.LSTM(50, dropout=0.1, recurrent_dropout=0.1),
            layers.Dense(3),
        ]
    )
