"""The auxiliaries of a verb, and its subject."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from certnano.grounding.relations import words as w
from certnano.grounding.relations.mood import is_put_forward, is_taken_as_fact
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
from certnano.grounding.spelling import word_set

_UNREAL = frozenset(("would", "should", "hardly", "barely", "scarcely", "rarely", "minimally", "poorly", "negligibly"))
_WEAKEN_DENIAL = word_set("may might necessarily always completely fully further")
_BEFORE_TO = w.REPORTED | w.ABLE | w.UNABLE
_WITH_PURPOSE = word_set("act function bind interact recruit associate use dimerize translocate")
_ACTS = word_set("act function serve identify")
_SETTINGS = word_set("cells mice rats vitro vivo culture")
_BEFORE_A_NAME = word_set("with of to as and or")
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
    form: w.Form
    passive: bool
    denied: bool
    has_auxiliary: bool


def clause_of(tokens: Tokens, verb: int) -> Clause | None:
    """The clause of the verb at this index, if it has names for a subject and is put forward."""
    group = _verb_group(tokens, verb)
    if not group:
        return None
    link = tokens.word(group.start - 1)
    if not group.has_auxiliary and (group.form is w.Form.GERUND or link == "to"):
        return _dependent_clause(tokens, group, verb)
    if link in ("and", "but") or (link == "," and group.form is w.Form.PRESENT):
        earlier = _earlier_verb(tokens, group)
        if earlier is not None and (shared := clause_of(tokens, earlier)):
            return (
                _coordinated(shared, group, by_follows=tokens.word(verb + 1) == "by")
                if is_put_forward(tokens, shared.subject.start, verb)
                else None
            )
    subject = _antecedent(tokens, group.start - 1) if link in ("which", "that") else _subject(tokens, group.start)
    if not subject or not is_put_forward(tokens, subject.start, verb):
        return None
    plural = len(subject.names) > 1 or any(
        word.endswith("s") for word in (tokens.word(subject.end - 1), *subject.aspects)
    )
    if group.form is w.Form.BASE and not group.has_auxiliary and not plural:
        return None  # A noun, as in "the ATF4 target CHOP".
    return Clause(subject, group.passive, group.denied)


def free_phrase_to(tokens: Tokens, end: int) -> Phrase | None:
    """The phrase that ends here, unless it is the tail of a larger one."""
    return next((phrase for phrase in phrases_to(tokens, end) if stands_free(tokens, phrase.start)), None)


def _verb_group(tokens: Tokens, verb: int) -> _VerbGroup | None:
    """Read "has also been shown not to" leftwards. ``None`` if it neither affirms nor denies."""
    start, negations, reported = verb, 0, False
    auxiliaries = [tokens.word(verb)] if tokens.word(verb) in w.AUXILIARIES else []
    while True:
        word, previous = tokens.word(start - 1), tokens.word(start - 2)
        if word in _UNREAL or (word in w.NOT and reported):
            return None  # "Has not been shown to" denies nothing.
        if (previous, word) in (("not", "only"), ("in", "turn")):
            start -= 1
        elif word == "to" and previous in _BEFORE_TO:
            start -= 1
            auxiliaries.append(word)
            negations += previous in w.UNABLE
            reported = reported or previous in w.REPORTED
        elif word in w.NOT or word in w.AUXILIARIES:
            negations += word in w.NOT
            auxiliaries += [word] if word in w.AUXILIARIES else []
        elif not is_adverb(word):
            break
        start -= 1
    if negations > 1 or (negations and _WEAKEN_DENIAL.intersection(tokens.words[start:verb])):
        return None
    form = w.VERBS[tokens.word(verb)].form if tokens.word(verb) in w.VERBS else w.Form.PRESENT
    passive = form is w.Form.PAST and bool(auxiliaries) and auxiliaries[0] in w.BE
    return _VerbGroup(start, form, passive, bool(negations), bool(auxiliaries))


def _dependent_clause(tokens: Tokens, group: _VerbGroup, verb: int) -> Clause | None:
    """As in "X acts by inhibiting Y", "X recruits Z to inhibit Y" and "the ability of X to inhibit Y"."""
    link = group.start - 1
    if tokens.word(link) == "to":
        able = next((one for one in phrases_to(tokens, link) if tokens.reads(one.start - 2, "ability", "of")), None)
        if able:
            return Clause(able, passive=False, denied=False) if is_taken_as_fact(tokens, verb) else None
    if group.denied or (tokens.word(link) not in ("by", "to") and "thereby" not in tokens.words[group.start : verb]):
        return None
    earlier = _earlier_verb(tokens, group)
    if earlier is None or tokens.word(earlier) not in w.VERBS:
        return None
    # In "X stimulates Z to activate Y" it is Z that activates.
    if tokens.word(link) == "to" and w.VERBS[tokens.word(earlier)].lemma not in _WITH_PURPOSE:
        return None
    main = clause_of(tokens, earlier)
    return main if main and not main.passive and not main.denied else None


def _coordinated(first: Clause, group: _VerbGroup, *, by_follows: bool) -> Clause | None:
    """Without auxiliaries of its own, a second verb may stand under the first one's, and under its "not"."""
    under_first = not group.has_auxiliary and (group.form is w.Form.BASE or (first.passive and by_follows))
    if under_first:
        return None if first.denied or group.denied else first
    return Clause(first.subject, group.passive, group.denied)


