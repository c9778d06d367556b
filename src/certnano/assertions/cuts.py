"""Where a sentence could be cut without parting a hedge from what it governs. Whether it is cut is decided later."""

import re
from enum import Enum, auto
from typing import NamedTuple

from certnano.assertions import grammar
from certnano.assertions.cues import FoundCue, Strength, doubt
from certnano.assertions.wording import Wording, word_set


class Joint(Enum):
    """How a segment is attached to the sentence."""

    MAIN = auto()
    """It has a subject and a verb of its own."""
    PREDICATE = auto()
    """It shares the subject before it: "and may inhibit Z"."""
    COMMENT = auto()
    """It adds to what precedes: "possibly by degrading Z", "which may explain..."."""
    INFERENCE = auto()
    """It draws a conclusion from what precedes: "suggesting that..."."""
    CONCESSION = auto()
    """It opens the sentence and is not its point: "Although X binds Y"."""
    PURPOSE = auto()
    """It opens the sentence and says why something was done: "To test whether X binds Y"."""


class Segment(NamedTuple):
    start: int
    end: int
    joint: Joint


_RESEARCH_VERBS = (
    "address|analy[sz]e|answer|ascertain|ask|assay|assess|characteri[sz]e|check|clarify|compare|confirm|corroborate|"
    "define|delineate|demonstrate|detect|determine|discern|dissect|distinguish|elucidate|establish|estimate|evaluate|"
    "examine|exclude|explore|find|gain|identify|investigate|learn|look|measure|monitor|probe|prove|quantify|rule|see|"
    "show|study|substantiate|test|uncover|understand|validate|verify|visuali[sz]e"
)
_PURPOSE = re.compile(
    r"(?:\w+ , |next |then |first )?(?:in order |in an? (?:effort|attempt) |so as )?to (?:\w+ly |further |better |"
    rf"first |begin to |more \w+ly )?(?:{_RESEARCH_VERBS}) "
)
_CONCESSION = re.compile(r"(?:\w+ , |in \w+ , |for example , )?(?:even )?(?:although|though|while|whilst|whereas) ")
_LINK = r"(?:(?:thus|thereby|therefore|hence|further|again|also|together|all|\w+ly) )*"
_INFERENCE = (
    rf"{_LINK}(?:suggesting|indicating|implying|arguing|hinting|implicating|demonstrating|confirming|"
    r"(?:showing|revealing|proving|meaning) that|pointing to(?:wards?)?|raising the|supporting (?:the|a|an|our)|"
    r"(?:suggestive|indicative) of|(?:consistent|compatible|in line|in agreement|in keeping) with|leading us to) "
)
_HEDGE_ADVERB = r"(?:(?:most|very|quite|and|but|although|though) )?(?:possibly|probably|perhaps|presumably|likely|"
_HEDGE_ADVERB += r"potentially|apparently|conceivably|maybe|plausibly|putatively) "
_MEANS = r"(?:by|through|via|because|due|owing|as a (?:result|consequence)|in part) "
_HEDGED_MEANS = re.compile(_HEDGE_ADVERB + _MEANS)
_HEDGED_COMMENT = (
    rf"(?:thus |thereby )?{_HEDGE_ADVERB}(?:{_MEANS}|\w+ing |\w+ed (?:by|to|with|from) |"
    r"(?:as|to|in|at|from|with|for|since|the result|a (?:result|consequence|reflection)) )"
)
_RELATIVE_COMMENT = (
    r"which |an? (?:\S+ )?(?:finding|result|observation|effect|process|phenomenon|feature|property) (?:that|which) "
)
_COMMENT = re.compile(f"(?P<inference>{_INFERENCE})|{_HEDGED_COMMENT}|{_RELATIVE_COMMENT}")
_FINDING = re.compile(
    r"(?:we )?(?:\w+ly )?(?:found|find|observed|show|showed|discovered|saw|noted|confirmed|reported|demonstrated) "
)
_CONTRASTS = grammar.CONCESSIVES | {"but", "yet"}
_CONNECTIVES = word_set("however therefore thus hence moreover furthermore nevertheless nonetheless consequently")
_TRIGGERS = _CONTRASTS | word_set(
    ", ; : — – and possibly probably perhaps presumably likely potentially suggesting because"
)
_NO_SUBJECT_START = (
    grammar.PREPOSITIONS | grammar.RELATIVES | grammar.COORDINATORS | word_set(", not rather especially respectively")
)
_OPENS_QUESTION = word_set("whether if unless assuming suppose")
_DENIAL = word_set("no not little cannot neither never")
_EMBEDDING = (grammar.RELATIVES | grammar.SUBORDINATORS) | word_set(
    ", as how why what between both show shows shown find found suggest suggests indicate indicates mean means think "
    "believe"
)
_NOT_AN_END = grammar.COORDINATORS | word_set("be been most more very evidence data results studies reports findings")
_UNFINISHED = (
    grammar.DETERMINERS | grammar.PREPOSITIONS | grammar.COORDINATORS | _CONNECTIVES | {"that", ",", ":", ";"}
) - {"a"}
_SHORT_SUBJECT = 6
_LONGEST_SUBJECT = 14
_FEWEST_WORDS = 3


