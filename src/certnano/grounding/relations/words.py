"""The words that the grammar knows, in lower case, American spelling and without hyphens."""

from dataclasses import dataclass
from enum import Enum, auto

from certnano.grounding import predicates as p
from certnano.grounding.spelling import word_set


class Form(Enum):
    BASE = auto()
    PRESENT = auto()
    PAST = auto()
    GERUND = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    lemma: str
    form: Form
    predicate: str | None
    """``None`` for a verb that states no relation by itself, but can share its subject with one that does."""


_VERBS = {
    p.ACTIVATES: "activate transactivate stimulate induce upregulate promote enhance increase elevate potentiate "
    "augment trigger raise boost initiate evoke accelerate drive elicit",
    p.INHIBITS: "inhibit suppress repress block downregulate inactivate deactivate reduce decrease attenuate "
    "antagonize antagonise abolish abrogate diminish lower prevent silence impair dampen impede counteract",
    p.REGULATES: "regulate modulate control target govern",
    p.BINDS: "bind interact associate dimerize heterodimerize form coimmunoprecipitate",
    p.PHOSPHORYLATES: "phosphorylate",
    p.CAUSES: "cause lead result produce",
    p.ASSOCIATED_WITH: "correlate link",
    p.LOCATED_IN: "localize localise locate reside",
    p.EXPRESSED_IN: "express",
    p.INVOLVED_IN: "involve participate implicate require contribute",
    p.HAS_FUNCTION: "possess exhibit display",
    p.OUTPERFORMS: "outperform surpass beat outscore perform",
    p.IMPROVES: "improve",
    p.EVALUATED_ON: "evaluate benchmark achieve reach obtain attain",
    None: "act function serve play encode contain recruit cleave catalyze catalyse mediate stabilize degrade "
    "identify recognize translocate accumulate remain become undergo affect alter restore rescue protect "
    "maintain sense include use deplete show slow occur depend appear seem suggest indicate allow enable provide "
    "reveal explain underlie ensure determine reflect confer permit disrupt sensitize remove convert "
    "represent persist favor facilitate exert",
}
_IRREGULAR_PAST = {
    "bind": ("bound",),
    "lead": ("led",),
    "drive": ("drove", "driven"),
    "beat": ("beaten",),
    "identify": ("identified",),
}


def _inflections(lemma: str) -> dict[str, Form]:
    stem = lemma + "l" if lemma == "control" else lemma.removesuffix("e")
    return {
        lemma: Form.BASE,
        lemma + ("es" if lemma.endswith(("s", "sh", "ch", "o")) else "s"): Form.PRESENT,
        stem + "ing": Form.GERUND,
        **dict.fromkeys(_IRREGULAR_PAST.get(lemma, (stem + "ed",)), Form.PAST),
    }


VERBS = {
    word: Verb(lemma, form, predicate)
    for predicate, lemmas in _VERBS.items()
    for lemma in lemmas.split()
    for word, form in _inflections(lemma).items()
}
EVENT_NOUNS = {
    **dict.fromkeys(
        word_set(
            "activation transactivation stimulation induction upregulation enhancement potentiation increase elevation"
        ),
        p.ACTIVATES,
    ),
    **dict.fromkeys(
        word_set(
            "inhibition suppression repression downregulation inactivation blockade antagonism decrease reduction"
        ),
        p.INHIBITS,
    ),
    **dict.fromkeys(word_set("regulation modulation"), p.REGULATES),
    "phosphorylation": p.PHOSPHORYLATES,
}
AGENT_NOUNS = {
    noun + ending: predicate
    for predicate, nouns in {
        p.ACTIVATES: "activator agonist inducer stimulator",
        p.INHIBITS: "inhibitor antagonist repressor blocker inactivator",
        p.REGULATES: "regulator modulator",
        p.BINDS: "ligand",
    }.items()
    for noun in nouns.split()
    for ending in ("", "s")
}
SIGNS = {"positive": p.ACTIVATES, "positively": p.ACTIVATES, "negative": p.INHIBITS, "negatively": p.INHIBITS}

