"""A trained model on statements that it has not seen."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from certnano.assertions import classify_statements
from certnano.certainty import CertaintyModel
from certnano.evaluation.certainty.metrics import Figure, agreement, calibration_error, proportion
from certnano.model.certainty import Category, Certainty
from certnano.training.certainty.corpus import read_labelled
from certnano.training.certainty.examples import Example
from certnano.training.certainty.reference import read_hedges, read_model_labelled, read_ratings
from certnano.userfiles import read_jsonl

Predict = Callable[[Sequence[str]], list[Certainty]]


def by_weakest_clause(model: CertaintyModel) -> Predict:
    """Predict as ``certnano classify`` does."""
    return lambda texts: [statement.weakest.certainty for statement in classify_statements(texts, model)]


def score_labelled(predict: Predict, examples: Sequence[Example], data: str) -> list[Figure]:
    results = predict([example.text for example in examples])
    given = [example.label for example in examples]
    return [
        *agreement(data, given, [list(Category).index(result.category) for result in results]),
        calibration_error(data, given, np.array([result.probabilities for result in results], dtype=np.float32)),
    ]


def score_reference(predict: Predict, folder: Path) -> list[Figure]:
    """The held-out parts of the reference data, and the paper's Table 7."""
    readers, authors = (read_labelled(folder / f"certainty/survey-45-{name}.tsv") for name in ("readers", "author"))
    return [
        *_hedges(predict, list(read_hedges(folder, held_out=True))),
        _correlation(predict, list(read_ratings(folder, "test", "ext"))),
        _acceptable(predict, list(read_model_labelled(folder, held_out=True))),
        _behaviour(predict, folder / "certainty/behaviour.jsonl"),
        *score_labelled(predict, readers, "45 statements: model against readers"),
        *agreement(
            "45 statements: authors against readers",
            [example.label for example in readers],
            [example.label for example in authors],
        ),
    ]


def _hedges(predict: Predict, examples: Sequence[Example]) -> list[Figure]:
    hedged = np.array([example.categories != "A" for example in examples])
    flagged = np.array([result.category is not Category.A for result in predict([e.text for e in examples])])
    both, data = int((hedged & flagged).sum()), "BioScope, held-out documents"
    return [
        Figure(data, "hedge F1", 2 * both / int(hedged.sum() + flagged.sum()), len(examples)),
        proportion(data, "hedge precision", both, int(flagged.sum())),
        proportion(data, "hedge recall", both, int(hedged.sum())),
    ]


def _correlation(predict: Predict, examples: Sequence[Example]) -> Figure:
    scores = [result.score for result in predict([example.text for example in examples])]
    ratings = np.array([example.strength for example in examples], dtype=float)
    return Figure("Pei and Jurgens, test and ext", "Pearson r", float(np.corrcoef(scores, ratings)[0, 1]), len(scores))


def _acceptable(predict: Predict, examples: Sequence[Example]) -> Figure:
    results = predict([example.text for example in examples])
    hits = sum(result.category in example.categories for result, example in zip(results, examples, strict=True))
    return proportion("ambiguous cues, model-labelled, held out", "acceptable category", hits, len(examples))


def _behaviour(predict: Predict, path: Path) -> Figure:
    """A row passes if its statement gets an expected category, or if the scores of its ladder strictly fall."""
    passed = [
        all(upper.score > lower.score for upper, lower in pairwise(predict(row["ladder"])))
        if "ladder" in row
        else predict([row["text"]])[0].category in row["expect"]
        for _, row in read_jsonl(path)
    ]
    return proportion("behaviour", "rows passed", sum(passed), len(passed))
