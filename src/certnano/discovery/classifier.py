"""The binary rigour classifier: a pretrained encoder fine-tuned on labelled papers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from certnano.discovery.papers import Classes, split
from certnano.discovery.permutation import Floats
from certnano.discovery.vocabulary import MASK
from certnano.encoders import resources
from certnano.encoders.pretrained import load_model, load_pretrained
from certnano.errors import InputError, ModelError, require_extra

_CLASS_NAMES = {0: "low", 1: "high"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Table 6 of James et al., whose batches hold one paper."""

    epochs: int = 5
    learning_rate: float = 5e-5
    warmup_steps: int = 100
    weight_decay: float = 0.01
    accumulation: int = 8
    evaluation_steps: int = 50
    seed: int = 41
    max_tokens: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    train_papers: int
    validation_papers: int
    test_papers: int
    truncated_papers: int
    best_step: int
    validation_f1: float
    accuracy: float
    f1: float
    auc: float
    majority_accuracy: float
    """Of always giving the training papers' commoner class. This and the three before it are on the test papers."""


class Classifier:
    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer = tokenizer
        self.model = model.to(resources.device())
        self.max_tokens: int = tokenizer.model_max_length

    @classmethod
    def start(cls, name: str, max_tokens: int | None) -> "Classifier":
        """A pretrained encoder with a new head."""
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        model = load_model(
            AutoModelForSequenceClassification,
            name,
            new=("classifier", "pooler"),
            id2label=_CLASS_NAMES,
            label2id={label: index for index, label in _CLASS_NAMES.items()},
            dtype="float32",
        )
        tokenizer = load_pretrained(AutoTokenizer, name)
        # RoBERTa and Longformer number their positions from just after the padding token.
        padding = getattr(getattr(model.base_model, "embeddings", None), "padding_idx", None)
        positions = getattr(model.config, "max_position_embeddings", 512) - (0 if padding is None else padding + 1)
        window = getattr(model.config, "attention_window", 1)  # Longformer pads a text to a multiple of it.
        positions -= positions % int(np.max(window))
        tokenizer.model_max_length = min(positions, max_tokens or positions)
        return cls(tokenizer, model)

    @classmethod
    def load(cls, folder: Path) -> "Classifier":
        _require_extra()
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        remedy = f"{folder} holds no rigour classifier; make one with `certnano rigour train`"
        if not (folder / "config.json").is_file():
            raise ModelError(remedy)
        model = load_model(AutoModelForSequenceClassification, str(folder))
        if model.config.id2label != _CLASS_NAMES:
            raise ModelError(remedy)
        return cls(load_pretrained(AutoTokenizer, str(folder)), model)

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def count_truncated(self, texts: Sequence[str]) -> int:
        return sum(len(self._tokenise(text, truncation=False)["input_ids"][0]) > self.max_tokens for text in texts)

    def logits(self, text: str) -> Any:
        import torch

        try:
            return self.model(**self._tokenise(text, truncation=True).to(self.model.device)).logits
        except torch.OutOfMemoryError:
            raise ModelError("the GPU ran out of memory; train with a smaller --max-tokens or --model") from None

    def probabilities(self, texts: Sequence[str]) -> Floats:
        """Of high rigour."""
        import torch

        self.model.eval()
        with torch.no_grad():
            return np.array([self.logits(text).softmax(dim=-1)[0, 1].item() for text in texts])

    def _tokenise(self, text: str, *, truncation: bool) -> Any:
        text = text.replace(MASK, self._tokenizer.mask_token or MASK).encode(errors="replace").decode()
        return self._tokenizer(text, truncation=truncation, return_tensors="pt")


def train_classifier(
    texts: Sequence[str], classes: Classes, name: str, out: Path, settings: Settings, report: Callable[[str], None]
) -> Outcome:
    """Train on 80% of the papers, keep the step with the best F1 on another 10%, and test it on the rest."""
    _require_extra()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} already exists; give --out a new or empty folder")
    import torch
    from sklearn.metrics import f1_score, roc_auc_score

    torch.manual_seed(settings.seed)
    classifier = Classifier.start(name, settings.max_tokens)
    out.mkdir(parents=True, exist_ok=True)
    validation, test, train = split(classes, [0.1, 0.1], settings.seed)

    def validate() -> float:
        return float(f1_score(classes[validation], classifier.probabilities([texts[i] for i in validation]) > 0.5))

    step, f1 = _fine_tune(classifier, [(texts[i], int(classes[i])) for i in train], validate, settings, report)
    classifier.save(out)
    probabilities = classifier.probabilities([texts[i] for i in test])
    return Outcome(
        train_papers=len(train),
        validation_papers=len(validation),
        test_papers=len(test),
        truncated_papers=classifier.count_truncated(texts),
        best_step=step,
        validation_f1=round(f1, 3),
        accuracy=round(float(np.mean((probabilities > 0.5) == classes[test])), 3),
        f1=round(float(f1_score(classes[test], probabilities > 0.5)), 3),
        auc=round(float(roc_auc_score(classes[test], probabilities)), 3),
        majority_accuracy=round(float(np.mean(classes[test] == (classes[train].mean() > 0.5))), 3),
    )


def _fine_tune(
    classifier: Classifier,
    examples: Sequence[tuple[str, int]],
    validate: Callable[[], float],
    settings: Settings,
    report: Callable[[str], None],
) -> tuple[int, float]:
    """What transformers' Trainer does by default: AdamW, a linear schedule, gradients clipped at 1.
    Leaves the model at its best step (the later of equals), and returns that step with its F1."""
    import torch
    from transformers import get_linear_schedule_with_warmup

    model = classifier.model
    groups = [
        {"params": [p for p in model.parameters() if p.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [p for p in model.parameters() if p.ndim <= 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, lr=settings.learning_rate)
    per_epoch = math.ceil(len(examples) / settings.accumulation)
    steps = settings.epochs * per_epoch
    schedule = get_linear_schedule_with_warmup(optimiser, settings.warmup_steps, steps)
    random = np.random.default_rng(settings.seed)
    epochs = (np.array_split(random.permutation(len(examples)), per_epoch) for _ in range(settings.epochs))
    best_step, best_f1, best_weights = 0, -1.0, {}
    for step, batch in enumerate((batch for epoch in epochs for batch in epoch), start=1):
        model.train()
        for text, label in (examples[index] for index in batch):
            (-classifier.logits(text).log_softmax(dim=-1)[0, label] / len(batch)).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % settings.evaluation_steps == 0 or step == steps:
            f1 = validate()
            report(f"Step {step} of {steps}: validation F1 {f1:.3f}")
            if f1 >= best_f1:
                best_step, best_f1 = step, f1
                best_weights = {name: value.to("cpu", copy=True) for name, value in model.state_dict().items()}
    model.load_state_dict(best_weights)
    return best_step, best_f1


def _require_extra() -> None:
    require_extra("gritlm", "torch", "transformers", "sklearn", purpose="The rigour classifier")
