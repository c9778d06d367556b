"""What a clause does: claim, report a procedure, state an aim, ask, or point the way.

Phrases settle the forms that leave no doubt, and a trained head weighs the rest.
"""

from collections.abc import Sequence
from itertools import pairwise

from certnano.assertions import grammar
from certnano.assertions.cuts import opens_with_purpose
from certnano.assertions.role_phrases import LEGENDS, OUTCOMES, ROLE_PHRASES
from certnano.assertions.wording import Wording, word_set
from certnano.model.assertion import Role
from certnano.model.paper import SectionKind

NEVER_CLAIMS = (SectionKind.TABLE, SectionKind.BACK)

# By how much the head's logit must favour a claim. Where the section is not known, a statement gets the benefit.
_MARGINS = {
    SectionKind.METHODS: 2.5,
    SectionKind.CAPTION: 2.0,
    SectionKind.ABSTRACT: 0.0,
    SectionKind.RESULTS: 0.0,
}
_USUAL_MARGIN = -0.5
_HEDGING = word_set("may might appear appears appeared seem seems seemed likely unlikely probably presumably")
_OUTCOME_CREDIT = 2.0
_SHORTEST_SENTENCE = 7


def is_question(wording: Wording) -> bool:
    return "?" in wording.words[-2:]


def role(wording: Wording, logits: Sequence[float], kind: SectionKind, *, whole: bool) -> Role:
    """The role of a clause given without its asides. Only a ``whole`` sentence must have a verb of its own."""
    if kind in NEVER_CLAIMS:
        return Role.OTHER
    if is_question(wording):
        return Role.QUESTION
    if opens_with_purpose(wording):
        return Role.AIM
    if (phrased := _phrased_role(wording)) is not None:
        return phrased
    if kind is SectionKind.CAPTION and any(LEGENDS.find(wording)):
        return Role.SIGNPOST
    if wording.has(_HEDGING) and _hedges_its_verb(wording):
        return Role.CLAIM
    claim, aim = logits
    lead = claim - _MARGINS.get(kind, _USUAL_MARGIN)
    is_claim = lead > 0 or (lead > -_OUTCOME_CREDIT and kind is not SectionKind.METHODS and any(OUTCOMES.find(wording)))
    if whole and not _is_sentence(wording, strict=is_claim and kind in (SectionKind.CAPTION, SectionKind.METHODS)):
        return Role.OTHER
    if is_claim:
        return Role.CLAIM
    return Role.AIM if aim > 0 and kind not in (SectionKind.METHODS, SectionKind.CAPTION) else Role.PROCEDURE


def _phrased_role(wording: Wording) -> Role | None:
    """The first phrase decides, except that a finding outweighs the procedure or pointer that leads up to it."""
    leading = None
    for found, _, _ in ROLE_PHRASES.find(wording):
        if found not in (Role.PROCEDURE, Role.SIGNPOST):
            return found
        leading = leading or found
    return leading


def _hedges_its_verb(wording: Wording) -> bool:
    """Nobody hedges what they did. "Cells may be stored on ice" permits, though, and does not hedge."""
    verb = grammar.main_verb(wording)
    if verb is not None and wording.at(verb + 1) == "that":
        verb = grammar.main_verb(wording, verb + 2)
    if verb is None or wording.at(verb - 1) == "we":
        return False
    if wording.words[verb] == "may" and wording.at(verb + 1) == "be" and grammar.is_past(wording.at(verb + 2)):
        return False
    return wording.part(max(verb - 1, 0), verb + 2).has(_HEDGING)


def _is_sentence(wording: Wording, *, strict: bool) -> bool:
    """Labels and bare phrases have no verb. Outside captions and Methods, which are full of them, doubt is enough."""
    if strict:
        return grammar.main_verb(wording) is not None
    words = wording.words
    if len(words) >= _SHORTEST_SENTENCE and "." in words[-2:]:
        return True
    # Any word in -s or -e may be a verb that the lexicon lacks, if an object follows it.
    return any(map(grammar.could_be_verb, words[1:])) or any(
        word.endswith(("s", "e")) and word not in grammar.DETERMINERS and following not in grammar.LINKING_WORDS
        for word, following in pairwise(words[1:])
    )
