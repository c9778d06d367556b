"""What a clause does: claim, report a procedure, state an aim, ask, or point the way.

Patterns settle the forms that leave no doubt, and a trained head weighs the rest.
"""

import re
from collections.abc import Mapping

from certnano.assertions import grammar
from certnano.assertions.cuts import PURPOSE
from certnano.assertions.wording import Wording, word_set
from certnano.model.assertion import Role
from certnano.model.paper import SectionKind

NEVER_CLAIMS = (SectionKind.TABLE, SectionKind.BACK)

# By how much the head's logit must favour a claim.
_MARGINS = {
    SectionKind.METHODS: 2.5,
    SectionKind.CAPTION: 2.0,
    SectionKind.INTRODUCTION: -0.5,
    SectionKind.DISCUSSION: -0.7,
    SectionKind.CONCLUSION: -0.5,
}
_ADVERBS = r"(?:(?:\w+ly|also|then|next|first|further|thus|therefore|now|here|have|had|has) )*"
_EXHIBIT = r"(?:(?:supplementary|supplemental|additional|extended data) )?(?:fig|figs|figures?|tables?|appendix|"
_EXHIBIT += r"sections?|sect?|§|chapter|algorithm|eq|equation|file|materials?|information|panels?|box|video|movie|\w+ \d+ table)"
_FINDING = re.compile(
    r"\b(?:(?:found|finds?|show(?:s|ed|n)?|demonstrate[sd]?|reveal(?:s|ed)?|observed?|conclude[sd]?|indicate[sd]?|"
    r"suggest(?:s|ed)?|confirm(?:s|ed)|discovered|report(?:s|ed)?|argue[sd]?|propose[sd]?|speculated?|noticed|"
    r"hypothesi[sz]ed?|believe|proved?|established|postulated?|suspect|conjecture) (?:\w+ly |here |, however , )?that|"
    r"(?:been|was|were|is|are) (?:\w+ly |also )?(?:shown|found|reported|known|thought|believed|suggested) to) "
)
_FINDING_WORDS = word_set("that shown found reported known thought believed suggested")
_AIM = re.compile(
    rf"\b(?:we {_ADVERBS}(?:aim|aimed|sought|seek|set out|wanted|want|wished|wish|intend|intended|plan|hope|decided|"
    r"attempted|attempt|tried|(?:were|are) interested|would like)|"
    r"(?:aims?|goals?|objectives?|purposes?) of (?:this|the present|the current|our|the) (?:\S+ ){1,2}(?:is|was|are|were)|"
    r"our (?:\S+ )?(?:aim|goal|objective|purpose)s?|the (?:\S+ )?(?:aim|goal|objective|purpose) (?:is|was) to|"
    r"(?:this|the present|the current|our) (?:\S+ )?(?:study|paper|work|review|article|research) "
    r"(?:aim(?:s|ed)|s(?:eeks|ought)|(?:was|is) (?:designed|undertaken|conducted) to)|"
    r"(?:test(?:ed|s)?|investigated?|examined?|determined?|assess(?:ed)?|evaluated?|explored?|check(?:ed)?|see|"
    r"stud(?:y|ied)|address(?:ed)?|analy[sz]ed?) (?:whether|if|the (?:hypothesis|possibility) that)) "
)
_AIM_WORDS = word_set(
    "aim aims aimed sought seek seeks out wanted want wished wish intend intended plan hope decided attempted attempt "
    "tried interested like goal goals objective objectives purpose purposes designed undertaken conducted whether if "
    "hypothesis possibility"
)
_QUESTION = re.compile(
    rf"\b(?:we {_ADVERBS}(?:ask|asked|wonder|wondered|questioned)|"
    r"questions? (?:\S+ ){0,3}(?:whether|how|why|what)|"
    r"(?:unclear|unknown|uncertain|known|clear|determined|seen|established|elucidated|tested|investigated|understood) "
    r"(?:, however , |yet |as to )?(?:whether|if|how|why|what|to what)|^(?:\w+ , )?(?:whether|how|why)(?! or not)) "
)
_QUESTION_WORDS = word_set("ask asked wonder wondered questioned whether if how why what")
_FUTURE_WORK = re.compile(
    r"\b(?:(?:further|future|additional|more) (?:\S+ ){0,2}(?:stud(?:y|ies)|work|research|investigations?|experiments|"
    r"analys[ie]s|trials) (?:\S+ ){0,8}?(?:needed|required|warranted|necessary|will|should)|(?:in|for|as) (?:the )?future "
    r"(?:work|, we|studies)|(?:will|would) be (?:\w+ )?(?:interesting|important|of interest) to) "
)
_FUTURE_WORDS = word_set("further future additional more interesting important interest")
_SIGNPOST = re.compile(
    rf"^(?:\w+ , )?(?:(?:please )?(?:see|refer to|cf) |for (?:\S+ ){{1,4}}(?:, )?(?:please )?(?:see|refer) |"
    rf"{_EXHIBIT} (?:\. )?(?:\S+ ){{0,3}}?{_ADVERBS}(?:shows?|presents?|lists?|summari[sz]es?|illustrates?|depicts?|"
    r"describes?|gives?|provides?|reports?|displays?|contains?|compares?|discusses|introduces|reviews|concludes|"
    r"outlines|details|plots|explains) |"
    r"(?:in )?(?:this|the (?:next|following|last|final)) (?:sub)?section |"
    rf"in {_EXHIBIT} (?:\. )?(?:\S+ ){{0,2}}we )"
    r"|\b(?:(?:is|are) (?:organi[sz]ed|structured) as follows |"
    r"(?:is|are|be|been) (?:\w+ly |also )?(?:shown|presented|listed|summari[sz]ed|given|provided|described|"
    r"illustrated|depicted|reported|discussed|found|detailed|displayed|plotted|included|reviewed|available|outlined) "
    rf"(?:in (?:more )?detail )?(?:(?:in|at|as|on|from) (?:the )?(?:{_EXHIBIT}|https?|www\S+|github\S*|methods|text)|"
    r"below|above|elsewhere|online|here \.) |"
    rf"we (?:will )?{_ADVERBS}(?:review|discuss|summari[sz]e|outline|refer (?:the )?readers?) |"
    r"this (?:\S+ )?(?:review|article|paper|chapter) (?:will )?(?:discuss|summari[sz]|review|focus|outlin)|"
    r"(?:is|are) (?:the following|as follows) [:.] $)"
)
_SIGNPOST_WORDS = word_set(
    "see refer cf fig figs figure figures table tables appendix section sections subsection sec sect § chapter "
    "algorithm eq equation file material materials information panel panels box video movie follows following below "
    "above elsewhere online available review discuss summarize summarise outline article paper methods text http https"
)
_BOILERPLATE = re.compile(
    r"\b(?:we (?:\S+ ){0,4}(?:thank|grateful|indebted)|(?:work|study|research|project) (?:was|is) (?:\S+ ){0,3}"
    r"(?:funded|supported (?:in part )?by (?:\S+ ){0,6}(?:grants?|foundation|institutes?|council))|"
    r"(?:competing|conflicts? of) (?:financial )?interests?|all rights reserved|creative commons|the funders had|"
    r"authors (?:declare|contributed|read and approved|thank)) |©"
)
_BOILERPLATE_WORDS = word_set(
    "thank grateful indebted funded supported interest interests reserved commons funders authors ©"
)
_LEGEND = re.compile(
    r"\b(?:(?:error|scale) bars?|(?:arrows?|arrowheads?|asterisks?|lines?|bars?|circles?|dots?|boxes|symbols?|colou?rs?) "
    r"(?:indicates?|represents?|denotes?|marks?|shows?)|(?:data|values|results) (?:are|represent) (?:\w+ as )?(?:the )?means?) "
)
_SHORTEST_SENTENCE = 7


