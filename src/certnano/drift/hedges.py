"""Where a clause voices doubt. A flag must be able to point at the hedge that was dropped or added."""

import re
from dataclasses import dataclass

from certnano.assertions.cues import Strength, find_cues
from certnano.assertions.wording import Wording
from certnano.drift.index import prefixes
from certnano.drift.terms import terms
from certnano.model.assertion import Assertion

_NO_DOUBT = re.compile(
    r"should|would(?! (?:seem|appear|suggest|predict|expect))|could still|whether|potential to|elusive|unknown"
    r"|unresolved|undetermined|poorly|incompletely",
    re.I,
)
"""Cues that give advice, state a consequence or an ability, or say that nothing is known."""
_RESERVATION = re.compile(
    r"\b(?:should|would|implicat(?:e[sd]?|ing)|circumstantial|anecdotal|preliminary|hypothes[ie]s)\b"
    r"|^(?:\w+, )?that\b",
    re.I,
)
"""Wording that stops short of a fact although it is no hedge, and a clause whose frame is in an earlier sentence."""
_EPITHET = re.compile(r"(?:putative|potential|possible|probable|presumed|presumptive|apparent|candidate) (?!that|to\b)")
_PREDICATED = re.compile(r"\b(?:is|are|was|were|be|being|as|represents?|constitutes?) (?:[\w-]+ ){0,3}$")
_FRAME = re.compile(r"(?:\S+ ){1,3}that\b")
_GIVEN = re.compile(
    r" the (?:\w+ ){1,2}of (?:(?!that |which )[^\s,;]+,? +)+?"
    r"(?=(?:may|might|could|is|are|was|were|(?:contribute|lead|cause|explain|reflect|account)s?) )"
)
"""A subject such as "the lower level of X", which takes what it names for granted."""
_NEW_CLAUSE = re.compile(r";|, (?:and|but|whereas|while)\b")
_OPENING = re.compile(rf"{_NEW_CLAUSE.pattern}|(?:,|\b(?:and|but|that|which|who)) (?:(?:is|are|was|were) )?$")
_ASIDE = re.compile(r", (?:which|who) [^,]*,")
_IN_ASIDE = re.compile(r", (?:which|who) (?:\w+ )?$")
_PREDICATE = 4
"""Terms after a hedge among which its verb and object are found."""


def hedges(sentence: str, start: int, end: int) -> list[int]:
    """Where the hedges between two offsets start."""
    return [
        cue.start
        for cue in find_cues(Wording.of(sentence))
        if start <= cue.start < end and cue.strength >= Strength.HEDGE and not _NO_DOUBT.match(sentence, cue.start)
    ]


def holds_back(sentence: str, clause: Assertion) -> bool:
    """Whether a clause in category A shows any sign of not being put forward as a fact."""
    continues = sentence.startswith(("and ", "or "), clause.start)
    return bool(
        hedges(sentence, 0 if continues else clause.start, clause.end)
        or _RESERVATION.search(sentence[clause.start : clause.end])
    )


def doubts_in_passing(sentence: str, clause: Assertion) -> bool:
    """Whether its only hedges qualify a noun ("binds a putative receptor") that is not what is said of the subject."""
    inside = hedges(sentence, clause.start, clause.end)
    return bool(inside) and all(
        _EPITHET.match(sentence, start) and not _PREDICATED.search(sentence, clause.start, start) for start in inside
    )


def precedes_the_doubt(sentence: str, clause: Assertion, part: str) -> bool:
    """Whether this part of a clause is over before its first hedge, as a premise or an observation is."""
    start = sentence.find(part, clause.start, clause.end)
    return start >= 0 and not hedges(sentence, 0, start + len(part))


@dataclass(frozen=True, slots=True)
class Scope:
    """What a hedge governs, as terms."""

    subject: list[str]
    """Of a hedged verb: what precedes the hedge in its own clause."""
    doubted: list[str]

    def governs(self, shared: set[str]) -> bool:
        """Whether the ``prefixes`` that two statements share are what is doubted, rather than what is beside it."""
        doubted = prefixes(self.doubted)
        predicate = shared.intersection(doubted[:_PREDICATE])
        if len(predicate) > 1 or 3 * len(shared.intersection(doubted)) >= max(len(shared), 1):
            return True
        # A lone verb may be restated by a synonym, so then the subject decides.
        within = shared.intersection([*prefixes(self.subject), *doubted])
        return bool(predicate or len(doubted) == 1) and 2 * len(within) >= max(len(shared), 1)

    def is_restated(self, shared: set[str], *, exactly: bool) -> bool:
        """Whether the very terms after the hedge recur: the first three, or else the first and one of the next two."""
        held = [key in shared for key in prefixes(self.doubted[:3])]
        return bool(held) and (all(held) or (not exactly and held[0] and any(held[1:])))


def scopes(sentence: str, clause: Assertion) -> list[Scope]:
    """One for each hedge.

    "Suggests that" doubts all that follows, and "may" the rest of its own clause. A hedge that comes before the
    assertion doubts the whole of it, and one that closes a phrase ("is likely,") doubts its subject. A hedge reaches
    neither into nor out of an aside (", which binds X,").
    """
    inside = hedges(sentence, clause.start, clause.end)
    if not inside:
        return [Scope([], terms(sentence[clause.start : clause.end]))] if hedges(sentence, 0, clause.start) else []
    found = []
    for start in inside:
        rest = sentence[start : clause.end]
        rest = rest.partition(",")[0] if _IN_ASIDE.search(sentence, clause.start, start) else _ASIDE.sub(" ", rest)
        if frame := _FRAME.match(rest):
            given = _GIVEN.match(rest, frame.end())
            found.append(Scope(terms(given.group()), terms(rest[given.end() :])) if given else Scope([], terms(rest)))
            continue
        rest = _NEW_CLAUSE.split(rest)[0]
        subject = terms(_OPENING.split(sentence[clause.start : start])[-1])
        closes = not terms(rest.partition(",")[0])
        found.append(Scope([], subject + terms(rest)) if closes else Scope(subject, terms(rest)))
    return found
