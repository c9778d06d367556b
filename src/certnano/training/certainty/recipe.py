"""From labelled statements to a model folder."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from certnano.certainty.layout import NETWORK_FILE, SETTINGS_FILE, Architecture, Settings
from certnano.errors import InputError, OutputError, require_extra
from certnano.training.certainty.calibration import FEWEST, fit_temperature
from certnano.training.certainty.examples import Example
from certnano.training.certainty.reference import Reference, read_reference

if TYPE_CHECKING:
    from certnano.training.certainty.trainer import Trainer

Progress = Callable[[str], None]


def train(
    examples: Sequence[Example],
    out: Path,
    *,
    architecture: Architecture = Architecture.DEFAULT,
    reference: Path | None = None,
    labels_only: bool = False,
    seed: int = 0,
    progress: Progress = lambda message: None,
) -> None:
    """Train on the statements, and write a folder that `CertaintyModel.load` reads."""
    check_trainable(examples)
    _check_writable(out)
    trainer = make_trainer(
        examples, architecture=architecture, reference=reference, labels_only=labels_only, seed=seed, progress=progress
    )
    from certnano.training.certainty.export import to_onnx

    temperature = 1.0
    if (count := len(examples) // 4) >= FEWEST:
        progress(f"Calibrating on {count:,} held-out statements")
        shuffled = trainer.rng.sample(examples, len(examples))
        trainer.fit(shuffled[count:])
        outputs = trainer.outputs([example.text for example in shuffled[:count]])
        temperature = fit_temperature(outputs, np.array([example.label for example in shuffled[:count]]))
    progress(f"Training on all {len(examples):,} statements")
    trainer.fit(examples)
    name = "certnano-certainty" if architecture is Architecture.DEFAULT else "certnano-certainty-prieto-2020"
    settings = Settings(name=name, architecture=architecture, vocabulary=trainer.vocabulary)
    out.mkdir(parents=True, exist_ok=True)
    (out / NETWORK_FILE).write_bytes(to_onnx(trainer.network, temperature))
    (out / SETTINGS_FILE).write_bytes(msgspec.json.encode(settings) + b"\n")


def check_trainable(examples: Sequence[Example]) -> None:
    if len(categories := {example.categories for example in examples}) < 2:
        raise InputError(f"every statement is labelled {''.join(categories)}; training needs two categories or three")


def make_trainer(
    examples: Sequence[Example],
    *,
    architecture: Architecture,
    reference: Path | None,
    labels_only: bool,
    seed: int,
    progress: Progress,
) -> "Trainer":
    """A trainer that has learnt whatever comes before the labelled statements. It never sees their labels here."""
    if labels_only and reference:
        raise InputError("--labels-only leaves out the reference data; give it or --reference, not both")
    require_extra("train", "keras", "tensorflow", "onnx", "sklearn", purpose="Training")
    if architecture is Architecture.PAPER:
        from certnano.training.certainty.paper import PaperTrainer

        return PaperTrainer([example.text for example in examples], seed)
    if labels_only:
        from certnano.training.certainty.default import LabelsOnlyTrainer

        return LabelsOnlyTrainer(seed)
    wider = read_reference(reference) if reference else Reference()
    progress(f"Learning hedges from the phrasebook{' and the reference data' if reference else ''}")
    from certnano.training.certainty.default import DefaultTrainer

    return DefaultTrainer(wider, seed)


def _check_writable(out: Path) -> None:
    """Fail before minutes of training, not after them."""
    existing = next(folder for folder in (out.absolute(), *out.absolute().parents) if folder.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise OutputError(f"cannot write the model to {out}: {existing} is not a writable folder")
    if (out / SETTINGS_FILE).exists() != (out / NETWORK_FILE).exists():
        raise OutputError(f"{out} holds a {SETTINGS_FILE} or {NETWORK_FILE} that is not a model's; give another folder")
