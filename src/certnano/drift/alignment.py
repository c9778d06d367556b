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
_ECHO_BONUS = 0.5
_RANK_BONUS = 0.1
_TIE = 0.15
_FLOOR = 0.2
"""The closeness below which nothing is a match, and no text is embedded."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Alignment:
    text: str
    """The citing clause, or the part of it that restates ``best``, without markers."""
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
    ranked = _top(scores, SHOWN)
    odds = np.exp(scores - scores.max(initial=-np.inf))
    text, context = citance.bare[assertion.start : assertion.end], terms(citance.bare)
    matcher = Matcher(index, terms(text), context)

    def match(number: int) -> Match:
        return matcher.match(number, clauses_of(index.passages[number]))

    def merit(one: Match) -> float:
        return float(one.closeness + _ECHO_BONUS * one.echo + _RANK_BONUS * odds[one.number])

    def claims(matches: Sequence[Match]) -> list[Match]:
        return sorted((one for one in matches if one.is_claim), key=merit, reverse=True)

    shown = tuple(map(match, ranked))
    if (found := claims(shown)) and (part := matcher.narrow(text, found[0].held)) != text:
        text, matcher = part, Matcher(index, terms(part), context)
        shown = tuple(map(match, ranked))
    nearest = max((one.closeness for one in shown), default=0.0)
    similarities = tuple(round(nearest * math.sqrt(odds[number]), 3) for number in ranked)
    found = [one for one in claims(shown) if one.closeness >= max(_FLOOR, _CLOSE_IF_FIRST * nearest)]
    if cosine is None or not found:
        return Alignment(text=text, shown=shown, similarities=similarities)
    # Embedding is the slow step, so it only settles a near tie between the two best.
    tied = [one for one in found[:2] if merit(one) >= merit(found[0]) - _TIE]
    best = max(tied, key=lambda one: one.sameness(cosine(text, one.text)))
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
