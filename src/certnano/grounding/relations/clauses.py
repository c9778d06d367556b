"""The auxiliaries of a verb, and its subject."""

from dataclasses import dataclass, replace

from certnano.grounding.relations import words as w
from certnano.grounding.relations.mood import is_put_forward
from certnano.grounding.relations.phrases import (
    Phrase,
    is_adverb,
    is_content,
    is_finite,
    opens_clause,
    phrases_to,
    stands_free,
)
from certnano.grounding.relations.tokens import Tokens

_UNREAL = frozenset(("would", "should", "hardly", "barely", "scarcely", "rarely", "minimally", "poorly", "negligibly"))
_BARRIERS = w.CLAUSE_OPENERS - {"but"} | {"which", "who", "whose", "whether", "if"} | w.PRONOUNS
_ASIDE_OPENERS = frozenset(("a", "an", "the", "which", "one", "also", "but", "however", "unlike", "like", "in"))


@dataclass(frozen=True, slots=True)
class Clause:
    subject: Phrase
    passive: bool
    denied: bool


@dataclass(frozen=True, slots=True)
class _VerbGroup:
    start: int
    passive: bool
    denied: bool
    has_auxiliary: bool


def clause_of(tokens: Tokens, verb: int) -> Clause | None:
    """The clause of the verb at this index, if it has names for a subject and is put forward."""
    group = _verb_group(tokens, verb)
    if not group:
        return None
    before = group.start - 1
    form = w.VERBS[tokens.word(verb)].form if tokens.word(verb) in w.VERBS else w.Form.PRESENT
    if form is w.Form.GERUND and not group.has_auxiliary:
        means = tokens.word(before) == "by" or "thereby" in tokens.words[group.start : verb]
        main = _earlier_clause(tokens, before, None) if means else None
        return replace(main, denied=group.denied) if main and not main.passive and not main.denied else None
    if tokens.word(before) in ("and", "but") or (tokens.word(before) == "," and form is w.Form.PRESENT):
        shared = _earlier_clause(tokens, before, None if group.has_auxiliary else form)
        if shared and (group.has_auxiliary or tokens.word(before) == "but" or form is not w.Form.BASE):
            passive = group.passive or (shared.passive and form is w.Form.PAST and tokens.word(verb + 1) == "by")
            return (
                None
                if shared.denied and passive and not group.passive
                else Clause(shared.subject, passive, group.denied)
            )
        if shared:
            return None if shared.denied else shared
    subject = _antecedent(tokens, before) if tokens.word(before) in ("which", "that") else _subject(tokens, group.start)
    if not subject or not is_put_forward(tokens, subject.start, verb):
        return None
    plural = len(subject.names) > 1 or tokens.word(subject.end - 1).endswith(("s", "a"))
    if form is w.Form.BASE and not group.has_auxiliary and not plural:
        return None  # A noun, as in "the ATF4 target CHOP".
    return Clause(subject, group.passive, group.denied)


def free_phrase_to(tokens: Tokens, end: int) -> Phrase | None:
    """The phrase that ends here, unless it is the tail of a larger one."""
    return next((phrase for phrase in phrases_to(tokens, end) if stands_free(tokens, phrase.start)), None)


def _verb_group(tokens: Tokens, verb: int) -> _VerbGroup | None:
    start, negations, raised = verb, 0, False
    auxiliaries = [tokens.word(verb)] if tokens.word(verb) in w.AUXILIARIES else []
    while True:
        word = tokens.word(start - 1)
        if word in _UNREAL:
            return None
        if tokens.reads(start - 2, "not", "only") or tokens.reads(start - 2, "in", "turn"):
            start -= 1
        elif word == "to" and tokens.word(start - 2) in w.RAISING | w.ABLE | w.UNABLE:
            start -= 1
            auxiliaries.append(word)
            negations += tokens.word(start - 1) in w.UNABLE
            raised = raised or (
                tokens.word(start - 1) in w.RAISING and not tokens.word(start - 1).startswith(("appear", "seem"))
            )
        elif word in w.NOT or word in w.AUXILIARIES:
            if word in w.NOT and raised:
                return None  # "Has not been shown to" denies nothing.
            negations += word in w.NOT
            auxiliaries += [word] if word in w.AUXILIARIES else []
        elif not is_adverb(word) and word != "thereby":
            break
        start -= 1
    if negations > 1 or (
        negations and {"may", "might", "necessarily", "always"}.intersection(tokens.words[start:verb])
    ):
        return None
    past = tokens.word(verb) in w.VERBS and w.VERBS[tokens.word(verb)].form is w.Form.PAST
    return _VerbGroup(start, past and bool(auxiliaries) and auxiliaries[0] in w.BE, bool(negations), bool(auxiliaries))


