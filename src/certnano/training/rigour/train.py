"""Fits the heads, and sets their thresholds on predictions for articles left out of the fit."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certnano.errors import require_extra
from certnano.evaluation.rigour import JUDGED, f1_score
from certnano.rigour.heads import Heads, Scores
from certnano.training.rigour.corpus import GATED, TRIGGERS, Example, gather
from certnano.training.rigour.design import Design, build_design

FOLDS = 4
MODEL_LABELLED = frozenset(TRIGGERS).difference(*JUDGED.values())
MODEL_THRESHOLD = 0.2
_THRESHOLDS = np.arange(-4, 1.5, 0.05)
_SMOOTHING = 0.2
_VOTES = {"limitations": 12}
"""The set made for a criterion decides its threshold, not those that touch it in passing."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Head:
    terms: Scores
    cues: Scores
    bias: float
    left_out_f1: dict[str, float]
    """By labelled set, at the chosen threshold."""


def train_heads(data: Path, report: Callable[[str], None]) -> Heads:
    require_extra("train", "sklearn", "onnx", purpose="Training the rigour labeller")
    examples = gather(data)
    design = build_design([example.text for example in examples])
    heads = []
    for criterion in TRIGGERS:
        heads.append(train_head(criterion, examples, design))
        scores = ", ".join(f"{name} {f1:.3f}" for name, f1 in heads[-1].left_out_f1.items())
        report(f"{criterion}: " + (f"cross-validated F1 {scores}" if scores else "model-labelled"))
    terms = np.column_stack([head.terms for head in heads])
    scale = np.abs(terms).max(axis=0) / 127
    return Heads(
        criteria=tuple(TRIGGERS),
        model_labelled=MODEL_LABELLED,
        terms=design.terms,
        term_weights=np.round(terms / scale).astype(np.int8),
        term_scale=scale,
        cues=design.cues,
        cue_weights=np.round(1000 * np.column_stack([head.cues for head in heads])).astype(np.int16),
        gates=np.array([[name in GATED and cue in TRIGGERS[name] for name in TRIGGERS] for cue in design.cues]),
        bias=np.array([head.bias for head in heads]),
    )


def train_head(criterion: str, examples: Sequence[Example], design: Design) -> Head:
    rows = np.flatnonzero([criterion in example.judgements for example in examples])
    judged = [examples[row] for row in rows]
    features = design.features(rows)
    truth = np.array([example.judgements[criterion][0] for example in judged])
    trust = np.array([example.judgements[criterion][1] for example in judged])
    admitted = design.has_cue(TRIGGERS[criterion])[rows] | (criterion not in GATED)
    threshold, scores = MODEL_THRESHOLD, {}
    if criterion not in MODEL_LABELLED:
        folds = np.array([zlib.crc32(example.document.encode()) % FOLDS for example in judged])
        logits = np.full(len(judged), -np.inf)
        for fold in range(FOLDS):
            held, kept = admitted & (folds == fold), admitted & (folds != fold)
            logits[held] = _fit(features[kept], truth[kept], trust[kept]).decision_function(features[held])
        sources = np.array([example.source for example in judged])
        sets = {name: sources == name for name, criteria in JUDGED.items() if criterion in criteria}
        threshold = _best_threshold(logits, truth, sets)
        scores = {name: f1_score(truth[part], logits[part] > threshold) for name, part in sets.items()}
    model = _fit(features[admitted], truth[admitted], trust[admitted])
    terms, cues = design.weights(model.coef_[0])
    return Head(terms=terms, cues=cues, bias=float(model.intercept_[0]) - threshold, left_out_f1=scores)


def _fit(features: Any, truth: NDArray[np.bool_], trust: Scores) -> Any:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(
        solver="liblinear", dual=True, intercept_scaling=2, tol=0.05, max_iter=500, random_state=0
    )
    return model.fit(features, truth, trust)


def _best_threshold(logits: Scores, truth: NDArray[np.bool_], sets: dict[str, NDArray[np.bool_]]) -> float:
    """One threshold serves every set. The curve of mean F1 is smoothed, since its sharpest peak is mostly noise."""
    scores = [[f1_score(truth[part], logits[part] > cut) for part in sets.values()] for cut in _THRESHOLDS]
    curve = np.average(scores, axis=1, weights=[_VOTES.get(name, 1) for name in sets])
    kernel = np.exp(-0.5 * ((_THRESHOLDS[:, None] - _THRESHOLDS) / _SMOOTHING) ** 2)
    return float(_THRESHOLDS[(kernel @ curve / kernel.sum(axis=1)).argmax()])
