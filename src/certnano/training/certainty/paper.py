"""Prieto et al.'s recipe. It stops early on a tenth of the training statements, where theirs used the test fold."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import numpy as np

from certnano.certainty.layout import Architecture, plain_words
from certnano.certainty.wording import END
from certnano.training.certainty.examples import Example
from certnano.training.certainty.networks import PAPER_WIDTH, keras, paper_network, seed_everything, tf
from certnano.training.certainty.trainer import ROWS, Trainer
from certnano.training.certainty.vectors import word_vectors

_BATCH = 20
_EPOCHS = 10
_PATIENCE = 3
# NLTK's English list, which the paper removes, without its fragments of contractions.
_STOP_WORDS = frozenset(
    """
    i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers herself it
    its itself they them their theirs themselves what which who whom this that these those am is are was were be been
    being have has had having do does did doing a an the and but if or because as until while of at by for with about
    against between into through during before after above below to from up down in out on off over under again further
    then once here there when where why how all any both each few more most other some such no nor not only own same so
    than too very s t can will just should now
    """.split()  # noqa: SIM905
)


class PaperTrainer(Trainer):
    architecture = Architecture.PAPER

    def __init__(self, texts: Sequence[str], seed: int) -> None:
        """``texts`` only say which words get a vector. The vectors are frozen, so test statements may be among them."""
        seed_everything(seed)
        common = (files(__package__) / "vocabulary.txt").read_text(encoding="utf-8")
        words = sorted({word for text in (*texts, common) for word in plain_words(text)} - _STOP_WORDS)
        vectors = np.vstack([np.zeros((1, PAPER_WIDTH), np.float32), word_vectors(words, PAPER_WIDTH) * 4])
        super().__init__(paper_network(vectors), keras.optimizers.RMSprop(), [END, *words], seed)
        self._step = tf.function(self._learn, input_signature=[ROWS, tf.TensorSpec([None, 3])])
        self._start = self.snapshot()

    def fit(self, examples: Sequence[Example]) -> None:
        self.restore(self._start)
        shuffled = self.rng.sample(examples, len(examples))
        watched, taught = shuffled[: len(shuffled) // 10] or shuffled, shuffled[len(shuffled) // 10 :]
        encoded, targets = [self.encode(example.text) for example in taught], _one_hot(taught)
        best, best_loss, best_epoch = self._start, np.inf, 0
        for epoch in range(_EPOCHS):
            for positions, rows in self.batches(encoded, _BATCH):
                self._step(rows, targets[positions])
            loss = float(_loss(_one_hot(watched), self.outputs([example.text for example in watched])))
            if loss < best_loss:
                best, best_loss, best_epoch = self.snapshot(), loss, epoch
            elif epoch - best_epoch == _PATIENCE:
                break
        self.restore(best)

    def _learn(self, rows: Any, targets: Any) -> None:
        with tf.GradientTape() as tape:
            loss = _loss(targets, self.network(rows, training=True)) + sum(self.network.losses)
        self.optimizer.apply(tape.gradient(loss, self.network.trainable_variables))


def _one_hot(examples: Sequence[Example]) -> Any:
    return np.eye(3, dtype=np.float32)[[example.label for example in examples]]


def _loss(targets: Any, logits: Any) -> Any:
    return tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(targets, logits))
