"""Whether a sentence puts a relation forward, or only asks about it, tests it or disputes it."""

import re

from certnano.grounding.relations.tokens import Tokens

_OPEN = re.compile(r"\b(whether|if|unless|assuming|suppose|supposing|provided that)\b")
_TESTED = re.compile(
    r"\b(to (test|examine|investigate|determine|assess|evaluate|explore|address|study|confirm|verify|validate|measure"
    r"|check|establish|see|probe|prove|monitor|detect|analy[sz]e|characteri[sz]e|ask)"
    r"|(test|examin|investigat|assess|explor|ask|assay|measur|monitor|analy[sz]|check|screen|wonder|quantifi|studi"
    r"|evaluat|compar)(ed|ing)(?! (to|with)\b)|we (test|examine|investigate|ask|study|explore)|sought|aimed"
    r"|remains? to be|needs? to be|yet to be)\b"
)
_NEGATED = re.compile(
    r"\b(not(?! only| surprising)|no|never|neither|nor|none|cannot|fail(s|ed|ure)?|unable|inability|without|unlikely"
    r"|improbable|impossible|unclear|unknown|uncertain|unproven|untested|controversial|debated|doubt\w*"
    r"|(lack|absence) of|lacking|little|insufficient|rule[sd]? out|ruling out|exclud\w+|against|rather than|instead of"
    r"|question\w*|expected|hardly|barely|scarcely)\b"
)
_DISPUTED = re.compile(
    r"\b(refut\w+|disprov\w+|disput\w+|contradict\w*|incorrect(ly)?|wrong(ly)?|false(ly)?|mistaken(ly)?|erroneous(ly)?"
    r"|unfounded|reject\w*|retracted|challeng(e|es|ed|ing) the|(contrary|contrast) to (the|\w+ (reports?|claims?))"
    r" (\w+ )?that|inconsistent with|(originally|initially|once|long) (thought|believed|assumed))\b"
)
_FRESH_START = re.compile(
    r"^in (the )?absence of [^,]*,"
    r"|.*(;|, (but|whereas|while|yet)\b|\b(and|we) (\w+ly )?(found|find|show|showed|observed|discovered) that\b)"
)
_MENTIONED = re.compile(
    r"(^|\b(idea|hypothesis|possibility|claim|notion|model|assumption|view|reports?|finding) )that\b"
)


def is_put_forward(tokens: Tokens, start: int, end: int) -> bool:
    """For a clause from ``start`` to its verb at ``end``, whose own negation has been read already."""
    whole = _text(tokens, 0, len(tokens))
    if "?" in tokens.words or _DISPUTED.search(whole):
        return False
    before = _FRESH_START.sub("", _text(tokens, 0, start), count=1)
    if _OPEN.search(before) or _TESTED.search(before) or _NEGATED.search(before):
        return False
    after = _text(tokens, end + 1, len(tokens))
    return not (_MENTIONED.search(before) and (_NEGATED.search(after) or _TESTED.search(after)))


def is_taken_as_fact(tokens: Tokens, index: int) -> bool:
    """For a relation in a noun phrase, which the rest of its clause can deny: "binding of X to Y was not seen"."""
    after = _text(tokens, index + 1, len(tokens)).partition(";")[0]
    doubted = (
        _NEGATED.search(after) or _TESTED.search(after) or re.search(r"\b(undetectable|absent|negligible)\b", after)
    )
    return not doubted and is_put_forward(tokens, index, index)


def _text(tokens: Tokens, start: int, end: int) -> str:
    return " ".join(tokens.words[start:end])
