"""Just enough English grammar to tell a clause from a phrase without a parser."""

from collections.abc import Iterable

from certnano.assertions.wording import Wording, word_set

MODALS = word_set("may might could would should must can cannot will shall can't couldn't won't wouldn't")
AUXILIARIES = MODALS | word_set(
    "is are was were has have had does do did isn't aren't wasn't weren't hasn't haven't doesn't don't didn't"
)
DETERMINERS = word_set("the a an its their our his her your each every any no another several many some both such")
PREPOSITIONS = word_set(
    "of in on at by for from with without to into onto through via as than between among during after before under "
    "over within across against upon about despite toward towards per like unlike using including versus"
)
PRONOUNS = word_set("we i they it this these those there he she one others")
RELATIVES = word_set("that which who whose whom where")
CONCESSIVES = word_set("although though while whilst whereas")
SUBORDINATORS = CONCESSIVES | word_set("because since if when whenever unless once until whether given provided")
COORDINATORS = word_set("and but or yet nor")
LINKING_WORDS = PREPOSITIONS | COORDINATORS | word_set(". , ; :")

# Verbs whose forms are seldom nouns.
_PLAIN_VERBS = word_set(
    """abolish abrogate accelerate accept accompany accumulate accomplish achieve acquire activate adapt add adhere
    adopt affect aggravate agree alleviate allow alter ameliorate amplify analyse analyze antagonise antagonize appear
    apply argue arise assemble assess assign assist associate assume attach attain attenuate attract augment avoid
    become begin behave believe belong bind bring broaden build calculate carry catalyse catalyze characterise
    characterize choose circulate classify cleave coincide colocalise colocalize combine come compare compensate compete
    complicate comprise compute conclude confer confirm connect consider consist constitute constrain consume contain
    continue contradict contribute converge convert convey cooperate correlate correspond corroborate counteract create
    decode define degrade deliver demonstrate denote depend dephosphorylate depict deplete derive describe deserve
    destabilise destabilize destroy detect determine develop die differ differentiate diminish disappear discover
    discuss disrupt dissociate distinguish diverge divide dominate down-regulate downregulate drive elevate elicit
    eliminate emerge emphasise emphasize employ enable encode encompass encourage engage enhance ensure entail enter
    establish evade evaluate evoke evolve exacerbate examine exceed exclude exert exhibit exist expand expect explain
    exploit explore expose express extend facilitate fail fall favor favour find follow generalise generalize generate
    get give go govern grow hamper happen harbor harbour hinder hold hypothesise hypothesize identify ignore illustrate
    impair impede implement implicate imply impose improve inactivate include incorporate incur indicate induce infect
    infer inform inhibit initiate integrate interact interfere introduce invade investigate involve keep know lead learn
    lie localise localize lose maintain make maximise maximize mediate migrate mimic minimise minimize mitigate modify
    modulate motivate necessitate neutralise neutralize observe obtain occupy occur offer operate optimise optimize
    orchestrate originate outperform overcome overexpress participate penetrate perform permit persist perturb
    phosphorylate pose possess postulate potentiate precede preclude predict predispose prefer preserve prevent proceed
    produce proliferate prolong promote propagate propose protect prove provide provoke raise reach react receive
    recapitulate recognise recognize recommend recover recruit reduce refer reflect regulate reinforce relate relieve
    rely remain remove render replace replicate represent repress reproduce require resemble reside resist resolve
    respond restore restrict retain retrieve reveal say secrete see seek seem send sensitise sensitize sequester serve
    show simplify solve specify speculate stabilise stabilize stimulate strengthen succeed suffer suffice suggest
    summarise summarize suppress surpass survive sustain synthesise synthesize take tend think tolerate transform
    translate translocate transmit treat ubiquitinate undergo underlie underline undermine underpin underscore
    understand up-regulate upregulate utilise utilize validate vary verify warrant weaken worsen"""
)
# Verbs whose present forms are as often nouns.
_NOUN_VERBS = word_set(
    """account act address aid aim arrest attempt benefit block boost call capture cause challenge change claim cluster
    compromise control cost count cover cross damage decline decrease delay demand direct display drop escape estimate
    experience face feature fit focus form function gain guarantee guide help highlight hint impact increase influence
    kill lack leverage limit link list look
    lower map mark match measure model move need note overlap peak place play point
    present process progress range release report rescue result return reverse rise run scale shape share shift signal
    silence slow span spread start state stem stop struggle study supply support switch target test train transfer
    transport trigger turn use work yield"""
)
_IRREGULAR_PAST = word_set(
    "arose became began bound brought built came chose drew drove fell found gave went got grew held kept knew lay led "
    "lost made met overcame ran rose said saw sought took thought underwent wrote"
)
# Before a preposition, other past forms are participles: "cells treated with X".
_INTRANSITIVE_PAST = word_set(
    "accounted accumulated acted agreed aimed appeared arose became began belonged came consisted continued "
    "contributed correlated corresponded declined decreased depended died differed disappeared dropped emerged existed "
    "failed fell focused grew improved increased interacted led occurred participated peaked persisted ranged relied "
    "remained responded resulted rose seemed served suffered survived tended varied went"
)
_ADVERBS = word_set(
    "also not often still then thus therefore further now never always even first again already thereby hence indeed "
    "however instead all only rather sometimes perhaps together either alone later next recently"
)
_NOT_ADVERBS = word_set("family assembly anomaly supply apply imply rely fly italy july poly subfamily superfamily")
_PLURALS = word_set("we i they you these those mice data people children women men bacteria others which that who al")
_NEVER_SUBJECTS = (
    DETERMINERS | PREPOSITIONS | AUXILIARIES | COORDINATORS | SUBORDINATORS | word_set("be been being having ; :")
) - {"both"}
_OBJECT_STARTS = DETERMINERS | word_set("that it them this these those to as")


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "x", "o")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb[-1] == "y" and verb[-2] not in "aeou" else f"{verb}s"