def whole_segment(text: str) -> Segment:
    end = len(text.rstrip())
    return Segment(min(len(text) - len(text.lstrip()), end), end, Joint.MAIN)


def opens_with_purpose(wording: Wording) -> bool:
    return "to" in wording.words[:6] and bool(_PURPOSE.match(wording.ahead(0, 10)))


def segment(wording: Wording, cues: list[FoundCue]) -> list[Segment]:
    """Cut a sentence, given without its asides, wherever it can be cut. Joining words fall between the segments."""
    segments = []
    first, (start, end, joint) = 0, whole_segment(wording.text)
    if opening := _opening(wording):
        comma, kind = opening
        segments.append(Segment(start, _end_before(wording, comma), kind))
        first, start = comma + 1, wording.starts[comma + 1]
    for index in wording.positions(_TRIGGERS):
        if not first + 1 < index < len(wording.words) - _FEWEST_WORDS or not (cut := _cut_at(wording, index)):
            continue
        following, kind = cut
        left = wording.part(first, index)
        if _is_complete(left, joint, kind) and not _governs(left, cues, wording, index, following, kind):
            segments.append(Segment(start, _end_before(wording, index), joint))
            first, joint = following, kind
            start = wording.starts[following]
    if aside := _closing_aside(wording, cues, start):
        segments.append(Segment(start, len(wording.text[:aside].rstrip()), joint))
        start, joint = aside, Joint.COMMENT
    segments.append(Segment(start, end, joint))
    return segments


def _end_before(wording: Wording, index: int) -> int:
    return len(wording.text[: wording.starts[index]].rstrip())


def _closing_aside(wording: Wording, cues: list[FoundCue], start: int) -> int | None:
    """Where "(possibly by degrading Z)" opens, if it closes a clause that voices no doubt itself."""
    text = wording.text
    cue = next((cue for cue in cues if cue.start >= start and cue.strength), None)
    if cue is None or text[cue.start - 1 : cue.start] != "(" or not _COMMENT.match(text, cue.start):
        return None
    rest, clause = wording.between(cue.start, len(text)), wording.between(start, cue.start)
    return cue.start - 1 if rest.present <= {"."} and grammar.main_verb(clause) is not None else None


def _opening(wording: Wording) -> tuple[int, Joint] | None:
    """The comma that closes an opening purpose or concession."""
    if opens_with_purpose(wording):
        kind = Joint.PURPOSE
    elif wording.has(grammar.CONCESSIVES) and _CONCESSION.match(wording.ahead(0)):
        kind = Joint.CONCESSION
    else:
        return None
    commas = [index for index, word in enumerate(wording.words[:-_FEWEST_WORDS]) if word == "," and index > 3]
    for comma in commas:
        if kind is Joint.CONCESSION and grammar.first_finite(wording, 0, comma) is None:
            continue
        if _starts_clause(wording, comma + 1):
            return comma, kind
    return None


def _cut_at(wording: Wording, index: int) -> tuple[int, Joint] | None:
    """If a new segment could start at this trigger, the index of its first word, and its joint."""
    word = wording.words[index]
    if word in (";", ":"):
        following = index + 1 + (wording.at(index + 1) in ("and", "but"))
        body = (
            following + 2 if wording.at(following) in _CONNECTIVES and wording.at(following + 1) == "," else following
        )
        listed = ":" in wording.words[:index] or wording.at(body) in grammar.RELATIVES
        if word == ":" or listed or grammar.main_verb(wording, body, _next(wording, ";", body)) is None:
            return None
        return following, Joint.MAIN
    if word in (",", "—", "–"):
        ahead = wording.ahead(index + 1)
        if comment := _COMMENT.match(ahead):
            kind = Joint.INFERENCE if comment["inference"] else Joint.COMMENT
            return None if _resumes(wording, index + 1) else (index + 1, kind)
        if wording.at(index + 1) in ("because", "since"):
            return _reason(wording, index + 1)
        return _coordination(wording, index + 1, after_comma=True)
    if wording.at(index - 1) == ",":
        return None
    if word == "because":
        return _reason(wording, index)
    ahead = wording.ahead(index)
    if _HEDGED_MEANS.match(ahead) or ahead.startswith("suggesting that "):
        before = wording.at(grammar.skip_adverbs(wording, index - 1, -1))
        attached = before in grammar.AUXILIARIES or grammar.could_be_verb(before) or before in _NOT_AN_END
        return None if attached else (index, Joint.COMMENT)
    return _coordination(wording, index, after_comma=False)


def _reason(wording: Wording, index: int) -> tuple[int, Joint] | None:
    if grammar.is_adverb(wording.at(index - 1)) or wording.at(index - 1) in _NOT_AN_END:
        return None
    return (index, Joint.COMMENT) if _starts_clause(wording, index + 1) and not _resumes(wording, index) else None


