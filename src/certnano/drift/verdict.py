"""Compare the certainty of a citing assertion with that of every close restatement."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from certnano.drift.alignment import Alignment
from certnano.drift.citance import Citance
from certnano.drift.conflicts import opposite, swaps_a_name
from certnano.drift.hedges import doubts_in_passing, holds_back, precedes_the_doubt, scopes
from certnano.drift.index import prefixes
from certnano.drift.matching import Match
from certnano.drift.support import shows_own_data
from certnano.drift.terms import terms
from certnano.model.assertion import Assertion, Role
from certnano.model.certainty import Category, Certainty
from certnano.model.drift import Verdict

MARGIN = 0.05
"""By how much the scores of a fact and a hedged statement must differ. A visible hedge is required as well."""
_MARGIN_OF_A = 0.25
"""And by how much their probabilities of category A must."""
MARGIN_BETWEEN_HEDGES = 0.35
"""Readers tell B from C less well than either from A, and so does the model."""
SAME_CLAIM = 0.56
"""The sameness from which two statements' certainty can be compared."""
_PLAINLY_SAME = 0.73
"""Below this, a firm statement mostly repeats what a hedged sentence takes for granted, not what it doubts."""
_FAIR_CLOSENESS, _FAIR_ECHO = 0.6, 0.28
_NOTHING_ELSE = 0.9
"""The closeness at which a citing clause says hardly anything that the cited one does not."""
_SAME_TO_SOFTEN = 0.68
"""Most statements are firm, so a hedged citing clause easily finds a firm one that is only somewhat like it."""
TOO_SMALL = "the difference in certainty is too small to be sure of"
_AS_GOOD, _NEARLY_AS_GOOD = 0.06, 0.15
"""A passage whose sameness is within this of the best one's restates the claim too; see ``_restates_too``."""
_MUTUAL = 0.95
"""For a flag, the shares of each statement that are in the other must add up to this."""
_ASKING = (Role.AIM, Role.QUESTION)


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgement:
    verdict: Verdict
    cited: Match
    close: tuple[Match, ...]
    """The restatements that the verdict had to hold against."""
    reason: str = ""
    strength: float = 0.0
    opposite_polarity: bool = False


def clearly_surer(one: Certainty, other: Certainty) -> bool:
    """Whether ``one`` is in a higher category, by a margin that a borderline classification does not reach."""
    if not (one.judged and other.judged and one.category < other.category):
        return False
    gap = round(one.score - other.score, 3)
    if one.category is not Category.A:
        return gap >= MARGIN_BETWEEN_HEDGES
    return gap >= MARGIN and round(one.probabilities[0] - other.probabilities[0], 3) >= _MARGIN_OF_A


def judge(citance: Citance, citing: Assertion, alignment: Alignment, cosine: Callable[[str, str], float]) -> Judgement:
    """The verdict on an alignment that has a ``best`` match."""
    best = alignment.close[0]
    same = best.sameness(alignment.cosine)
    differs = citing.certainty.category != best.clause.certainty.category
    rising = citing.certainty.category < best.clause.certainty.category

    def gap(match: Match) -> float:
        """By how much the citing clause is clearly surer (or, when falling, less sure); 0 where that is not clear."""
        surer, other = (citing.certainty, match.clause.certainty)[:: 1 if rising else -1]
        return surer.score - other.score if clearly_surer(surer, other) else 0.0

    close = [match for match in alignment.close if match is best or match.clause.role not in _ASKING]
    if differs and same >= SAME_CLAIM:
        # A flag is at stake, so a passage that would prevent it is worth embedding.
        close = [
            match
            for match in dict.fromkeys((*close, *alignment.shown))
            if match is best or (match in close if gap(match) else _restates_too(match, alignment, cosine))
        ]
    opposed = same >= SAME_CLAIM and all(opposite(citing, alignment.text, one) for one in close if one.is_claim)
    alike = [one for one in close if one.is_claim and one.clause.certainty.category == citing.certainty.category]
    preserved = Judgement(
        verdict=Verdict.PRESERVED, cited=(*alike, best)[0], close=tuple(close), opposite_polarity=opposed
    )
    if alike:
        return preserved
    reason: str | None
    if same < (SAME_CLAIM if rising else _SAME_TO_SOFTEN) or best.closeness + best.echo < _MUTUAL:
        reason = "the statements are too unlike to compare their certainty"
    elif not gap(best):
        reason = TOO_SMALL
    elif not all(map(gap, close)):
        reason = "the cited paper also says it with about the same certainty"
    elif opposed:
        reason = "one statement says the opposite of the other"
    elif swaps_a_name(alignment.text, best):
        reason = "the statements name different things"
    elif rising and (same < _PLAINLY_SAME or shows_own_data(citance)) and not _restates_the_doubt(citance, best):
        reason = "what the cited statement doubts is not clearly what is restated"
    else:
        reason = (_doubt_escalation if rising else _doubt_softening)(citance, citing, best)
    if reason:
        return replace(preserved, reason=reason)
    return replace(
        preserved,
        verdict=Verdict.ESCALATED if rising else Verdict.SOFTENED,
        strength=round(same * min(1.0, 0.5 + min(map(gap, close))), 3),
    )


