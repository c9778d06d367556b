"""Two ways to label sentences with criteria: the light default, and the rule of James et al."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from certnano.encoders import Encoder
from certnano.model.paper import SectionKind
from certnano.model.rigour import LabelMethod
from certnano.rigour.criteria import INSTRUCTION, Criteria
from certnano.rigour.features import stem, words
from certnano.rigour.heads import Heads, Scores, shipped_heads
from certnano.rigour.sections import section_offset

MIN_COSINE = 0.5
MIN_WORDS = 3
_BATCH = 2000

Labels = dict[str, float]
"""A sentence's criteria, surest first, each with its margin over the threshold."""


class Labeller(Protocol):
    def label(self, texts: Sequence[str], kinds: Sequence[SectionKind] | None = None) -> list[Labels]: ...

    def method(self, name: str) -> LabelMethod: ...

    def is_model_labelled(self, name: str) -> bool: ...


class HeadLabeller:
    """Trained heads for the 16 criteria, found by name. Any other criterion labels the sentences that name it."""

    def __init__(self, criteria: Criteria, heads: Heads | None = None) -> None:
        self._names = criteria.names
        self._heads = heads or shipped_heads()
        self._head_names = {_key(name): name for name in self._heads.criteria}

    def method(self, name: str) -> LabelMethod:
        return LabelMethod.HEAD if _key(name) in self._head_names else LabelMethod.KEYWORD

    def is_model_labelled(self, name: str) -> bool:
        return self._head_names.get(_key(name)) in self._heads.model_labelled

    def label(self, texts: Sequence[str], kinds: Sequence[SectionKind] | None = None) -> list[Labels]:
        places = [None] * len(texts) if kinds is None else kinds
        labels = []
        for start in range(0, len(texts), _BATCH):
            margins = self._margins(texts[start : start + _BATCH], places[start : start + _BATCH])
            labels += _surest_first(self._names, margins, margins > 0)
        return labels

    def _margins(self, texts: Sequence[str], kinds: Sequence[SectionKind | None]) -> Scores:
        by_head = dict(zip(self._heads.criteria, self._heads.margins(texts).T, strict=True))
        too_short = np.array([len(text.split(maxsplit=MIN_WORDS)) < MIN_WORDS for text in texts])
        keys: list[str] = []
        columns = []
        for name in self._names:
            if head := self._head_names.get(_key(name)):
                offsets = {kind: section_offset(head, kind) for kind in set(kinds)}
                columns.append(by_head[head] + [offsets[kind] for kind in kinds])
            else:
                keys = keys or [f" {_key(text)} " for text in texts]
                phrase = f" {_key(name)} "
                columns.append(np.array([float(phrase in key) for key in keys]))
        return np.where(too_short[:, None], 0.0, np.column_stack(columns))


class CosineLabeller:
    """James et al.'s rule: the one nearest criterion, if its cosine is 0.5 or more."""

    def __init__(self, encoder: Encoder, criteria: Criteria) -> None:
        self._encoder = encoder
        self._criteria = criteria

    def method(self, name: str) -> LabelMethod:
        return LabelMethod.COSINE

    def is_model_labelled(self, name: str) -> bool:
        return False

    def label(self, texts: Sequence[str], kinds: Sequence[SectionKind] | None = None) -> list[Labels]:
        names = self._criteria.names
        queries = [self._criteria.query([name]) for name in names]
        definitions = self._encoder.encode_queries(queries, instruction=INSTRUCTION)
        cosines = np.round((self._encoder.encode(texts) @ definitions.T).astype(np.float64), 3)
        nearest = np.arange(len(names)) == cosines.argmax(axis=1, keepdims=True)
        return _surest_first(names, cosines - MIN_COSINE, nearest & (cosines >= MIN_COSINE))


def choose_labeller(encoder: Encoder | None, criteria: Criteria) -> Labeller:
    """The paper's rule finds almost nothing with a small encoder, so only GritLM gets it."""
    return CosineLabeller(encoder, criteria) if encoder and encoder.follows_instructions else HeadLabeller(criteria)


def _key(text: str) -> str:
    """Makes "Generalization" and "generalisation", or "baseline" and "Baselines", one name."""
    stems = (stem(word.replace("iz", "is").replace("biases", "bias")) for word in words(text))
    return " ".join(stems)


def _surest_first(names: Sequence[str], margins: Scores, chosen: NDArray[np.bool_]) -> list[Labels]:
    labels: list[Labels] = [{} for _ in margins]
    rows, columns = np.nonzero(chosen)
    for at in np.argsort(-margins[rows, columns], kind="stable"):
        labels[rows[at]][names[columns[at]]] = round(float(margins[rows[at], columns[at]]), 3)
    return labels
