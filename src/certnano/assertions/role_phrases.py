"""Wordings that settle a clause's role."""

from certnano.assertions.phrases import Phrase, Phrasebook
from certnano.model.assertion import Role

_ADVERBS = r"(?:(?:\w+ly|also|then|next|first|further|thus|therefore|now|here|again|have|had|has|will|instead) )*"
_WE = f"we {_ADVERBS}"
_OPENING = r"^(?:\w+ , |\W )?"
_PASSIVE = r"(?:is|are|be|been|was|were) (?:\w+ly |also )?"
_THIS_WORK = r"(?:this|the present|the current|our) (?:\S+ )?(?:study|paper|work|review|article|research|chapter) "
_EXHIBITS = (
    "fig figs figure figures table tables appendix section sections sec sect § chapter algorithm eq equation panel "
    "panels box video movie"
)
_EXHIBIT = rf"(?:the )?(?:supplement\w+ |additional |extended data |s\d+ |(?:{_EXHIBITS.replace(' ', '|')}) )"
_SHOWS = (
    "(?:show|present|list|summari[sz]e|illustrate|depict|describe|give|provide|report|display|contain|compare|"
    "discusse?|introduce|review|conclude|outline|detail|plot|explain)s? "
)

_FINDINGS = (
    Phrase(
        "found find finds show shows showed shown demonstrate demonstrates demonstrated reveal reveals revealed "
        "observe observed conclude concluded indicate indicates indicated suggest suggests suggested confirm confirms "
        "confirmed discovered report reports reported argue argued propose proposed speculate speculated noticed "
        "hypothesize hypothesise hypothesized hypothesised believe prove proved established postulate postulated "
        "suspect conjecture reasoned",
        r"(?:\w+ly |here |, however , )?that ",
        not_after="to |(?:is|are) ",
    ),
    Phrase("shown found reported known thought believed suggested", "to (?!the )", after=_PASSIVE),
    Phrase("found find observed observe detected discovered saw noticed", after=f"(?:we|and|but) {_ADVERBS}"),
    Phrase("detect find observe see identify replicate", after=r"we (?:\w+ ){1,2}(?:not|unable to) |we failed to "),
    Phrase("revealed showed", "(?!in )", not_after=_PASSIVE + "|which |that "),
    Phrase("evidence", "(?:that|for|of) ", after=rf"{_WE}(?:present|provide) (?:\S+ ){{0,2}}"),
    Phrase("outperforms outperform outperformed surpasses"),
)
_PROCEDURES = (
    Phrase(
        "used use performed perform conducted carried generated constructed created cloned designed built applied "
        "apply employed employ utilized utilised compared examined analyzed analysed tested measured assessed "
        "evaluated evaluate quantified calculated computed compute collected incubated treated transfected infected "
        "injected screened sequenced purified introduced repeated ran trained train focused chose selected took "
        "turned investigated studied explored monitored searched exploited adopted adopt follow followed define denote "
        "sampled simulated fitted initialize set",
        "(?!out |whether |if |the (?:hypothesis|possibility) )",
        after=rf"^(?:(?:\S+ ){{1,8}}, |\w+ly |here |next |then |first )?{_WE}",
    ),
    Phrase(
        "propose present introduce describe develop developed",
        r"(?!(?:\S+ ){0,2}(?:that|evidence|role|mechanism) |a model (?:in which|where))",
        after=_WE,
    ),
)
_AIMS = (
    Phrase(
        "aim aimed sought seek wanted want wished wish intend intended plan hope decided attempted tried",
        after=f"(?<!if ){_WE}",
    ),
    Phrase("set", "out ", after=_WE),
    Phrase("interested", after=r"we (?:were|are) (?:\w+ )?"),
    Phrase("aim aims goal goals objective objectives purpose", rf"of {_THIS_WORK}(?:is|was|are|were) "),
    Phrase(
        "aim aims goal goals objective purpose", r"(?:here )?(?:is|was|are|were) to ", after=r"(?:our|^the) (?:\S+ )?"
    ),
    Phrase("aims aimed seeks sought attempts", after=_THIS_WORK + _ADVERBS),
    Phrase("designed undertaken conducted", "to ", after=_THIS_WORK + _PASSIVE),
    Phrase(
        "test tested tests investigate investigated investigates examine examined examines determine determined assess "
        "assessed evaluate evaluated explore explored check checked see study studied address addressed analyzed",
        "(?:whether|if|the (?:hypothesis|possibility|idea) that) ",
        not_after="(?:to be|been) ",
    ),
    Phrase("needed required warranted necessary", after=r"(?:further|future|more) (?:\S+ ){1,5}(?:is|are|will be) "),
    Phrase("future", r"(?:work|studies|research|experiments) (?:will|should|could|may) |(?:work |studies )?, we "),
    Phrase("future", "(?:work|research) ", after="(?:for|to|as) "),
    Phrase("interesting important", "to ", after=r"it (?:will|would) (?:\w+ )?be (?:\w+ )?"),
)
_QUESTIONS = (
    Phrase("ask asked wonder wondered questioned", after=_WE),
    Phrase("question questions", r"(?:\S+ ){0,3}(?:whether|how|why|what) "),
    Phrase(
        "unclear unknown uncertain clear known determined seen established elucidated tested investigated",
        "(?:, however , |yet |as to )?(?:whether|if|how|why|what|to what) ",
    ),
    Phrase("whether how why", "(?!or not )", after=_OPENING),
)
_SIGNPOSTS = (
    Phrase("see refer cf", after=rf"{_OPENING}(?:please )?|^for (?:\S+ ){{1,8}}(?:please )?|readers? (?:can |may )?"),
    Phrase(_EXHIBITS, rf"(?:\. )?(?:\S*\d\S* |\w |and |— ){{1,4}}{_ADVERBS}{_SHOWS}", after=rf"{_OPENING}(?:\w+ )?"),
    Phrase(_EXHIBITS, rf"(?:\. )?\S+ (?:, )?{_WE}{_SHOWS}", after=f"{_OPENING}in "),
    Phrase("section subsection sections", after=f"{_OPENING}(?:in )?(?:this|the (?:next|following|last|final)) "),
    Phrase("organized organised structured", "as follows "),
    Phrase(
        "shown presented listed summarized summarised given provided described illustrated depicted reported discussed "
        "found detailed displayed plotted included reviewed available outlined deposited",
        rf"(?:in (?:more )?detail )?(?:(?:in|at|as|on|from) "
        rf"(?:{_EXHIBIT}|https? |www|github|(?:the )?(?:methods|text) )"
        r"|(?:below|above|elsewhere|online) [.,]|upon request )",
        after=_PASSIVE,
    ),
    Phrase("review discuss summarize summarise outline refer", after=_WE),
    Phrase("reviews discusses summarizes summarises outlines focuses", after=_THIS_WORK + _ADVERBS),
    Phrase("follows following", "[:.] $", after="(?:is|are) (?:the|as) "),
)
_BOILERPLATE = (
    Phrase("thank grateful indebted", after=r"(?:we|authors) (?:\S+ ){0,3}"),
    Phrase("funded", after=r"(?:work|study|research|project) (?:was|is) (?:\S+ ){0,3}"),
    Phrase("supported", r"(?:in part )?by ", after=r"this (?:work|research|project|study) (?:was|is) (?:\w+ly )?"),
    Phrase("competing conflict conflicts", "(?:of )?(?:financial )?interests? ", after=r"no (?:\w+ )?"),
    Phrase("rights", "reserved "),
    Phrase("creative", "commons "),
    Phrase("funders", "had no role "),
    Phrase("authors", "(?:declare|contributed equally|read and approved) "),
    Phrase("©"),
)