def _restates_too(match: Match, alignment: Alignment, cosine: Callable[[str, str], float]) -> bool:
    """Whether a passage is about as like the citing clause as the best one is, and through the same terms.

    One that has the very terms that the best one hedges gets more of the benefit of the doubt.
    """
    best = alignment.close[0]

    def share(wanted: Collection[str]) -> float:
        total = sum(best.held[term] for term in wanted)
        return sum(best.held[term] for term in wanted if term in match.held) / total if total else 1.0

    if match.clause.role in _ASKING or share(best.held) < 1 / 3:
        return False
    under_hedge = {key for scope in scopes(best.passage.bare, best.clause) for key in prefixes(scope.doubted)}
    doubted = [term for term, key in zip(best.held, prefixes(best.held), strict=True) if key in under_hedge]
    enough = best.sameness(alignment.cosine) - (_NEARLY_AS_GOOD if share(doubted) >= 0.5 else _AS_GOOD)
    return match.sameness(1.0) >= enough and match.sameness(cosine(alignment.text, match.text)) >= enough


def _restates_the_doubt(citance: Citance, cited: Match) -> bool:
    if cited.clause.certainty.corrected_by:
        return True
    shared = {*prefixes(cited.held), *prefixes(terms(citance.bare))}
    return cited.echo >= _FAIR_ECHO and any(
        scope.is_restated(shared, exactly=cited.closeness < _FAIR_CLOSENESS)
        for scope in scopes(cited.passage.bare, cited.clause)
    )


def _doubt_escalation(citance: Citance, citing: Assertion, cited: Match) -> str | None:
    """Why the wording does not bear the categories out. A category that a person set is taken at its word."""
    source, clause = cited.passage.bare, cited.clause
    if not clause.certainty.corrected_by and (
        not _governs(source, clause, cited)
        or precedes_the_doubt(source, clause, cited.text)
        or (doubts_in_passing(source, clause) and cited.closeness < _NOTHING_ELSE)
    ):
        return "no hedge in the cited statement governs what is restated"
    if citing.certainty.corrected_by:
        return None
    if citing.certainty.category is Category.A and holds_back(citance.bare, citing):
        return "the citing statement has a hedge too"
    cited_keys = set(prefixes(terms(cited.text)))
    for other in citance.assertions:
        keys = set(prefixes(terms(citance.bare[other.start : other.end]))) - set(prefixes(cited.held))
        hedged = other.role is Role.CLAIM and other.certainty.category > citing.certainty.category
        if hedged and len(keys & cited_keys) > 1:
            return "another part of the citing sentence restates it with a hedge"
    return None


def _doubt_softening(citance: Citance, citing: Assertion, cited: Match) -> str | None:
    if not citing.certainty.corrected_by and not _governs(citance.bare, citing, cited):
        return "no hedge in the citing statement governs what is restated"
    return None


def _governs(sentence: str, clause: Assertion, match: Match) -> bool:
    return any(scope.governs(set(prefixes(match.held))) for scope in scopes(sentence, clause))
