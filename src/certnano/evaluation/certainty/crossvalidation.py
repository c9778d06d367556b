"""Stratified cross-validation of a training recipe. A test fold has no part in training, stopping or calibration."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from certnano.certainty.layout import Architecture
from certnano.errors import InputError
from certnano.evaluation.certainty.metrics import Figure, agreement, calibration_error
from certnano.training.certainty.calibration import fit_temperature
from certnano.training.certainty.examples import Example
from certnano.training.certainty.recipe import Progress, check_trainable, make_trainer


def cross_validate(
    examples: Sequence[Example],
    *,
    architecture: Architecture = Architecture.DEFAULT,
    folds: int = 20,
    reference: Path | None = None,
    labels_only: bool = False,
    seed: int = 0,
    progress: Progress = lambda message: None,
) -> list[Figure]:
    check_trainable(examples)
    fold_of = assign_folds(examples, folds, seed)
    trainer = make_trainer(
        examples, architecture=architecture, reference=reference, labels_only=labels_only, seed=seed, progress=progress
    )
    from certnano.training.certainty.export import certainty_of

    labels = np.array([example.label for example in examples])
    outputs = np.empty((len(examples), trainer.network.output_shape[-1]), dtype=np.float32)
    tests = [np.array(fold_of) == fold for fold in range(folds)]
    accuracies = []
    for number, test in enumerate(tests, start=1):
        trainer.fit([examples[i] for i in np.flatnonzero(~test)])
        outputs[test] = trainer.outputs([examples[i].text for i in np.flatnonzero(test)])
        accuracies.append((outputs[test, :3].argmax(axis=1) == labels[test]).mean())
        progress(f"Fold {number} of {folds}: accuracy {accuracies[-1]:.3f}")
    probabilities = np.empty((len(examples), 3), dtype=np.float32)
    for test in tests:
        probabilities[test] = certainty_of(outputs[test], fit_temperature(outputs[~test], labels[~test]))[:, :3]
    data = f"{folds}-fold cross-validation"
    return [
        *agreement(data, labels, probabilities.argmax(axis=1)),
        calibration_error(data, labels, probabilities),
        Figure(data, "accuracy, standard deviation over folds", float(np.std(accuracies, ddof=1)), folds),
    ]


def assign_folds(examples: Sequence[Example], folds: int, seed: int) -> list[int]:
    """Deal each category's statements round the folds. Copies of a statement go together, or they would leak."""
    label_of = {example.text.casefold(): example.label for example in examples}
    if len(label_of) < folds:
        raise InputError(f"{len(label_of)} different statements cannot make {folds} folds; lower --folds")
    texts = sorted(label_of)
    shuffled = [texts[i] for i in np.random.default_rng(seed).permutation(len(texts))]
    fold_of = {text: position % folds for position, text in enumerate(sorted(shuffled, key=label_of.__getitem__))}
    return [fold_of[example.text.casefold()] for example in examples]
