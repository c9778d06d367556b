"""Strengths for unrated sentences. A thousand ratings are too few for the network, but enough for a linear model."""

from collections.abc import Container
from dataclasses import replace

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from certnano.certainty.wording import mask
from certnano.training.certainty.examples import Example
from certnano.training.certainty.reference import Reference


def with_strengths(reference: Reference, vocabulary: Container[str]) -> Reference:
    """Give every real sentence the strength that a ridge regression on the rated ones' words predicts."""
    if not reference.ratings:
        return reference
    model = make_pipeline(TfidfVectorizer(analyzer=lambda text: mask(text, vocabulary), binary=True), Ridge(1.5))
    model.fit([example.text for example in reference.ratings], [example.strength for example in reference.ratings])

    def rated(examples: tuple[Example, ...]) -> tuple[Example, ...]:
        strengths = model.predict([example.text for example in examples]).tolist() if examples else []
        return tuple(replace(example, strength=one) for example, one in zip(examples, strengths, strict=True))

    return replace(
        reference,
        hedges=rated(reference.hedges),
        labelled=rated(reference.labelled),
        plain=rated(reference.plain),
        lookalikes=rated(reference.lookalikes),
    )
