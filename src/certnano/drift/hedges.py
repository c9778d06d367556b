"""Where a clause voices doubt. A flag must be able to point at the hedge that was dropped or added."""

import re

from certnano.assertions.cues import Strength, find_cues
from certnano.assertions.wording import Wording
from certnano.drift.terms import terms
from certnano.model.assertion import Assertion

_NO_DOUBT = re.compile(r"should|whether|potential to", re.I)
"""Cues that give advice or state an ability."""
_FRAME = re.compile(r"(?:\S+ ){1,3}that\b")
_NEW_CLAUSE = re.compile(r";|, (?:and|but|whereas|while)\b")


def hedges(sentence: str, start: int, end: int) -> list[int]:
    """Where the hedges between two offsets start."""
    return [
        cue.start
        for cue in find_cues(Wording.of(sentence))
        if start <= cue.start < end and cue.strength >= Strength.HEDGE and not _NO_DOUBT.match(sentence, cue.start)
    ]


def scopes(sentence: str, clause: Assertion) -> list[list[str]]:
    """The terms that each hedge governs.

    "Suggests that" governs all that follows, and "may" the rest of its own clause. A hedge that comes before the
    assertion governs the whole of it, and one that closes a phrase ("is likely,") governs its subject too.
    """
    inside = hedges(sentence, clause.start, clause.end)
    if not inside:
        return [terms(sentence[clause.start : clause.end])] if hedges(sentence, 0, clause.start) else []
    found = []
    for start in inside:
        rest = sentence[start : clause.end]
        if not _FRAME.match(rest):
            rest = _NEW_CLAUSE.split(rest)[0]
        if len(terms(rest.partition(",")[0])) <= 1:
            rest = _NEW_CLAUSE.split(sentence[clause.start : start])[-1] + rest
        found.append(terms(rest))
    return found
