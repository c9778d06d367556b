"""Relations that a description holds: "X is an oncogene", "the Y inhibitor X", "X, an activator of Y"."""

from collections.abc import Iterator
from dataclasses import replace

from certnano.grounding import predicates as p
from certnano.grounding.relations import words as w
from certnano.grounding.relations.clauses import described
from certnano.grounding.relations.mood import is_put_forward
from certnano.grounding.relations.phrases import (
    Phrase,
    is_adverb,
    is_complete,
    is_content,
    is_finite,
    phrase_from,
    phrases_to,
    readings,
)
from certnano.grounding.relations.statements import Statement, statements
from certnano.grounding.relations.tokens import Tokens
from certnano.grounding.spelling import word_set
from certnano.grounding.vocabulary.terms import Kind

_EXAMPLES = (("such", "as"), ("including",), ("like",), ("e.g.",), ("e.g",), ("for", "example"), ("namely",))
_PRAISE = w.MODIFIERS | word_set(
    """important key major critical essential central master putative candidate potential wellknown established
    powerful effective weak pharmacological chemical smallmolecule synthetic natural allosteric oral nonselective
    dual pure full bona fide general preferential first other another irreversible nonpeptide highaffinity more most
    less very longacting nonspecific broadspectrum used characterized efficient prototypical clinical reported"""
)


def description_statements(tokens: Tokens, index: int) -> Iterator[Statement]:
    token = tokens[index]
    if token.is_name and _may_be_role(tokens, index):
        role = Phrase(index, index + 1, (token,), frozenset())
        end = index + 1 + (tokens.word(index + 1) in ("gene", "genes", "protein", "proteins"))
        for bearers, denied in _bearers(tokens, index, end):
            yield from statements(bearers, p.HAS_FUNCTION, role, token.start, denied=denied)
    if token.word in w.AGENT_NOUNS and tokens.word(index - 1) != "inverse":
        yield from _agent(tokens, index)
    elif token.word in ("target", "targets") and tokens.word(index - 1) in ("transcriptional", "downstream"):
        regulators = phrase_from(tokens, index + 2) if tokens.word(index + 1) == "of" else None
        for targets, denied in _bearers(tokens, index, regulators.end) if regulators else ():
            yield from statements(regulators, p.REGULATES, targets, token.start, denied=denied)


def _agent(tokens: Tokens, noun: int) -> Iterator[Statement]:
    predicate, start = w.AGENT_NOUNS[tokens.word(noun)], noun
    if predicate == p.REGULATES and tokens.word(noun - 1) in w.SIGNS:
        predicate, start = w.SIGNS[tokens.word(noun - 1)], noun - 1
    targets = None
    if tokens.word(noun + 1) in ("of", "for", "at") and (
        targets := phrase_from(tokens, noun + 2, verb_may_follow=True)
    ):
        end = targets.end
    else:
        modifiers = start - (tokens.word(start - 1) in ("partial", "full", "selective", "specific"))
        compounds = phrases_to(tokens.before(modifiers), modifiers)
        targets = next((phrase for phrase in compounds if _heads_compound(tokens, phrase)), None)
        start, end = targets.start if targets else start, noun + 1
    for bearers, denied in _bearers(tokens, start, end) if targets else ():
        yield from statements(bearers, predicate, targets, tokens[noun].start, denied=denied)


def _may_be_role(tokens: Tokens, index: int) -> bool:
    """A term of unknown kind is a role only after "acts as a"."""
    entity = tokens[index].entity
    kind = entity.term.kind if entity else None
    return kind is Kind.ROLE or (kind is Kind.OTHER and "as" in (tokens.word(index - 1), tokens.word(index - 2)))


def _heads_compound(tokens: Tokens, phrase: Phrase) -> bool:
    """Whether it is all of the target in "the selective Y inhibitor"."""
    first, before = tokens[phrase.start], tokens[phrase.start - 1]
    if (
        not first.is_name
        or first.word in _PRAISE
        or any(tokens.word(index) in w.AGENT_NOUNS for index in range(phrase.start, phrase.end))
    ):
        return False
    if "," in tokens.words[phrase.start : phrase.end] and before.word not in w.DETERMINERS:
        return False
    return before.word in _PRAISE or not (is_content(before) or before.word in ("/", "-"))


def _bearers(tokens: Tokens, start: int, end: int) -> Iterator[tuple[Phrase, bool]]:
    """The names that the description from ``start`` to ``end`` is said of, and whether it is denied of them."""
    while _qualifies(tokens, start - 1):
        start -= 1
    ended = is_complete(tokens, end, has_head=True) or is_finite(tokens.word(end)) or tokens.word(end) == "for"
    if ended and (clause := described(tokens, start)):
        yield clause.subject, clause.denied
    if _is_head(tokens, end - 1) and (named := _named_after(tokens, end)) and is_put_forward(tokens, start, end - 1):
        yield replace(named, aspects=frozenset()), False


def _qualifies(tokens: Tokens, index: int) -> bool:
    word, following = tokens.word(index), tokens.word(index + 1)
    if word in (",", "and"):
        return tokens.word(index - 1) in _PRAISE and (following in _PRAISE or is_adverb(following))
    return word in _PRAISE or (is_adverb(word) and following in _PRAISE)


def _named_after(tokens: Tokens, end: int) -> Phrase | None:
    """The names that follow a description: directly, between commas, in brackets or after "such as"."""
    plural = tokens.word(end - 1).endswith("s")
    if tokens[end - 1].aside and not tokens[end].is_name:
        aside = Tokens(tokens[end - 1].aside)
        lists = readings(aside, _after_example_words(aside, 0), open_list=True)
        return next((one for one in lists if one.end == len(aside) and (plural or len(one.names) == 1)), None)
    comma = tokens.word(end) == ","
    start = _after_example_words(tokens, end + comma)
    if start > end + comma:
        return phrase_from(tokens, start, verb_may_follow=True)
    lists = readings(tokens, start) if tokens[start].is_name and tokens.word(start) not in w.CLASS_NOUNS else []
    if not lists:
        return None
    phrase = lists[-1] if plural else lists[0]
    following, next_item = tokens.word(phrase.end), tokens[phrase.end + 1]
    if comma:
        # Not "an inhibitor, rapamycin, or serum", which lists three things.
        closed = following in ("", ".", ";") or (following == "," and not next_item.is_name and next_item.word != "or")
        return phrase if closed and not (next_item.word == "and" and tokens[phrase.end + 2].is_name) else None
    ended = is_finite(following) or following.endswith("ed") or following in ("to", "for")
    return phrase if ended or is_complete(tokens, phrase.end, has_head=True) else None


def _is_head(tokens: Tokens, index: int) -> bool:
    """In "inhibitors of kinases such as X", X may be either; only a name right after the head noun is safe."""
    entity = tokens[index].entity
    if entity and entity.term.kind is Kind.ROLE:
        return True
    return tokens.word(index) in w.AGENT_NOUNS or (
        tokens.word(index).startswith(("gene", "protein")) and _may_be_role(tokens, index - 1)
    )


def _after_example_words(tokens: Tokens, index: int) -> int:
    for words in _EXAMPLES:
        if tokens.reads(index, *words):
            return index + len(words) + (tokens.word(index + len(words)) == ",")
    return index
