"""ORCA's basis and source: what a statement rests on, and whom it is credited to."""

import re

from certnano.assertions.phrases import Phrase, Phrasebook
from certnano.assertions.wording import Wording, word_set
from certnano.model.assertion import Basis, Source
from certnano.model.paper import SectionKind

_AUTHORS = word_set("we our us my")
_NAMES = word_set("al colleagues co-workers coworkers")
_EARLIER = word_set("previously previous earlier recently recent prior")
_EXHIBITS = word_set("fig figs figure figures table tables supplementary")
_EVIDENCE = word_set(
    "data results result findings finding observations observation experiments experiment analysis analyses assay "
    "assays evidence measurements simulations evaluation evaluations ablation trial trials meta-analysis"
)
_OBSERVING = word_set(
    "found find observed observe detected detect measured showed shown show shows revealed reveal reveals demonstrated "
    "demonstrate demonstrates identified confirmed significantly outperforms outperformed achieves achieved"
)
_INFERRING = word_set(
    "suggest suggests suggested suggesting indicate indicates indicated indicating imply implies implying support "
    "supports provide provides"
)
_REASONING = word_set(
    "therefore thus hence consequently accordingly because reasoned argue argues argued speculate speculated "
    "speculation hypothesize hypothesise hypothesized hypothesised hypothesis postulate postulated conjecture infer "
    "inferred believe assume assumed presumably conceivable plausible tempting explanation theoretically suggesting "
    "implying propose"
)
_STATISTIC_MARKS = word_set("< = ≤ % ± ci")
_STATISTIC = re.compile(r"\b(?:[pP]|OR|HR|RR|r|n) ?[<=≤] ?0?\.?\d|\bCI\b|\d ?[%±]")
_OWN_SECTIONS = (SectionKind.RESULTS, SectionKind.CAPTION, SectionKind.METHODS, SectionKind.CONCLUSION)

_CREDITS = Phrasebook(
    {
        Source.NAMELESS_EXTERNAL: (
            Phrase(
                "study studies work works report reports research authors groups investigators researchers literature",
                after=r"(?:previous|prior|earlier|recent|other|several|many|some|numerous|past|existing) (?:\S+ )?",
            ),
            Phrase("studies others reports researchers", "(?:have|show|suggest|indicate) ", not_after="these "),
            Phrase(
                "reported proposed suggested thought believed known hypothesized hypothesised postulated argued "
                "accepted assumed implicated recognized recognised documented",
                after=r"(?:been|is|are|was|were) (?:\w+ly |well |long |also )?",
            ),
            Phrase("shown demonstrated found observed described established linked", after=r"been (?:\w+ly |also )?"),
            Phrase("growing accumulating emerging increasing mounting", "evidence "),
            Phrase("reportedly"),
        ),
        Source.AUTHOR_IMPLICITLY: (
            Phrase(
                "result results data finding findings observation observations experiment experiments analysis "
                "analyses study work paper article",
                after=r"(?:these|this|the present|the current|the above) (?:\S+ )?",
            ),
            Phrase("results", "(?!in )", after=r"(?:^|the )(?:\S+ )?"),
            Phrase("here herein"),
            Phrase("taken", "together "),
            Phrase("conclusion summary", after="^in "),
            Phrase("proposed", after="the "),
            Phrase("suggests indicates implies shows", after="this "),
            Phrase("shown", after="not "),
        ),
    }
)


def source(wording: Wording, *, cited: bool, kind: SectionKind) -> Source:
    """Whom the words credit. Authors who cite their own earlier paper credit a named source."""
    named = cited or wording.has(_NAMES)
    if wording.has(_AUTHORS) and _speaks(wording) and not (named and wording.has(_EARLIER)):
        return Source.AUTHOR_EXPLICITLY
    if named:
        return Source.NAMED_EXTERNAL
    if wording.has(_EXHIBITS):
        return Source.AUTHOR_IMPLICITLY
    for credited, _, _ in _CREDITS.find(wording):
        return credited
    return Source.AUTHOR_IMPLICITLY if kind in _OWN_SECTIONS else Source.NONE


def _speaks(wording: Wording) -> bool:
    return any(
        wording.as_written(index) != "US" and wording.at(index + 1) != "understanding"
        for index in wording.positions(_AUTHORS)
    )


def basis(wording: Wording, *, cited: bool, kind: SectionKind, hedged: bool) -> Basis:
    """What the words offer in support. A citation alone is a source, and no basis."""
    observed, inferred = wording.has(_OBSERVING), wording.has(_INFERRING)
    if (observed and not hedged) or wording.has(_EXHIBITS) or ((observed or inferred) and wording.has(_EVIDENCE)):
        return Basis.DATA
    if wording.has(_REASONING) or (inferred and hedged and wording.at(0) in ("this", "which")):
        return Basis.REASONING
    if wording.has(_STATISTIC_MARKS) and _STATISTIC.search(wording.text, wording.starts[0], wording.end(-1)):
        return Basis.DATA
    return Basis.DATA if kind is SectionKind.RESULTS and not cited and not hedged else Basis.UNIDENTIFIED