def _coordination(wording: Wording, index: int, *, after_comma: bool) -> tuple[int, Joint] | None:
    word = wording.at(index)
    if word == "even" and wording.at(index + 1) == "though":
        index, word = index + 1, "though"
    if word != "and" and word not in _CONTRASTS and not (after_comma and word == "however"):
        return None
    if word in ("yet", "while", "whilst") and not after_comma:  # Without a comma these speak of time.
        return None
    following = index + 1
    if wording.at(following) == "that" or (word == "however" and wording.at(following) == ","):
        following += 1
    verb = grammar.skip_adverbs(wording, following)
    if word in ("and", "but", "yet") and following == index + 1 and grammar.starts_predicate(wording, verb):
        return None if "only" in wording.words[:index] and word == "but" else (index, Joint.PREDICATE)
    if word == "and" and following == index + 1:
        # "and" joins nouns far more often than clauses, above all at the end of a list.
        in_list = "," in wording.words[max(index - 6, 0) : index - 1]
        evident = wording.at(verb) in ("we", "it", "this", "they", "there")
        if not evident and (in_list or not (after_comma or _joins_plain_clauses(wording, index))):
            return None
    return (following, Joint.MAIN) if _starts_clause(wording, following) else None


def _joins_plain_clauses(wording: Wording, index: int) -> bool:
    """Whether a bare "and" stands between two verbs that cannot be anything else, neither of which embeds a clause."""
    left, right = grammar.main_verb(wording, 0, index), grammar.main_verb(wording, index + 1, index + _SHORT_SUBJECT)
    if left is None or right is None or not grammar.is_plainly_finite(wording.words[right]):
        return False
    between = wording.part(left, index)
    return not (grammar.is_past(between.words[0]) or between.has(_EMBEDDING))


def _starts_clause(wording: Wording, index: int) -> bool:
    """Whether a subject starts here, and its verb follows before any comma."""
    index = grammar.skip_adverbs(wording, index)
    word = wording.at(index)
    if word in _NO_SUBJECT_START or word in grammar.AUXILIARIES or word in grammar.CONCESSIVES:
        return False
    if word.endswith("ing") and wording.at(index + 1) in grammar.DETERMINERS | {"that"}:
        return False
    stop = min(_next(wording, ",", index), _next(wording, ";", index), index + _LONGEST_SUBJECT + 1)
    verb = grammar.main_verb(wording, index, stop)
    return verb is not None and verb > index


def _resumes(wording: Wording, index: int) -> bool:
    """Whether what starts here is an insert, after which the interrupted clause goes on: "X, which binds Y, is..."."""
    comma = _next(wording, ",", index)
    return grammar.starts_predicate(wording, grammar.skip_adverbs(wording, comma + 1))


def _next(wording: Wording, word: str, index: int) -> int:
    try:
        return wording.words.index(word, index)
    except ValueError:
        return len(wording.words)


def _is_complete(left: Wording, joint: Joint, following: Joint) -> bool:
    """Whether the words before a cut can stand without those after it."""
    words = left.words
    if words[-1] in grammar.AUXILIARIES or words[-1] in _UNFINISHED:
        return False
    if following is Joint.PREDICATE and grammar.is_finite(left, len(words) - 1):
        return False  # "reduces but does not abolish X": the object is still to come.
    if joint is Joint.MAIN and grammar.main_verb(left) is None:
        return False
    opened = max((index for index, word in enumerate(words) if word in ("that", "because", "whether")), default=None)
    if opened is None or left.at(opened + 1) in grammar.PREPOSITIONS:
        return True
    relative = grammar.starts_predicate(left, grammar.skip_adverbs(left, opened + 1))
    return relative or grammar.main_verb(left, opened + 1) is not None


def _governs(left: Wording, cues: list[FoundCue], wording: Wording, index: int, following: int, kind: Joint) -> bool:
    """Whether a hedge, question, condition or denial before the cut reaches beyond it."""
    if wording.words[index] == ";":
        return False
    asks = left.has(_OPENS_QUESTION)
    if (asks or kind is Joint.PREDICATE) and _FINDING.match(wording.ahead(following + (kind is Joint.PREDICATE))):
        return not asks  # "We deleted X and found that Y fell" needs its first half; an answer needs no question.
    start, end = left.starts[0], wording.starts[index]
    hedged = doubt(cues, start, end) >= Strength.HEDGE
    framed = False
    if "that" in left.words:
        that = len(left.words) - 1 - left.words[::-1].index("that")
        framed = doubt(cues, start, left.starts[that]) > Strength.BOOSTER or not _DENIAL.isdisjoint(left.words[:that])
    if asks or framed:
        turns = not _CONTRASTS.isdisjoint(wording.words[index:following])
        return not (turns and wording.at(following) in ("we", "this", "further", "our", "it"))
    if kind is Joint.PREDICATE:
        return hedged and wording.at(grammar.skip_adverbs(wording, following + 1)) not in grammar.AUXILIARIES
    return hedged and kind is not Joint.MAIN