ROLE_PHRASES = Phrasebook(
    {
        Role.OTHER: _BOILERPLATE,
        Role.QUESTION: _QUESTIONS,
        Role.AIM: _AIMS,
        Role.SIGNPOST: _SIGNPOSTS,
        Role.CLAIM: _FINDINGS,
        Role.PROCEDURE: _PROCEDURES,
    }
)
# These speak for a claim without settling it: "the temperature was increased" is a procedure.
OUTCOMES = Phrasebook(
    {
        Role.CLAIM: (
            Phrase(
                "upregulated downregulated up-regulated down-regulated increased decreased reduced elevated enhanced "
                "impaired associated correlated linked implicated enriched depleted inhibited suppressed abolished "
                "attenuated observed seen mutated lost conserved required involved regulated mediated caused",
                "(?!to [0-9]|using )",
                after=_PASSIVE,
            ),
            Phrase("achieves achieved improves obtains yields reaches", not_after=f"{_PASSIVE}|which |that "),
            Phrase("need needs require requires undergo undergoes", not_after=f"{_WE}|which |that |to |the "),
            Phrase("significant", after=r"(?:is|are|was|were) (?:not )?(?:\w+ly )?"),
            Phrase("performs perform performed works", r"(?:\w+ly )?(?:well|better|best|worse|poorly) "),
        )
    }
)
LEGENDS = Phrasebook(
    {
        Role.SIGNPOST: (
            Phrase("bar bars", after="(?:error|scale) "),
            Phrase("indicate indicates represent represents denote denotes mark marks depict depicts", "(?!that )"),
            Phrase("shown indicated colored coloured highlighted marked plotted labeled labelled", after=_PASSIVE),
            Phrase("=", "[a-z]"),
        )
    }
)
