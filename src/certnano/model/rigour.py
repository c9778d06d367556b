"""How a paper reports rigour. It describes the writing, and is no grade of the science."""

from dataclasses import dataclass
from enum import StrEnum


class LabelMethod(StrEnum):
    """How sentences were labelled with a criterion."""

    HEAD = "head"
    """By the default labeller's trained head."""
    KEYWORD = "keyword"
    """By the criterion's name, since the default labeller has no head for it."""
    COSINE = "cosine"
    """By James et al.'s rule: the nearest criterion, at a cosine of 0.5 or more."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CriterionEvidence:
    name: str
    similarity: float
    """Cosine of the abstract and introduction with the criterion's definition, rounded to three decimals."""
    sentences: tuple[int, ...] = ()
    """Indexes into ``Paper.sentences`` of all that have this label, surest first. Empty means not detected."""
    model_labelled: bool = False
    """Whether the labeller learnt this criterion from model-labelled examples alone."""
    method: LabelMethod = LabelMethod.HEAD


@dataclass(frozen=True, slots=True, kw_only=True)
class SetSimilarity:
    """Cosine of the abstract and introduction with a named set of criteria, rounded to three decimals."""

    name: str
    similarity: float


@dataclass(frozen=True, slots=True, kw_only=True)
class RigourProfile:
    criteria: tuple[CriterionEvidence, ...] = ()
    sets: tuple[SetSimilarity, ...] = ()