def _subject(tokens: Tokens, end: int) -> Phrase | None:
    ends = [end]
    if tokens.word(end - 1) == ",":
        commas = [index for index in range(end - 2, 0, -1) if tokens.word(index) == ","]
        ends = [comma for comma in commas[:1] if tokens.word(comma + 1) in _ASIDE_OPENERS]
        if commas and tokens.word(commas[0] - 1) in w.CLASS_NOUNS and tokens[commas[0] + 1].is_name:
            return next((phrase for phrase in phrases_to(tokens, end - 1) if _is_apposed(tokens, phrase)), None)
    elif tokens[end - 1].is_name:
        ends += [index for index in range(end - 2, 0, -1) if tokens.reads(index, "but", "not")][:1]
        ends = [
            stop for stop in ends if stop == end or all(map(is_content, map(tokens.__getitem__, range(stop + 2, end))))
        ]
    return next(
        (phrase for stop in ends for phrase in phrases_to(tokens, stop) if opens_clause(tokens, phrase.start)), None
    )


def _is_apposed(tokens: Tokens, phrase: Phrase) -> bool:
    """Whether it is the name in a subject such as "the MEK inhibitor, U0126,"."""
    start = phrase.start - 1
    if tokens.word(start) != ",":
        return False
    while is_content(tokens[start - 1]):
        start -= 1
    return tokens.word(start - 1) in w.DETERMINERS and opens_clause(tokens, start - 1)


def _antecedent(tokens: Tokens, pronoun: int) -> Phrase | None:
    """The X of "X, which", "X, a kinase that" and "X is a kinase that"."""
    if tokens.reads(pronoun - 1, ",", "which"):
        phrase = free_phrase_to(tokens, pronoun - 1)
        return phrase if phrase and len(phrase.names) == 1 else None
    if tokens.word(pronoun - 1) not in w.CLASS_NOUNS:
        return None
    start = pronoun - 1
    while is_content(tokens[start - 1]):
        start -= 1
    clause = described(tokens, start)
    return clause.subject if clause and not clause.denied else None


def described(tokens: Tokens, start: int) -> Clause | None:
    """What the description that begins here is said of: "X is a ...", "X acts as a ..." or "X, a ..."."""
    article = tokens.word(start - 1) in ("a", "an", "the")
    link = start - 1 - article
    if tokens.word(link) == "," and article and tokens.word(start - 1) != "the":
        phrase = next(phrases_to(tokens, link), None)
        if not phrase or phrase.aspects or not is_put_forward(tokens, phrase.start, link):
            return None
        if len(phrase.names) > 1 or not (
            stands_free(tokens, phrase.start) or tokens.word(phrase.start - 1) in ("with", "of")
        ):
            return None
        return Clause(phrase, passive=False, denied=False)
    denied = False
    while is_adverb(tokens.word(link)) or tokens.word(link) == "not":
        denied = denied or (tokens.word(link) == "not" and tokens.word(link + 1) != "only")
        link -= 1
    if tokens.word(link) == "as":
        link -= 1
        while is_adverb(tokens.word(link)):
            link -= 1
        verb = w.VERBS.get(tokens.word(link))
        if not (verb and verb.lemma in ("act", "function", "serve", "identify")):
            return None
    elif tokens.word(link) not in w.BE:
        return None
    clause = clause_of(tokens, link)
    if not clause or (denied and clause.denied):
        return None
    return replace(clause, denied=denied or clause.denied)


def _earlier_clause(tokens: Tokens, conjunction: int, form: w.Form | None) -> Clause | None:
    """The clause whose subject a coordinated verb shares. Its verb must have the given form, if one is given."""
    for index in range(conjunction - 1, -1, -1):
        word = tokens.word(index)
        if word in _BARRIERS:
            return None
        verb = w.VERBS.get(word)
        if verb and word not in w.MODIFIERS and form in (None, verb.form) and not tokens[index].entity:
            if verb.form is not w.Form.BASE or form is w.Form.BASE or _has_auxiliary(tokens, index):
                return clause_of(tokens, index)
        elif word in w.BE:
            return clause_of(tokens, index) if form is not w.Form.BASE else None
        elif is_finite(word) and word not in w.MODIFIERS:
            return clause_of(tokens, index) if word in w.VERBS and tokens.word(conjunction) == "but" else None
        elif verb and tokens.word(conjunction) == "but" and _has_auxiliary(tokens, index):
            return clause_of(tokens, index)
    return None


def _has_auxiliary(tokens: Tokens, verb: int) -> bool:
    group = _verb_group(tokens, verb)
    return bool(group and group.has_auxiliary)
