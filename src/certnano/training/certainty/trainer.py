"""What training the two architectures shares: batches, raw outputs, and starting again without compiling again."""

import random
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from certnano.certainty.classifier import WINDOW
from certnano.certainty.layout import Architecture, tokenise
from certnano.certainty.wording import END
from certnano.training.certainty.examples import Example
from certnano.training.certainty.networks import keras, tf

ROWS = tf.TensorSpec([None, None], tf.int32)
Snapshot = list[NDArray[np.float32]]


class Trainer(ABC):
    """Holds one network. Each `fit` starts from the same point, so one trainer serves every fold."""

    architecture: ClassVar[Architecture]

    def __init__(self, network: keras.Model, optimizer: keras.Optimizer, vocabulary: Sequence[str], seed: int) -> None:
        self.network = network
        self.optimizer = optimizer
        self.optimizer.build(network.trainable_variables)
        self.rng = random.Random(seed)
        self.use_vocabulary(vocabulary)
        self._forward = tf.function(lambda rows: network(rows, training=False), input_signature=[ROWS])

    @abstractmethod
    def fit(self, examples: Sequence[Example]) -> None:
        """Forget any earlier fit, and learn these statements."""

    def use_vocabulary(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = tuple(vocabulary)
        self._rows = {word: row for row, word in enumerate(vocabulary)}

    def encode(self, text: str) -> list[int]:
        return [self._rows[token] for token in (*tokenise(text, self.architecture, self._rows)[:WINDOW], END)]

    def outputs(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The last layer's values, with no padding: statements of one length go together."""
        encoded = [self.encode(text) for text in texts]
        by_length = defaultdict(list)
        for position, rows in enumerate(encoded):
            by_length[len(rows)].append(position)
        outputs = np.empty((len(texts), self.network.output_shape[-1]), dtype=np.float32)
        for positions in by_length.values():
            outputs[positions] = self._forward(np.array([encoded[i] for i in positions], dtype=np.int32))
        return outputs

    def batches(self, encoded: Sequence[list[int]], size: int) -> Iterator[tuple[list[int], NDArray[np.int32]]]:
        """Positions and rows of statements of about one length, padded by repeating their END, in random order."""
        order = sorted(range(len(encoded)), key=lambda i: len(encoded[i]) + 3 * self.rng.random())
        groups = [order[start : start + size] for start in range(0, len(order), size)]
        self.rng.shuffle(groups)
        for group in groups:
            width = max(len(encoded[i]) for i in group)
            padded = [encoded[i] + encoded[i][-1:] * (width - len(encoded[i])) for i in group]
            yield group, np.array(padded, dtype=np.int32)

    def snapshot(self) -> Snapshot:
        return [variable.numpy() for variable in (*self.network.trainable_variables, *self.optimizer.variables)]

    def restore(self, snapshot: Snapshot) -> None:
        for variable, value in zip(
            (*self.network.trainable_variables, *self.optimizer.variables), snapshot, strict=True
        ):
            variable.assign(value)
