"""Find the statements of a cited paper that a citing clause restates."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from certnano.drift.citance import Citance
from certnano.drift.index import PaperIndex, Passage, Scores
from certnano.drift.matching import Match, Matcher
from certnano.drift.terms import terms
from certnano.model.assertion import Assertion

SHOWN = 5
_RIVALS = 10
"""Passages with the most terms in common, which are checked whatever their rank."""
_CLOSE = 0.75
"""A passage is a close restatement if it holds this share of what the best one holds."""
_CLOSE_IF_FIRST = 0.6
_RANK_BONUS = 0.15
_FLOOR = 0.2
"""The closeness below which nothing is a match, and no text is embedded."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Alignment:
    text: str
    """The citing clause, without markers."""
    shown: tuple[Match, ...]
    """The ranker's best, best first."""
    similarities: tuple[float, ...]
    """Of ``shown``: the best closeness among them, scaled down by how far the ranker puts each behind its first."""
    best: Match | None = None
    """The closest claim, if any is close."""
    close: tuple[Match, ...] = ()
    """``best`` and every passage that says nearly as much of the citing clause, closest first."""
    cosine: float = 0.0
    """Between the citing clause and ``best``, without their hedges."""
    share: float = 0.0
    """The probability that the ranker gives to the close passages."""

    def signals(self) -> dict[str, float]:
        """What the confidence is computed from."""
        return {
            "intercept": 1.0,
            "closeness": self.best.closeness if self.best else 0.0,
            "echo": self.best.echo if self.best else 0.0,
            "shared": math.log1p(self.best.shared) if self.best else 0.0,
            "cosine": self.cosine,
            "share": self.share,
        }

    def confidence(self, weights: Mapping[str, float]) -> float:
        if self.best is None:
            return 0.0
        return round(1 / (1 + math.exp(-sum(weights[name] * value for name, value in self.signals().items()))), 3)


def align(
    index: PaperIndex,
    citance: Citance,
    assertion: Assertion,
    scores: Scores,
    *,
    clauses_of: Callable[[Passage], Sequence[Assertion]],
    cosine: Callable[[str, str], float] | None,
) -> Alignment:
    """``scores`` are the ranker's. Without ``cosine``, only the candidates are wanted."""
    text = citance.bare[assertion.start : assertion.end]
    matcher = Matcher(index, terms(text), terms(citance.bare))

    def match(number: int) -> Match:
        return matcher.match(number, clauses_of(index.passages[number]))

    ranked = _top(scores, SHOWN)
    shown = tuple(map(match, ranked))
    odds = np.exp(scores - scores.max(initial=-np.inf))
    nearest = max((one.closeness for one in shown), default=0.0)
    similarities = tuple(round(nearest * math.sqrt(odds[number]), 3) for number in ranked)
    claims = [one for one in shown if one.is_claim and one.closeness >= max(_FLOOR, _CLOSE_IF_FIRST * nearest)]
    if cosine is None or not claims:
        return Alignment(text=text, shown=shown, similarities=similarities)
    best = max(claims, key=lambda one: one.closeness + _RANK_BONUS * odds[one.number])
    estimates = matcher.estimates()
    rivals = [
        match(number)
        for number in _top(estimates, _RIVALS)
        if number not in ranked and estimates[number] >= _CLOSE * best.closeness
    ]
    close = [
        one
        for one in (*shown, *rivals)
        if one is not best and one.closeness >= (_CLOSE_IF_FIRST if one is shown[0] else _CLOSE) * best.closeness
    ]
    close = [best, *sorted(close, key=lambda one: -one.closeness)]
    return Alignment(
        text=text,
        shown=shown,
        similarities=similarities,
        best=best,
        close=tuple(close),
        cosine=cosine(text, best.text),
        share=round(float(sum(odds[one.number] for one in close if one.number in ranked) / odds.sum()), 3),
    )


def _top(scores: Scores, count: int) -> list[int]:
    return [int(number) for number in np.argsort(-scores.round(4), kind="stable")[:count]]
