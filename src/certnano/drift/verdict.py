"""Compare the certainty of a citing assertion with that of every close restatement."""

from collections.abc import Callable
from dataclasses import dataclass

from certnano.drift.alignment import Alignment
from certnano.drift.matching import Match
from certnano.model.assertion import Assertion, Role
from certnano.model.certainty import Category, Certainty
from certnano.model.drift import Verdict

MARGIN = 0.2
"""By how much the scores of a fact and a hedged statement must differ."""
MARGIN_BETWEEN_HEDGES = 0.35
"""Readers tell B from C less well than either from A, and so does the model."""
SAME_CLAIM = 0.6
_SAME_IN_OTHER_WORDS = 0.03
_ASKING = (Role.AIM, Role.QUESTION)


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgement:
    verdict: Verdict
    cited: Match
    reason: str = ""
    strength: float = 0.0
    opposite_polarity: bool = False


def clearly_surer(one: Certainty, other: Certainty) -> bool:
    """Whether ``one`` is in a higher category, by a margin that a borderline classification does not reach."""
    margin = MARGIN if one.category is Category.A else MARGIN_BETWEEN_HEDGES
    return one.judged and other.judged and one.category < other.category and round(one.score - other.score, 3) >= margin


def judge(citing: Assertion, alignment: Alignment, cosine: Callable[[str, str], float]) -> Judgement:
    """The verdict on an alignment that has a ``best`` match."""
    best = alignment.close[0]
    close = [match for match in alignment.close if match.clause.role not in _ASKING]
    claims = [match for match in close if match.is_claim]
    sameness = _sameness(alignment)
    opposite = sameness >= SAME_CLAIM and all(match.clause.polarity != citing.polarity for match in claims)
    if citing.certainty.category == best.clause.certainty.category:
        return Judgement(verdict=Verdict.PRESERVED, cited=best, opposite_polarity=opposite)
    rising = citing.certainty.category < best.clause.certainty.category

    def differs(match: Match) -> bool:
        pair = (citing.certainty, match.clause.certainty)
        return clearly_surer(*(pair if rising else pair[::-1]))

    def gap(match: Match) -> float:
        return abs(citing.certainty.score - match.clause.certainty.score)

    def preserved(reason: str, cited: Match = best) -> Judgement:
        return Judgement(verdict=Verdict.PRESERVED, cited=cited, reason=reason, opposite_polarity=opposite)

    if same := [match for match in claims if match.clause.certainty.category == citing.certainty.category]:
        return preserved("", same[0])
    if not differs(best):
        return preserved("the difference in certainty is too small to be sure of")
    if not all(map(differs, close)):
        return preserved("the cited paper also says it with about the same certainty")
    if sameness < SAME_CLAIM:
        return preserved("the statements are too unlike to compare their certainty")
    if opposite:
        return preserved("one statement denies what the other affirms")
    for match in alignment.shown:
        if (
            match.clause.role is Role.CLAIM
            and not differs(match)
            and cosine(alignment.text, match.text) >= alignment.cosine - _SAME_IN_OTHER_WORDS
        ):
            return preserved("the cited paper may also say it in other words, with about the same certainty")
    return Judgement(
        verdict=Verdict.ESCALATED if rising else Verdict.SOFTENED,
        cited=best,
        strength=round(sameness * min(1.0, 0.5 + min(map(gap, close))), 3),
    )


def _sameness(alignment: Alignment) -> float:
    """From 0 to 1. A citation can rest on a statement, and so be aligned with it, without making the same claim."""
    best = alignment.close[0]
    return round(0.35 * best.closeness + 0.2 * best.echo + 0.45 * alignment.cosine, 3)
