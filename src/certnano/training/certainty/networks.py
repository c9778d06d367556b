"""The two architectures, layer for layer."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ["KERAS_BACKEND"] = "tensorflow"

import keras
import tensorflow as tf

__all__ = ["DEFAULT_WIDTH", "PAPER_WIDTH", "default_network", "keras", "paper_network", "seed_everything", "tf"]

DEFAULT_WIDTH = 384
PAPER_WIDTH = 200


def seed_everything(seed: int) -> None:
    """Seed Python, NumPy and TensorFlow, and keep to one thread, so that sums are taken in one order."""
    if tf.config.threading.get_intra_op_parallelism_threads() != 1:
        tf.config.threading.set_intra_op_parallelism_threads(1)
        tf.config.threading.set_inter_op_parallelism_threads(1)
    keras.utils.set_random_seed(seed)


@keras.saving.register_keras_serializable("certnano")
class FusedLSTM(keras.layers.LSTM):
    """Keras's LSTM run by TensorFlow's one-kernel version of the loop, which trains faster on a CPU."""

    def inner_loop(self, sequences: Any, initial_state: Any, mask: Any, training: bool = False) -> tuple[Any, Any, Any]:
        steps = tf.transpose(sequences[:, ::-1] if self.go_backwards else sequences, (1, 0, 2))
        no_peephole = tf.zeros(self.units)
        # BlockLSTMV2 shares Keras's order of gates, but TensorFlow computes its gradient in BlockLSTM's, wrongly.
        gates = tf.raw_ops.BlockLSTM(
            seq_len_max=tf.shape(steps, tf.int64)[0],
            x=steps,
            h_prev=initial_state[0],
            cs_prev=initial_state[1],
            w=_block_gates(tf.concat([self.cell.kernel, self.cell.recurrent_kernel], axis=0)),
            b=_block_gates(self.cell.bias),
            forget_bias=0.0,
            cell_clip=-1.0,
            wci=no_peephole,
            wcf=no_peephole,
            wco=no_peephole,
        )
        return gates.h[-1], tf.transpose(gates.h, (1, 0, 2)), [gates.h[-1], gates.cs[-1]]


def _block_gates(weights: Any) -> Any:
    input_gate, forget_gate, cell, output_gate = tf.split(weights, 4, axis=-1)
    return tf.concat([input_gate, cell, forget_gate, output_gate], axis=-1)


def default_network(vectors: NDArray[np.float32]) -> keras.Model:
    """Frozen vectors, Dense, bidirectional LSTM, max-pooling, Dense. It gives three logits and a strength."""
    layers = keras.layers
    return keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            layers.Embedding(*vectors.shape, weights=[vectors], trainable=False),
            layers.Dropout(0.2),
            layers.Dense(64),
            layers.Bidirectional(FusedLSTM(64, return_sequences=True, unit_forget_bias=False)),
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
