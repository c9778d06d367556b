"""A statement without its stance, so that restatements match whatever their certainty."""

import re

from certnano.assertions import grammar

_STANCE = (
    r"show[sn]?|showed|showing|suggest\w*|indicat\w+|demonstrat\w+|reveal\w*|finds?|found|findings?|report\w*|"
    r"observ\w+|conclu\w+|confirm\w*|propos\w+|argu\w+|impl(?:y|ies|ied|ying)|hypothes\w+|speculat\w+|postulat\w+|"
    r"believe[sd]?|thinks?|thought|assum\w+|suspect\w*|conjectur\w+|appears?|seems?|possible|possibility|likely|"
    r"probable|plausible|conceivable|clear|evident|known|established|accepted|recogni[sz]ed|evidence|idea|notion|view|"
    r"prove[sdn]?|discovered|noted?|claim(?:s|ed)?|predict(?:s|ed)?|expect(?:ed)?"
)
_FRAME = re.compile(
    rf"\b(?:{_STANCE})(?: \w+ly| here)?(?:, however,)? that,? (?!(?:of|is|are|was|were|has|have)\b)", re.I
)
_DENIAL = re.compile(r"\b(?:no|not|little|never|cannot|unlikely)\b", re.I)
_OPENER = re.compile(
    r"^(?:(?:however|thus|therefore|hence|moreover|furthermore|indeed|interestingly|importantly|notably|surprisingly|"
    r"remarkably|strikingly|taken together|together|collectively|overall|in (?:conclusion|summary|addition|fact)|"
    r"to (?:the best of )?our knowledge|in our (?:opinion|view)),\s+)+",
    re.I,
)
_ADVERB = re.compile(
    r"(?:, )?\b(?:most |very |quite |almost )?(?:possibly|probably|perhaps|maybe|presumably|potentially|apparently|"
    r"seemingly|conceivably|plausibly|arguably|reportedly|supposedly|putative(?:ly)?|clearly|certainly|definitely|"
    r"undoubtedly|conclusively|unequivocally|obviously|indeed|(?<!more )(?<!less )likely(?! to))\b,?",
    re.I,
)
_RAISING = re.compile(
    r"(?P<subject>\S+) (?:(?P<modal>may|might|could(?! not)|would)(?: well)?|"
    r"(?P<verb>appears?|appeared|seems?|seemed)(?= (?:not )?to )|"
    r"(?P<auxiliary>is|are|was|were|has|have)(?: also| \w+ly| long)?(?: been)?(?: also| \w+ly| well)? (?:shown|found|"
    r"reported|known|thought|believed|suggested|proposed|hypothesi[sz]ed|postulated|demonstrated|predicted|presumed|"
    r"assumed|considered|likely)(?= (?:not )?to ))"
    r"(?P<not> not)?(?: to)?(?P<adverbs>(?: also| (?!(?:app|imp|supp|re)ly)\w+ly)*) (?!not\b)(?P<main>[a-z][a-z-]+)\b"
)
_INFERENCE = re.compile(rf",? (?:\w+ly |thus )?(?:(?=\w+ing )|which (?:\w+ly )?)(?:{_STANCE}) that ")
_NEW_CLAUSE = re.compile(r"\S+ \S+ \S+(?:;|, (?:which|but|whereas|and|(?:\w+ )?$))|\S+ \S+ \S+, $")
_LONGEST_FRAME = 120


def strip_hedges(text: str) -> str:
    """The bare proposition: no reporting frame, hedge or booster. Negation stays.

    >>> strip_hedges("These results suggest that miR-9 may inhibit LATS2.")
    'miR-9 inhibits LATS2.'
    """
    bare = _OPENER.sub("", " ".join(text.split()))
    while (frame := _FRAME.search(bare, 0, _LONGEST_FRAME)) and _is_frame(bare[: frame.start()]):
        bare = bare[frame.end() :]
    bare = _ADVERB.sub(" ", _INFERENCE.sub(", ", bare))
    bare = _RAISING.sub(_plain_verb, " ".join(bare.split()))
    return re.sub(r" (?=[.,;]( |$))|(?<=\() ", "", bare) or text.strip()


def _is_frame(before: str) -> bool:
    """Words before "suggest that" are only a frame if they neither deny it nor are a clause of their own."""
    return not _DENIAL.search(before) and not _NEW_CLAUSE.search(before)


def _plain_verb(match: re.Match[str]) -> str:
    subject, main = match["subject"], match["main"]
    if match["modal"]:
        plural = subject.lower() in ("they", "we", "mice", "these") or bool(re.search(r"[a-z]{2}[^sui\W]s$", subject))
    else:
        plural = (match["verb"] or match["auxiliary"]) in ("appear", "seem", "are", "were", "have")
    if main == "be":
        verb = ("are" if plural else "is") + (match["not"] or "") + match["adverbs"]
    elif match["not"]:
        verb = f"{'do' if plural else 'does'} not{match['adverbs']} {main}"
    else:
        verb = f"{match['adverbs']} {main if plural else grammar.third_person(main)}".lstrip()
    return f"{subject} {verb}"
