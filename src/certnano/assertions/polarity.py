"""Whether a clause affirms or denies. A confident denial is as certain as a confident affirmation."""

import re

from certnano.assertions import grammar
from certnano.assertions.wording import Wording, word_set
from certnano.model.assertion import Polarity

NEGATIONS = word_set(
    "not no never neither none nothing cannot unable fail fails failed unlikely unaffected unchanged unaltered "
    "unrelated dispensable undetectable absent incapable ineffective insufficient lack lacks lacked can't couldn't "
    "won't wouldn't isn't aren't wasn't weren't hasn't haven't doesn't don't didn't"
)
_PREDICATIVE = word_set(
    "unaffected unchanged unaltered unrelated dispensable undetectable absent ineffective insufficient unable incapable"
)
_COPULAS = word_set("is are was were be been remain remains remained appear appears appeared seem seems seemed proved")
_NO_DENIAL = re.compile(
    r"not (?:only|just|merely|least|surprising\w*|unexpected\w*|unlike|uncommon|shown [.,;]|to mention) "
    r"|no (?:doubt|matter|more than|less than|fewer than|\.) "
    r"|\S+ (?:not )?(?:\w+ly )?(?:be )?(?:\w+ly )?(?:exclude|excluded|rule out|ruled out) "
)
_BACKGROUND = grammar.SUBORDINATORS | word_set("which who whose where despite")
_REPORTING = re.compile(
    r"(?:show|suggest|indicat|demonstrat|f[io]u?nd|report|reveal|conclu|confirm|observ|propos|argu|impl[yi]|not[ei]|"
    r"hypothes|speculat|believ|th[io]|assum|appear|seem|possib|likely|clear|known|evidence|establish|mean|prov|"
    r"expect|predict|discover|postulat|idea|notion|fact|here|previously|recently|,|and)"
)


def polarity(wording: Wording) -> Polarity:
    """Negative when the main predicate is denied. Give the clause without its asides."""
    for index in wording.positions(NEGATIONS):
        if _denies(wording, index) and not _in_background(wording, index):
            return Polarity.NEGATIVE
    return Polarity.POSITIVE


def _denies(wording: Wording, index: int) -> bool:
    word = wording.words[index]
    before = wording.at(grammar.skip_adverbs(wording, index - 1, -1))
    if _NO_DENIAL.match(wording.ahead(index)) or wording.as_written(index) == "NO":  # NO is nitric oxide.
        return False
    if word == "not":  # Not the contrast in "X, but not Y, binds Z".
        return (
            before in grammar.AUXILIARIES
            or (wording.at(index + 1) == "to" and grammar.could_be_verb(before))
            or (before in ("shown", "known") or index == 0)
        )
    if word in _PREDICATIVE:
        return before in _COPULAS and wording.at(index - 1) != "not"
    if word.startswith("fail"):
        return wording.at(grammar.skip_adverbs(wording, index + 1)) == "to"
    if word.startswith("lack"):
        return wording.at(index + 1) != "of" and before not in grammar.DETERMINERS
    return before not in grammar.PREPOSITIONS and before not in ("the", "a")


def _in_background(wording: Wording, index: int) -> bool:
    """Whether the negation belongs to a relative or subordinate clause, as in "cells that do not divide die"."""
    verbs = 0
    for position in range(index - 1, -1, -1):
        word = wording.words[position]
        if word in (",", ";"):
            return False
        if word in grammar.SUBORDINATORS and grammar.main_verb(wording, 0, position) is not None:
            return True
        if word in _BACKGROUND or (word == "that" and not _REPORTING.match(wording.at(position - 1))):
            reaches = verbs < 2 if wording.words[index] in ("not", "no", "never") or index - position < 3 else verbs < 1
            return reaches or wording.words[index] in _PREDICATIVE
        verbs += grammar.is_finite(wording, position)
    return False
