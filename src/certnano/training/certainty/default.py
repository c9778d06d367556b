"""The default network's two recipes: on the labelled statements alone, or on wider data first."""

import math
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certnano.certainty.layout import Architecture
from certnano.certainty.wording import END, NAME
from certnano.training.certainty.cues import telling_words
from certnano.training.certainty.examples import Example
from certnano.training.certainty.export import CATEGORY_SCORES
from certnano.training.certainty.networks import DEFAULT_WIDTH, default_network, keras, seed_everything, tf
from certnano.training.certainty.phrasebook import make_examples
from certnano.training.certainty.reference import Reference
from certnano.training.certainty.strengths import with_strengths
from certnano.training.certainty.trainer import ROWS, Trainer
from certnano.training.certainty.vectors import word_vectors

_GENERAL_EPOCHS = 12
_GENERAL_RATE = 6e-3
_REPLAY = 0.5
_RATE = 3e-3
_STRENGTH_WEIGHT = 10.0
_FEWEST_PER_EPOCH = 2000
_SPARE_ROWS = 64
_VECTOR_LENGTH = 6


class LabelsOnlyTrainer(Trainer):
    """Follows the labelled statements' conventions in everything, and knows no hedge that they lack."""

    architecture = Architecture.DEFAULT
    _batch = 32
    _epochs = 10

    def __init__(self, seed: int) -> None:
        seed_everything(seed)
        self._words = (END, NAME, *(files(__package__) / "vocabulary.txt").read_text(encoding="utf-8").split())
        super().__init__(default_network(self._table([])), keras.optimizers.Adam(), self._words, seed)
        self._step = tf.function(
            self._learn, input_signature=[ROWS, tf.TensorSpec([None, 3]), *[tf.TensorSpec([None])] * 2]
        )
        self._start = self.snapshot()

    def fit(self, examples: Sequence[Example]) -> None:
        self.restore(self._start)
        telling = telling_words(examples, frozenset(self._words))[:_SPARE_ROWS]
        self.use_vocabulary([*self._words, *telling])
        self.network.layers[0].set_weights([self._table(telling)])
        repeated = list(examples) * math.ceil(_FEWEST_PER_EPOCH / len(examples))  # Or a small file gets too few steps.
        self._train([self._epoch(repeated) for _ in range(self._epochs)], _RATE)

    def _epoch(self, examples: Sequence[Example]) -> list[Example]:
        return [replace(example, strength=CATEGORY_SCORES[example.label], noise=1e-6) for example in examples]

    def _table(self, telling: Sequence[str]) -> NDArray[np.float32]:
        """The spare rows are for words that only the labelled statements show to matter."""
        words = [*self._words, *telling, *[NAME] * (_SPARE_ROWS - len(telling))]
        return word_vectors(words, DEFAULT_WIDTH) * np.float32(_VECTOR_LENGTH)

    def _train(self, epochs: Sequence[Sequence[Example]], rate: float) -> None:
        steps, step = sum(math.ceil(len(examples) / self._batch) for examples in epochs), 0
        for examples in epochs:
            encoded = [self.encode(example.text) for example in examples]
            allowed = np.array([[name in example.categories for name in "ABC"] for example in examples], np.float32)
            strengths = np.array([example.strength for example in examples], np.float32)
            noise = np.array([example.noise for example in examples], np.float32)
            for positions, rows in self.batches(encoded, self._batch):
                step += 1
                self.optimizer.learning_rate = rate * min(step / 10, 1 - step / (steps + 1))
                self._step(rows, allowed[positions], strengths[positions], noise[positions])

    def _learn(self, rows: Any, allowed: Any, strengths: Any, noise: Any) -> None:
        """Raise the probability of the acceptable categories taken together, and approach the strength if known."""
        with tf.GradientTape() as tape:
            outputs = self.network(rows, training=True)
            acceptable = tf.reduce_sum(tf.nn.softmax(outputs[:, :3]) * allowed, axis=1)
            strength = tf.sigmoid(outputs[:, 3])
            miss = strength - tf.where(tf.math.is_nan(strengths), strength, strengths)
            loss = tf.reduce_mean(_STRENGTH_WEIGHT * miss**2 - tf.math.log(acceptable + noise))
        self.optimizer.apply(tape.gradient(loss, self.network.trainable_variables))


class DefaultTrainer(LabelsOnlyTrainer):
    """First learns how hedges work from wider data, and keeps some of that beside the labelled statements."""

    _batch = 64
    _epochs = 4

    def __init__(self, reference: Reference, seed: int) -> None:
        super().__init__(seed)
        self._reference = with_strengths(reference, frozenset(self._words))
        self._carriers = [example.text for example in reference.plain if len(example.text) < 160]
        self._train([self._general(1.0) for _ in range(_GENERAL_EPOCHS)], _GENERAL_RATE)
        self._start = self.snapshot()

    def _epoch(self, examples: Sequence[Example]) -> list[Example]:
        return [*examples, *self._general(_REPLAY)]

    def _general(self, share: float) -> list[Example]:
        """A fresh sample of everything but the labelled statements."""
        reference = self._reference
        sources = [
            ([example for example in reference.hedges if example.categories == "BC"], 1100),
            ([example for example in reference.hedges if example.categories != "BC"], 3000),
            (reference.ratings, 1200),
            (reference.labelled, 1100),
            (reference.plain, 500),
            (reference.lookalikes, 1500),
        ]
        sample = make_examples(round(4000 * share), self._carriers, self.rng)
        for source, count in sources:
            sample += self.rng.sample(source, min(len(source), round(count * share)))
        return sample