BE = word_set("is are was were be been being")
AUXILIARIES = BE | word_set("has have had do does did can cannot could may might must will would should")
REPORTED = word_set(
    """shown found known reported thought believed proposed suggested demonstrated observed predicted hypothesized
    postulated presumed considered likely"""
)
"""Words that pass their subject on through "to": "X was shown to inhibit Y"."""
ABLE = word_set("able sufficient appear appears appeared seem seems seemed")
UNABLE = word_set("fail fails failed unable insufficient")
NOT = word_set("not never cannot neither")
ADVERBS = word_set(
    """also thus then further still often therefore thereby hence indeed itself alone both either well now"""
)
DETERMINERS = word_set("the a an both its their either our")
PREPOSITIONS = word_set(
    """in on at by with via through during after before under within without upon as into against across among
    throughout following despite than using over when while whereas because since although though but so thereby
    which that where compared relative independent leading resulting suggesting indicating"""
)
"""With conjunctions and the like: the words before which a noun phrase is complete."""
CLAUSE_OPENERS = word_set("that while whereas because since although though when where once but so ; : how")
INTRODUCERS = (
    (PREPOSITIONS - {"that", "which"})
    | ADVERBS
    | word_set(
        "however moreover furthermore here together taken like unlike for consistent first second next overall once"
    )
)
PRONOUNS = word_set("we it this these they there")

MODIFIERS = word_set(
    """wt enforced forced human mouse murine rat mammalian endogenous exogenous recombinant purified wildtype native
    active activated fulllength basal constitutive cellular intracellular total ectopic sustained prolonged
    transient acute chronic direct subsequent downstream upstream selective specific potent novel new known
    classical competitive noncompetitive irreversible reversible partial strong significant marked rapid robust
    dosedependent high cytosolic nuclear concentrationdependent timedependent proposed original standard vanilla
    transcriptional catalytic enzymatic"""
)
"""They leave what a name means unchanged, unlike "mutant" or "inactive"."""
CLASS_NOUNS = word_set(
    """protein proteins gene genes kinase kinases phosphatase enzyme enzymes factor factors receptor ligase protease
    cytokine cytokines chaperone chaperones oncogene oncogenes suppressor suppressors microrna micrornas mirna
    mirnas sensor sensors drug drugs compound compounds molecule agent hormone transporter gtpase model system
    method baseline baselines"""
) | frozenset(AGENT_NOUNS)
"""They can introduce a name: "the transcription factor ATF4"."""
SAME_THING = word_set(
    """protein proteins gene genes kinase kinases enzyme enzymes model models system baseline baselines algorithm
    method dataset datasets benchmark benchmarks corpus task"""
)
"""They can follow a name without making it another thing."""
_AMOUNTS = word_set(
    """expression expressions geneexpression activity activities activation level levels signaling pathway pathways
    production function induction upregulation"""
)
MEASURES = _AMOUNTS | word_set(
    """transcription translation mrna mrnas synthesis biosynthesis secretion release accumulation abundance
    concentration concentrations content amount amounts promoter current currents"""
)
"""What goes up or down with the thing itself, so that "inhibits Y expression" is "inhibits Y"."""
GAINS = _AMOUNTS | word_set(
    """supplementation treatments overexpression treatment pretreatment administration addition application exposure
    stimulation incubation infusion"""
)
"""More of a thing, so that "overexpression of X inhibits" is "X inhibits"."""
SCORES = word_set("performance accuracy quality results scores")
VARIANTS = word_set("mutation mutations variant variants polymorphism polymorphisms")
UNITS = word_set("mm mum nm pm m mg mug ng ml kg")
CHANGES = word_set(
    """phosphorylation dephosphorylation ubiquitination degradation cleavage stability dimerization oligomerization
    splicing"""
)
"""More of these may mean more or less of the thing itself, so an effect on them has no sign."""
ASPECTS = MEASURES | CHANGES | GAINS | SCORES | VARIANTS

TOO_GENERAL = word_set(
    """protease phosphatase gtpase growthfactor cytokine chemokine cell protein gene molecule polypeptide peptide
    enzyme ligand receptor drug inhibitor agonist antagonist acid ion compound disease syndrome binding signaling
    tissue organ organism proteincomplex kinase kinaseactivity catalyticactivity geneexpression transcription
    secretion behavior biologicalprocess membrane"""
)
"""As arguments they stand for something named elsewhere: "the protein binds Y"."""
