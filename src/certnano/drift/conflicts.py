"""Ways in which two statements with nearly the same words say different things."""

import re
from string import digits

from certnano.drift.matching import Match
from certnano.drift.terms import terms
from certnano.model.assertion import Assertion

_NEGATION = re.compile(r"\b(not|no|never|cannot|lack|fail|un\w+(?:able|ed)|insufficient|absent|dispensable)(?:s|ed)?\b")
_UP = frozenset(terms("activate increase promote enhance stimulate induce raise elevate accelerate higher upregulate"))
_DOWN = frozenset(
    terms("inhibit decrease reduce suppress repress block lower prevent impair downregulate loss deplete knockdown")
)


def opposite(citing: Assertion, text: str, match: Match) -> bool:
    """Whether one denies what the other affirms, or says "inhibits" for "activates". ``text`` is the restating part."""
    if citing.polarity != match.clause.polarity:
        # Where both hold the same negations, the difference is one of grammar alone.
        negations = set(_NEGATION.findall(text.lower()))
        return not negations or negations != set(_NEGATION.findall(match.clause.text.lower()))
    # With two such words, as in "loss of X raises Y", the direction is not that of either.
    one, other = ([term in _UP for term in terms(side) if term in _UP or term in _DOWN] for side in (text, match.text))
    return len(one) == len(other) == 1 and one != other


def swaps_a_name(text: str, match: Match) -> bool:
    """Whether the citing text has "LATS1", or a name foreign to the paper, where the match has "LATS2"."""
    citing, cited = _names(terms(text)), _names(terms(match.text))
    dropped = {name.rstrip(digits) for name in cited - citing}
    added = citing - _names(match.passage.terms)
    return any(name.rstrip(digits) in dropped or (dropped and name in match.foreign) for name in added)


def _names(words: list[str]) -> set[str]:
    return {word for word in words if word[0].isalpha() and not word.isalpha()}
