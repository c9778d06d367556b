"""The words that signal doubt or confidence. They explain a category and guide clause splitting; they never set one."""

from enum import IntEnum
from typing import NamedTuple

from certnano.assertions.phrases import Phrase, Phrasebook
from certnano.assertions.wording import Wording


class Strength(IntEnum):
    """How far a cue weakens a statement."""

    BOOSTER = 0
    INFERENCE = 1
    HEDGE = 2
    SPECULATION = 3


class FoundCue(NamedTuple):
    start: int
    end: int
    strength: Strength


_THAT_OR_TO = r"(?=(?:\w+ly )?(?:that|to) )"
_NEGATED = r"(?:not|no|never|cannot) (?:\w+ly |been |be )?"
_ACHIEVED = "(?:detected|observed|seen|identified|found|measured|obtained|isolated|restored|rescued|reversed|blocked)"
_COUNTED = r"all|every|each|\d+|(?:set|number|range|space|list) of"
_BEHAVES = (
    "(?:be|play|act|have|function|contribute|mediate|regulate|explain|underlie|inhibit|promote|activate|induce|cause"
    "|bind|form|affect|repress|involve|occur|result|depend|interact|serve|drive|modulate|influence|recruit|stimulate"
    "|trigger|reflect|arise|participate|lead|require)"
)
_RULED_OUT = r"(?:\w+ly )?(?:be )?(?:\w+ly )?(?:exclude|excluded|rule out|ruled out) "

_SPECULATIONS = (
    Phrase("might perhaps maybe possibly conceivably hypothetically speculatively possibility possibilities"),
    Phrase("speculate speculates speculated speculating speculation speculations speculative"),
    Phrase("hypothesize hypothesise hypothesized hypothesised hypothesizes hypothesises hypothesizing"),
    Phrase("conjecture conjectured surmise surmised postulate postulates postulated posit posits posited"),
    Phrase("hypothesis hypotheses", not_after="null "),
    Phrase("hypothetical conceivable plausible plausibly tempting tentative tentatively"),
    Phrase("suspect suspected wonder wondered", "(?=(?:that|to|whether|if) )"),
    Phrase("possible", "(?!to |for )", not_after=rf"(?:as|best|mak\w+|made|it|not|only|if|whe[rn]\w*|{_COUNTED}) "),
    Phrase("unclear unknown uncertain unresolved undetermined unproven controversial elusive", not_after="(?:an|of) "),
    Phrase("remain remains", r"(?:\w+ )?to be \w+(?:ed|en|wn) |(?:an )?open question "),
    Phrase("yet", r"to be \w+(?:ed|en|wn) "),
    Phrase("not", r"(?:yet |well |been |\w+ly )*(?:known|clear|understood|certain) "),
    Phrase("poorly incompletely", "understood "),
    Phrase("cannot can't", _RULED_OUT),
    Phrase("can could do does", f"not {_RULED_OUT}"),
    Phrase("whether", not_after="(?:of|on) "),
)
_HEDGES = (
    Phrase("may", r"(?!\d)", not_after=r"(?:in|of|from|until|since) "),
    Phrase("could", rf"(?!not |no longer |only |see |be (?:\w+ly )?{_ACHIEVED} )"),
    Phrase("would", "(?!like )"),
    Phrase("should", "(?!note |be (?:noted|pointed|mentioned|emphasi))"),
    Phrase("suggest suggests suggesting suggestive suggestion suggestions"),
    Phrase("suggested", "(?!by )", not_after="(?:the|as) "),
    Phrase("probably probable presumably apparently seemingly arguably supposedly reportedly purportedly"),
    Phrase("potentially putative putatively presumed presumptive purported unlikely improbable"),
    Phrase("likely", "(?!to )"),
    Phrase("likely", not_after="(?:more|less|as|equally|least) "),
    Phrase("potential", r"(?=\w)(?!(?:of|for|in|and|is|was|energy) )", not_after=r"(?:membrane|action|\w+(?:ic|ive)) "),
    Phrase("seem seems seemed"),
    Phrase("appear appears appeared", "(?!(?:in|on|at|as|after|during|within|from|with|when|[.,;]) )"),
    Phrase("propose proposes proposed proposing", r"(?=(?:\S+ )?that |(?:a|the) (?:\S+ )?role |a model in which )"),
    Phrase("proposed", rf"(?=to (?:\w+ly )?{_BEHAVES} )"),
    Phrase("believes believed thought assume assumes assumed presume", _THAT_OR_TO),
    Phrase("believe think", not_after="to "),
    Phrase("argue argues argued arguing", "(?=that |for |against )"),
    Phrase("expect expected predict predicted anticipate anticipated", _THAT_OR_TO, not_after="(?:as|than) "),
    Phrase("considered", "(?=to be )"),
    Phrase("imply implies implied implying hint hints hinted hinting"),
    Phrase("tend tends tended", "to "),
    Phrase("point points pointing", "(?:to|toward|towards) (?=an? |the )", not_after=r"(?:the|a|time|\d+) "),
    Phrase("knowledge opinion view", after="(?:to|in|of) our "),
    Phrase("principle theory", after="in "),
    Phrase("preliminary", "(?:data|results|evidence|findings) "),
)
_INFERENCES = (
    Phrase("indicate indicates indicating indicative"),
    Phrase("indicated", "(?=that |a |an )", not_after="(?:the|as) "),
    Phrase("consistent compatible", "with "),
    Phrase(
        "support supports supported supporting", r"(?=(?:the|an?|this|our) (?:\S+ )?(?:idea|notion|view|model|role))"
    ),
    Phrase("implicate implicates implicated implicating"),
)
_BOOSTERS = (
    Phrase("demonstrate demonstrates demonstrated demonstrating prove proves proved proven", not_after=_NEGATED),
    Phrase("confirm confirms confirmed confirming reveal reveals revealed revealing", not_after=_NEGATED),
    Phrase("show shows showed showing find found establish conclude", r"(?=(?:\S+ ){0,3}that )", not_after=_NEGATED),
    Phrase("shown found known established concluded", _THAT_OR_TO, not_after=_NEGATED),
    Phrase("clearly certainly definitely definitively conclusively undoubtedly unequivocally", not_after=_NEGATED),
    Phrase("obviously unambiguously indeed evidently well-established well-known", not_after=_NEGATED),
    Phrase("well", "(?:established|known|documented) ", not_after=_NEGATED),
    Phrase("clear evident", "(?=that |evidence )", not_after=_NEGATED),
    Phrase("no", "doubt "),
)
_CUES = Phrasebook(
    {
        Strength.SPECULATION: _SPECULATIONS,
        Strength.HEDGE: _HEDGES,
        Strength.INFERENCE: _INFERENCES,
        Strength.BOOSTER: _BOOSTERS,
    }
)
# These cues end in their key word, and start this many words earlier.
_LEADS = {"knowledge": 2, "opinion": 2, "view": 2, "principle": 1, "theory": 1}


def find_cues(wording: Wording) -> list[FoundCue]:
    """The cues in reading order."""
    return [
        FoundCue(wording.starts[key - _LEADS.get(wording.words[key], 0)], wording.end(last), strength)
        for strength, key, last in _CUES.find(wording)
    ]


def doubt(cues: list[FoundCue], start: int, end: int) -> Strength:
    """The strongest doubt that is voiced between two offsets; ``BOOSTER`` where there is none."""
    return max((cue.strength for cue in cues if start <= cue.start < end), default=Strength.BOOSTER)