def is_question(wording: Wording) -> bool:
    return "?" in wording.words[-2:]


def role(wording: Wording, scores: Mapping[str, float], kind: SectionKind, *, fragment: bool = False) -> Role:
    """The role of a clause given without its asides. A ``fragment`` leans on the clause before it for its verb."""
    if kind in NEVER_CLAIMS:
        return Role.OTHER
    if is_question(wording):
        return Role.QUESTION
    words, joined = set(wording.words), wording.joined()

    def says(pattern: re.Pattern[str], gate: frozenset[str]) -> re.Match[str] | None:
        return None if words.isdisjoint(gate) else pattern.search(joined)

    if says(_BOILERPLATE, _BOILERPLATE_WORDS) or not (fragment or _is_sentence(wording)):
        return Role.AIM if PURPOSE.match(joined) else Role.OTHER
    finding = says(_FINDING, _FINDING_WORDS)
    for pattern, gate, verdict in (
        (_QUESTION, _QUESTION_WORDS, Role.QUESTION),
        (_FUTURE_WORK, _FUTURE_WORDS, Role.AIM),
        (_AIM, _AIM_WORDS, Role.AIM),
    ):
        if (match := says(pattern, gate)) and not (finding and finding.start() < match.start()):
            return verdict
    if PURPOSE.match(joined):
        return Role.AIM
    if finding:
        return Role.CLAIM
    if says(_SIGNPOST, _SIGNPOST_WORDS) or (kind is SectionKind.CAPTION and _LEGEND.search(joined)):
        return Role.SIGNPOST
    if scores["role:claim"] > _MARGINS.get(kind, 0.0):
        return Role.CLAIM
    return Role.AIM if scores["role:aim"] > 0 and kind is not SectionKind.METHODS else Role.PROCEDURE


def _is_sentence(wording: Wording) -> bool:
    """Labels and bare phrases have no verb. A full stop after enough words excuses a verb that is not in the lexicon."""
    words = wording.words
    if len(words) >= _SHORTEST_SENTENCE and "." in words[-2:]:
        return True
    return len(words) > 1 and any(grammar.could_be_verb(word) or word.endswith(("ates", "izes")) for word in words[1:])
