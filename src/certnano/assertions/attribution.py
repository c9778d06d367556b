"""ORCA's basis and source: what a statement rests on, and whom it is credited to."""

import re

from certnano.assertions.wording import Wording, word_set
from certnano.model.assertion import Basis, Source
from certnano.model.paper import SectionKind

_AUTHORS = word_set("we our us my")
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
    "inferred believe assume assumed presumably conceivable plausible tempting explanation theoretically"
)
_STATISTIC = re.compile(r"\b(?:[pP]|OR|HR|RR|r|n) ?[<=>≤] ?0?\.?\d|\bCI\b|\d ?(?:%|±|-fold)")
_OWN_WORK = re.compile(
    r"\b(?:(?:these|this|the present|the current|the above) (?:\S+ )?(?:results?|data|findings?|observations?|"
    r"experiments?|analys[ie]s|study|work|paper|article)|(?:^|the )(?:\S+ )?results|taken together|here|herein|"
    r"in (?:conclusion|summary)|the proposed|this (?:suggests|indicates|implies|shows)|not shown) "
)
_OTHERS = re.compile(
    r"\b(?:(?:previous|prior|earlier|recent|other|several|many|some|numerous|past|existing|published|multiple) "
    r"(?:\S+ )?(?:stud(?:y|ies)|works?|reports?|research|authors|groups|investigators|researchers|literature)|"
    r"(?:been|is|are|was|were) (?:\w+ly |well |long |also )?(?:reported|proposed|suggested|thought|believed|known|"
    r"hypothesi[sz]ed|postulated|argued|accepted|assumed|implicated|recogni[sz]ed|documented)|"
    r"been (?:\w+ly |also )?(?:shown|demonstrated|found|observed|described|established|linked|associated)|"
    r"(?:studies|others|reports|researchers) (?:have|show|suggest|indicate)|reportedly|"
    r"(?:growing|accumulating|emerging|increasing|mounting) evidence) "
)
_OWN_WORK_WORDS = word_set(
    "these this present current above results together here herein conclusion summary proposed shown"
)
_OTHERS_WORDS = word_set(
    "study studies work works report reports research authors groups investigators researchers literature reported "
    "proposed suggested thought believed known hypothesized hypothesised postulated argued accepted assumed implicated "
    "recognized recognised documented been others reportedly evidence"
)
_OWN_SECTIONS = (SectionKind.RESULTS, SectionKind.CAPTION, SectionKind.METHODS, SectionKind.CONCLUSION)


def source(wording: Wording, *, cited: bool, kind: SectionKind) -> Source:
    """Whom the words credit. Authors who cite their own earlier paper credit a named source."""
    words = set(wording.words)
    named = cited or "al" in words or "colleagues" in words
    if _speaks(wording, words) and not (named and not words.isdisjoint(_EARLIER)):
        return Source.AUTHOR_EXPLICITLY
    if named:
        return Source.NAMED_EXTERNAL
    if not words.isdisjoint(_OTHERS_WORDS) and _OTHERS.search(wording.joined()):
        return Source.NAMELESS_EXTERNAL
    if kind in _OWN_SECTIONS or not words.isdisjoint(_EXHIBITS):
        return Source.AUTHOR_IMPLICITLY
    if not words.isdisjoint(_OWN_WORK_WORDS) and _OWN_WORK.search(wording.joined()):
        return Source.AUTHOR_IMPLICITLY
    return Source.NONE


def _speaks(wording: Wording, words: set[str]) -> bool:
    if words.isdisjoint(_AUTHORS):
        return False
    return any(
        word in _AUTHORS and wording.as_written(index) != "US" and wording.at(index + 1) != "understanding"
        for index, word in enumerate(wording.words)
    )


def basis(wording: Wording, *, cited: bool, kind: SectionKind, hedged: bool) -> Basis:
    """What the words offer in support. A citation alone is a source, and no basis."""
    words = set(wording.words)
    observed = not words.isdisjoint(_OBSERVING)
    inferred = not words.isdisjoint(_INFERRING)
    if not words.isdisjoint(_EXHIBITS) or (not words.isdisjoint(_EVIDENCE) and (observed or inferred)):
        return Basis.DATA
    if observed and not hedged:
        return Basis.DATA
    if not words.isdisjoint(_REASONING) or "suggesting" in words or "implying" in words:
        return Basis.REASONING
    if words and _STATISTIC.search(wording.text, wording.starts[0], wording.end(-1)):
        return Basis.DATA
    if inferred and hedged and wording.at(0) == "this":
        return Basis.REASONING
    return Basis.DATA if kind is SectionKind.RESULTS and not cited and not hedged else Basis.UNIDENTIFIED