def _by_third_person(verbs: Iterable[str]) -> dict[str, str]:
    return {_third_person(verb): verb for verb in verbs}


_PLAIN_THIRD = _by_third_person(_PLAIN_VERBS)
_NOUN_THIRD = _by_third_person(_NOUN_VERBS)
BASE_VERBS = _PLAIN_VERBS | _NOUN_VERBS
_VERB_FORMS = BASE_VERBS | _PLAIN_THIRD.keys() | _NOUN_THIRD.keys() | _IRREGULAR_PAST | AUXILIARIES


def third_person(verb: str) -> str:
    """ "inhibits" for "inhibit"."""
    return {"be": "is", "have": "has"}.get(verb) or _third_person(verb)


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _NOT_ADVERBS)


def is_past(word: str) -> bool:
    return word in _IRREGULAR_PAST or (word.endswith("ed") and len(word) > 3 and word.isalpha() and word[-3] != "e")


def could_be_verb(word: str) -> bool:
    return word in _VERB_FORMS or is_past(word)


def is_plainly_finite(word: str) -> bool:
    return word in AUXILIARIES or word in _PLAIN_THIRD


def skip_adverbs(wording: Wording, index: int, step: int = 1) -> int:
    while is_adverb(wording.at(index)):
        index += step
    return index


def starts_predicate(wording: Wording, index: int) -> bool:
    """Whether a finite verb stands here although no subject does, as after the "and" of "binds X and inhibits Y"."""
    word, following = wording.at(index), wording.at(index + 1)
    if is_plainly_finite(word):
        return True
    if word in _NOUN_THIRD or is_past(word):
        return following in _OBJECT_STARTS - {"to", "as"} or (word in _INTRANSITIVE_PAST and following in ("to", "in"))
    return False


def is_finite(wording: Wording, index: int) -> bool:
    """Whether the word is a verb with tense, judged by its neighbours. Doubtful cases count as no."""
    word = wording.words[index]
    if word in AUXILIARIES:
        return wording.at(index - 1) not in PREPOSITIONS and wording.at(index - 1) not in MODALS
    if not could_be_verb(word):
        return False
    before, after = wording.at(skip_adverbs(wording, index - 1, -1)), wording.at(index + 1)
    if not before or before in _NEVER_SUBJECTS:
        return False
    if word in _PLAIN_THIRD or before in ("we", "i", "they", "it", "which", "who"):
        return True
    if after == "of" or after in AUXILIARIES:
        return False
    if is_past(word):
        if before == "," or before in ("these", "those") or before.endswith("ing") or is_past(before):
            return after == "that"
        return word in _INTRANSITIVE_PAST or wording.at(skip_adverbs(wording, index + 1)) not in PREPOSITIONS
    plural = before in _PLURALS or before.endswith("s")
    if word in _PLAIN_VERBS:
        return plural or after in _OBJECT_STARTS
    if word in _NOUN_THIRD:
        bare_object = after[:1].isalnum() and after not in LINKING_WORDS and not could_be_verb(after)
        return before != "these" and (after in _OBJECT_STARTS or bare_object or (word, after) == ("results", "in"))
    return plural and after in _OBJECT_STARTS


def first_finite(wording: Wording, first: int = 0, stop: int | None = None) -> int | None:
    stop = len(wording.words) if stop is None else min(stop, len(wording.words))
    return next((index for index in range(first, stop) if is_finite(wording, index)), None)


def main_verb(wording: Wording, first: int = 0, stop: int | None = None) -> int | None:
    """The first finite verb that belongs to no relative or subordinate clause."""
    stop = len(wording.words) if stop is None else min(stop, len(wording.words))
    pending = 0
    for index in range(first, stop):
        word = wording.words[index]
        if word in RELATIVES or word in SUBORDINATORS:
            pending += wording.at(index + 1) != "of" and not (word == "when" and is_past(wording.at(index + 1)))
        elif is_finite(wording, index):
            if not pending:
                return index
            pending -= 1
    return None
