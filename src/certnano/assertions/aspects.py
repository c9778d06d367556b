"""Pei and Jurgens' six aspects of certainty."""

from collections.abc import Iterable, Mapping

from certnano.assertions.cues import find_cues
from certnano.assertions.heads import features, load_heads
from certnano.assertions.wording import Wording
from certnano.model.assertion import Aspect, AspectLabel

_CHOICES = [
    (f"{aspect}:present", f"{aspect}:uncertain", [AspectLabel(aspect=aspect, certain=c) for c in (True, False)])
    for aspect in Aspect
]


def aspects_from(scores: Mapping[str, float]) -> tuple[AspectLabel, ...]:
    return tuple(labels[scores[uncertain] > 0] for present, uncertain, labels in _CHOICES if scores[present] > 0)


def predict_aspects(texts: Iterable[str]) -> list[tuple[AspectLabel, ...]]:
    """The aspects that each text has, and whether it puts them certainly."""
    heads = load_heads()
    return [
        aspects_from(heads.score(features(wording.without_asides().words, find_cues(wording)))) if wording.words else ()
        for wording in map(Wording.of, texts)
    ]
