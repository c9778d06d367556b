"""The words that signal doubt or confidence. They explain a category and guide clause splitting; they never set one."""

import re
from dataclasses import dataclass
from enum import IntEnum

from certnano.assertions.wording import Wording


class Strength(IntEnum):
    """How far a cue weakens a statement."""

    BOOSTER = 0
    INFERENCE = 1
    HEDGE = 2
    SPECULATION = 3


@dataclass(frozen=True, slots=True)
class FoundCue:
    start: int
    end: int
    strength: Strength


@dataclass(frozen=True, slots=True)
class _Rule:
    strength: Strength
    rest: re.Pattern[str]
    """Must match the words that follow. What it consumes is part of the cue."""
    veto: re.Pattern[str] | None
    """Must not match the end of the words that precede."""


_THAT_OR_TO = r"(?=(?:\w+ly )?(?:that|to) )"
_SOON_THAT = r"(?=(?:\S+ ){0,3}that )"
_NEGATED = r"not|no|never|cannot|n't"

# Each row: the first words, what must follow, what must not precede. The first row that fits a word wins.
_TABLE: dict[Strength, list[tuple[str, str, str]]] = {
    Strength.SPECULATION: [
        ("might perhaps maybe possibly conceivably hypothetically speculatively", "", ""),
        ("speculate speculates speculated speculating speculation speculations speculative", "", ""),
        ("hypothesize hypothesise hypothesized hypothesised hypothesizes hypothesises hypothesizing", "", ""),
        ("conjecture conjectured surmise surmised postulate postulates postulated posit posits posited", "", ""),
        ("hypothesis hypotheses", "", "null"),
        ("hypothetical conceivable plausible plausibly tempting tentative tentatively", "", ""),
        ("suspect suspected wonder wondered", r"(?=(?:that|to|whether|if) )", ""),
        ("possibility possibilities", "", ""),
        (
            "possible",
            "(?!to |for )",
            r"as|all|every|best|(?:make|makes|made|making)(?: it)?|not|only|(?:where|when)\w*",
        ),
        ("unclear unknown uncertain unresolved undetermined unproven controversial debated elusive", "", "an|of|with"),
        ("remain remains", r"(?:\w+ )?to be \w+(?:ed|en|wn) |(?:an )?open (?:question )?", ""),
        ("yet", r"to be \w+(?:ed|en|wn) ", ""),
        ("not", r"(?:yet |well |fully |entirely |completely |currently )*(?:known|clear|understood|certain) ", ""),
        ("poorly incompletely", "understood ", ""),
        ("cannot can't", r"(?:\w+ly )?(?:be )?(?:\w+ly )?(?:exclude|excluded|rule out|ruled out) ", ""),
        ("can could do does", r"not (?:\w+ly )?(?:be )?(?:exclude|excluded|rule out|ruled out) ", ""),
        ("whether", "", "of|on"),
    ],
    Strength.HEDGE: [
        ("may", r"(?!\d)", r"in|of|from|until|since|\d+"),
        ("could", r"(?!not |no longer |only |be (?:\w+ly )?(?:detected|observed|seen|identified|found|measured) )", ""),
        ("would", "(?!like )", ""),
        ("should", "(?!be noted |note |be (?:pointed|mentioned|emphasi))", ""),
        ("suggest suggests suggesting suggestive suggestion suggestions", "", ""),
        ("suggested", "(?!by )", "the|as"),
        ("probably probable presumably apparently seemingly arguably supposedly reportedly purportedly", "", ""),
        ("potentially putative putatively presumed presumptive purported unlikely improbable", "", ""),
        ("likely", "(?!to )", ""),
        ("likely", "", "more|less|as|equally|most|least"),
        (
            "potential",
            r"(?=to |\w)(?!of |for |in |and |is |was |energy |difference )",
            r"membrane|action|\w+(?:ic|al|ive)",
        ),
        ("seem seems seemed", "", ""),
        ("appear appears appeared", r"(?!(?:in|on|at|as|after|during|within|from|with|when|[.,;]) )", ""),
        ("propose proposes proposed proposing", r"(?=(?:\S+ ){0,1}that |(?:a|the) (?:\S+ )?(?:role|mechanism) )", ""),
        ("proposed", r"(?=to (?:be|play|act|have|function|contribute|mediate|regulate|explain|underlie) )", ""),
        ("believe believes believed think thought assume assumes assumed presume", _THAT_OR_TO, ""),
        ("believe think", "", "to"),
        ("argue argues argued arguing", "(?=that |for |against )", ""),
        ("expect expected predict predicted anticipate anticipated", _THAT_OR_TO, "as|than"),
        ("considered", "(?=to be )", ""),
        ("imply implies implied implying hint hints hinted hinting", "", ""),
        ("tend tends tended", "to ", ""),
        ("point points pointing", "(?:to|toward|towards) ", r"the|a|time|data|\d+"),
        ("to", "(?:the best of )?our knowledge ", ""),
        ("in", "(?:principle|theory|our (?:opinion|view)) ", ""),
        ("preliminary", "(?:data|results|evidence|findings) ", ""),
    ],
    Strength.INFERENCE: [
        ("indicate indicates indicating indicative", "", ""),
        ("indicated", "(?=that |a |an )", "the|as"),
        ("consistent compatible", "with ", ""),
        (
            "support supports supported supporting",
            r"(?=(?:the|a|an|this|our) (?:\S+ )?(?:idea|notion|view|model|role))",
            "",
        ),
        ("implicate implicates implicated implicating", "", ""),
    ],
    Strength.BOOSTER: [
        ("demonstrate demonstrates demonstrated demonstrating prove proves proved proven", "", _NEGATED),
        ("confirm confirms confirmed confirming reveal reveals revealed revealing", "", _NEGATED),
        ("show shows showed showing find found establish establishes conclude concluded", _SOON_THAT, _NEGATED),
        ("shown found known established", _THAT_OR_TO, _NEGATED),
        ("clearly certainly definitely definitively conclusively undoubtedly unequivocally obviously", "", _NEGATED),
        ("unambiguously indeed evidently well-established well-known", "", _NEGATED),
        ("well", "(?:established|known|documented) ", _NEGATED),
        ("clear evident", "(?=that |evidence )", _NEGATED),
        ("no", "doubt ", ""),
    ],
}


def _index_rules() -> dict[str, list[_Rule]]:
    rules: dict[str, list[_Rule]] = {}
    for strength, rows in _TABLE.items():
        for words, rest, veto in rows:
            rule = _Rule(strength, re.compile(rest), re.compile(rf"(?:^| )(?:{veto}) $") if veto else None)
            for word in words.split():
                rules.setdefault(word, []).append(rule)
    return rules


_RULES = _index_rules()


def find_cues(wording: Wording) -> list[FoundCue]:
    """The cues in reading order. They never overlap."""
    cues = []
    free = 0
    for index in [index for index, word in enumerate(wording.words) if word in _RULES]:
        if index < free:
            continue
        following = wording.ahead(index + 1, 6)
        for rule in _RULES[wording.words[index]]:
            match = rule.rest.match(following)
            if match and not (rule.veto and rule.veto.search(wording.ahead(max(index - 2, 0), min(index, 2)))):
                free = index + 1 + match.group().count(" ")
                cues.append(FoundCue(wording.starts[index], wording.end(free - 1), rule.strength))
                break
    return cues


def doubt(cues: list[FoundCue], start: int, end: int) -> Strength:
    """The strongest doubt that is voiced between two offsets; ``BOOSTER`` where there is none."""
    return max((cue.strength for cue in cues if start <= cue.start < end), default=Strength.BOOSTER)
