"""The default recipe: first learn how hedges work from wider data, then the labelled statements' own conventions."""

import math
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import numpy as np

from certnano.certainty.layout import Architecture
from certnano.certainty.wording import END, NAME
from certnano.training.certainty.cues import telling_words
from certnano.training.certainty.examples import Example
from certnano.training.certainty.networks import DEFAULT_WIDTH, default_network, keras, seed_everything, tf
from certnano.training.certainty.phrasebook import make_examples
from certnano.training.certainty.reference import Reference
from certnano.training.certainty.trainer import ROWS, Trainer
from certnano.training.certainty.vectors import word_vectors

_BATCH = 64
_GENERAL_EPOCHS = 8
_GENERAL_RATE = 1e-2
_EPOCHS = 4
_RATE = 5e-3
_STRENGTH_WEIGHT = 10.0
_REPLAY = 0.25
_FEWEST_PER_EPOCH = 2000
_SPARE_ROWS = 64


class DefaultTrainer(Trainer):
    architecture = Architecture.DEFAULT

    def __init__(self, reference: Reference, seed: int) -> None:
        seed_everything(seed)
        self._words = (END, NAME, *(files(__package__) / "vocabulary.txt").read_text(encoding="utf-8").split())
        # The spare rows are for words that only the labelled statements show to matter.
        network = default_network(word_vectors([*self._words, *[NAME] * _SPARE_ROWS], DEFAULT_WIDTH))
        super().__init__(network, keras.optimizers.Adam(), self._words, seed)
        self._reference = reference
        self._carriers = [example.text for example in reference.plain if len(example.text) < 160]
        self._step = tf.function(
            self._learn, input_signature=[ROWS, tf.TensorSpec([None, 3]), *[tf.TensorSpec([None])] * 2]
        )
        self._train([self._general(1.0) for _ in range(_GENERAL_EPOCHS)], _GENERAL_RATE)
        self._start = self.snapshot()

    def fit(self, examples: Sequence[Example]) -> None:
        self.restore(self._start)
        self.use_vocabulary([*self._words, *telling_words(examples, frozenset(self._words))[:_SPARE_ROWS]])
        repeated = list(examples) * math.ceil(_FEWEST_PER_EPOCH / len(examples))  # Or the replay drowns a small file.
        self._train([[*repeated, *self._general(_REPLAY)] for _ in range(_EPOCHS)], _RATE)

    def _general(self, share: float) -> list[Example]:
        """A fresh sample of everything but the labelled statements."""
        reference = self._reference
        sources = [
            ([example for example in reference.hedges if example.categories == "BC"], 700),
            ([example for example in reference.hedges if example.categories != "BC"], 2000),
            (reference.ratings, 1000),
            (reference.labelled, 500),
            (reference.plain, 700),
        ]
        sample = make_examples(round(4000 * share), self._carriers, self.rng)
        for source, count in sources:
            sample += self.rng.sample(source, min(len(source), round(count * share)))
        return sample

    def _train(self, epochs: Sequence[Sequence[Example]], rate: float) -> None:
        steps, step = sum(math.ceil(len(examples) / _BATCH) for examples in epochs), 0
        for examples in epochs:
            encoded = [self.encode(example.text) for example in examples]
            allowed = np.array([[name in example.categories for name in "ABC"] for example in examples], np.float32)
            strengths = np.array([example.strength for example in examples], np.float32)
            noise = np.array([example.noise for example in examples], np.float32)
            for positions, rows in self.batches(encoded, _BATCH):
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
