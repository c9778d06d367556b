"""Pei and Jurgens' six aspects of certainty."""

from collections.abc import Iterable, Sequence
from functools import cache

from certnano.assertions.cues import find_cues
from certnano.assertions.heads import load_heads, tokens
from certnano.assertions.wording import Wording
from certnano.model.assertion import Aspect, AspectLabel


def predict_aspects(texts: Iterable[str]) -> list[tuple[AspectLabel, ...]]:
    """The aspects that each text has, and whether it puts them certainly."""
    return aspects_of([text_tokens(text) for text in texts])


def text_tokens(text: str) -> list[str]:
    wording = Wording.of(text)
    return tokens(wording.without_asides(), find_cues(wording))


def aspects_of(clauses: Sequence[list[str]]) -> list[tuple[AspectLabel, ...]]:
    decisions = (load_heads().aspects.score(clauses) > 0).tolist()
    return [_labels(*row) if len(clause) > 1 else () for clause, row in zip(clauses, decisions, strict=True)]


@cache
def _labels(*decisions: bool) -> tuple[AspectLabel, ...]:
    return tuple(
        AspectLabel(aspect=aspect, certain=not uncertain)
        for aspect, present, uncertain in zip(Aspect, decisions[::2], decisions[1::2], strict=True)
        if present
    )
