"""How certainly papers of high and of low rigour word their sentences on each criterion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from certnano.assertions import predict_aspects
from certnano.discovery.papers import Classes
from certnano.discovery.permutation import SIGNIFICANCE, Floats, p_values, with_shuffles
from certnano.errors import InputError
from certnano.model.assertion import Aspect, AspectLabel
from certnano.readers.splitter import split_sentences
from certnano.rigour import Labeller

CELLS = tuple(AspectLabel(aspect=aspect, certain=certain) for certain, aspect in product((True, False), Aspect))
MIN_SENTENCES = 10
"""In each class, for a criterion to be compared."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AspectContrast:
    criterion: str
    aspect: str
    certain: bool
    high_sentences: int
    low_sentences: int
    high_percent: float
    low_percent: float
    difference: float
    """In percentage points; positive means commoner in papers of high rigour."""
    p: float
    """From shuffling whole papers, corrected for every row."""
    significant: bool


def contrast_aspects(
    texts: Sequence[str], classes: Classes, names: Sequence[str], labeller: Labeller, *, seed: int
) -> list[AspectContrast]:
    """A row for each aspect, certain and uncertain, of each criterion that has enough sentences."""
    counts = np.array([_count(text, names, labeller) for text in texts]).transpose(1, 2, 0)
    high = counts @ with_shuffles(classes, seed)
    low = counts.sum(axis=2, keepdims=True) - high
    enough = np.minimum(high[:, -1, 0], low[:, -1, 0]) >= MIN_SENTENCES
    if not enough.any():
        raise InputError(f"no criterion has {MIN_SENTENCES} sentences in each class of paper; give more papers")
    high, low = high[enough], low[enough]
    high_percent, low_percent = (100 * part[:, :-1] / np.maximum(part[:, -1:], 1) for part in (high, low))
    differences = high_percent - low_percent
    sizes = np.abs(differences) / np.maximum(differences.std(axis=2, keepdims=True), 1e-9)
    p = p_values(sizes.reshape(-1, sizes.shape[2])).reshape(sizes.shape[:2])
    compared = [name for name, kept in zip(names, enough, strict=True) if kept]
    return [
        AspectContrast(
            criterion=name,
            aspect=cell.aspect.value,
            certain=cell.certain,
            high_sentences=int(high[row, -1, 0]),
            low_sentences=int(low[row, -1, 0]),
            high_percent=round(float(high_percent[row, column, 0]), 2),
            low_percent=round(float(low_percent[row, column, 0]), 2),
            difference=round(float(differences[row, column, 0]), 2),
            p=float(p[row, column]),
            significant=bool(p[row, column] < SIGNIFICANCE),
        )
        for (row, name), (column, cell) in product(enumerate(compared), enumerate(CELLS))
    ]


def _count(text: str, names: Sequence[str], labeller: Labeller) -> Floats:
    """For each criterion, a paper's sentences in each cell and, last, in all."""
    sentences = list(_sentences(text))
    wanted = [[name in labels for name in names] for labels in labeller.label(sentences)]
    labelled = [index for index, row in enumerate(wanted) if any(row)]
    counts = np.zeros((len(names), len(CELLS) + 1))
    for index, aspects in zip(labelled, predict_aspects([sentences[index] for index in labelled]), strict=True):
        counts += np.outer(wanted[index], [*(cell in aspects for cell in CELLS), True])
    return counts


def _sentences(text: str) -> Iterator[str]:
    for lines in text.split("\n\n"):
        paragraph = " ".join(lines.split())
        yield from (paragraph[start:end] for start, end in split_sentences(paragraph))