def _subject(tokens: Tokens, verb_group: int) -> Phrase | None:
    for end in _subject_ends(tokens, verb_group):
        for phrase in phrases_to(tokens, end):
            if opens_clause(tokens, phrase.start) or (tokens.word(end) == "," and _is_apposed(tokens, phrase)):
                return phrase
    return None


def _subject_ends(tokens: Tokens, verb_group: int) -> Iterator[int]:
    """A subject ends at its verb, or before "at 10 nM", "but not Z" or an aside between commas."""
    if tokens.word(verb_group - 1) == ",":
        yield verb_group - 1
        for index in range(verb_group - 2, 0, -1):
            if tokens.word(index) == "," and tokens.word(index + 1) in _ASIDE_OPENERS:
                yield index
                return
            if is_finite(tokens.word(index)) and not {"which", "that"}.intersection(tokens.words[index - 2 : index]):
                return
        return
    yield verb_group
    index = verb_group - 1
    while is_content(tokens[index]) or tokens.word(index) == "/":
        index -= 1
    if tokens.reads(index - 1, "but", "not"):
        yield index - 1
    elif tokens.word(index) == "at" or (tokens.word(index) == "in" and tokens.word(verb_group - 1) in _SETTINGS):
        yield index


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
    article = tokens.word(start - 1)
    link = start - 1 - (article in ("a", "an", "the"))
    if tokens.word(link) == ",":
        return _named_before(tokens, link) if article in ("a", "an") else None
    denied = False
    while is_adverb(tokens.word(link)) or tokens.word(link) == "not":
        denied = denied or (tokens.word(link) == "not" and tokens.word(link + 1) != "only")
        link -= 1
    if tokens.word(link) == "as":
        if tokens[link - 1].is_name:
            return _named_before(tokens, link) if is_taken_as_fact(tokens, link) else None
        link -= 1 + is_adverb(tokens.word(link - 1))
        if tokens.word(link) not in w.VERBS or w.VERBS[tokens.word(link)].lemma not in _ACTS:
            return None
    elif tokens.word(link) not in w.BE:
        return None
    clause = clause_of(tokens, link)
    if not clause or (denied and clause.denied):
        return None
    return replace(clause, denied=denied or clause.denied)


def _named_before(tokens: Tokens, link: int) -> Clause | None:
    """The name before the comma of an apposition, or the names before "as"."""
    for phrase in phrases_to(tokens, link):
        whole = stands_free(tokens, phrase.start) or tokens.word(phrase.start - 1) in _BEFORE_A_NAME
        if whole and not phrase.aspects and (len(phrase.names) == 1 or tokens.word(link) == "as"):
            return Clause(phrase, passive=False, denied=False) if is_put_forward(tokens, phrase.start, link) else None
    return None


def _earlier_verb(tokens: Tokens, group: _VerbGroup) -> int | None:
    """The nearest verb to the left whose subject this one can share."""
    ending = {w.Form.PRESENT: "s", w.Form.PAST: "ed"}.get(group.form)
    for index in range(group.start - 2, 0, -1):
        word = tokens.word(index)
        if word in _BARRIERS:
            return None
        if tokens[index].entity or word in w.MODIFIERS:
            continue
        if is_finite(word) or (word in w.VERBS and w.VERBS[word].form is w.Form.BASE and clause_of(tokens, index)):
            return index
        # An unknown word right after a subject, inflected like this verb: "X sequesters Z and inhibits Y".
        if ending and word.endswith(ending) and word not in w.ASPECTS | w.SAME_THING and _is_inflected(tokens, index):
            return index
    return None


def _is_inflected(tokens: Tokens, index: int) -> bool:
    following = tokens[index + 1]
    transitive = following.word in w.DETERMINERS or following.is_name or following.word in ("to", "from", "into")
    return transitive and is_content(tokens[index]) and tokens[index - 1].is_name and bool(_subject(tokens, index))
