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
    dual pure full bona fide general"""
)


def description_statements(tokens: Tokens, index: int) -> Iterator[Statement]:
    token = tokens[index]
    if token.entity and token.is_name and _may_be_role(tokens, index):
        role = Phrase(index, index + 1, (token,), frozenset())
        end = index + 1 + (tokens.word(index + 1) in ("gene", "genes", "protein", "proteins"))
        for bearers, denied in _bearers(tokens, index, end):
            yield from statements(bearers, p.HAS_FUNCTION, role, token.start, denied=denied)
    if predicate := w.AGENT_NOUNS.get(token.word):
        start = index
        if predicate == p.REGULATES and tokens.word(index - 1) in w.SIGNS:
            predicate, start = w.SIGNS[tokens.word(index - 1)], index - 1
        if tokens.word(index + 1) in ("of", "for", "at"):
            targets = phrase_from(tokens, index + 2)
            end = targets.end if targets else index
        else:
            targets = next((phrase for phrase in phrases_to(tokens, start) if _heads_compound(tokens, phrase)), None)
            start, end = targets.start if targets else start, index + 1
        if targets:
            for bearers, denied in _bearers(tokens, start, end):
                yield from statements(bearers, predicate, targets, token.start, denied=denied)


def _may_be_role(tokens: Tokens, index: int) -> bool:
    """A term of unknown kind is a role only after "acts as a"."""
    entity = tokens[index].entity
    kind = entity.term.kind if entity else None
    return kind is Kind.ROLE or (kind is Kind.OTHER and "as" in (tokens.word(index - 1), tokens.word(index - 2)))


def _heads_compound(tokens: Tokens, phrase: Phrase) -> bool:
    """Whether it is all of the target in "the selective Y inhibitor"."""
    first, before = tokens[phrase.start], tokens[phrase.start - 1]
    if not first.is_name or any(tokens.word(index) in w.AGENT_NOUNS for index in range(phrase.start, phrase.end)):
        return False
    if "," in tokens.words[phrase.start : phrase.end] and before.word not in w.DETERMINERS:
        return False
    return before.word in _PRAISE or not (is_content(before) or before.word in ("/", "-"))


def _bearers(tokens: Tokens, start: int, end: int) -> Iterator[tuple[Phrase, bool]]:
    """The names that the description from ``start`` to ``end`` is said of, and whether it is denied of them."""
    while _qualifies(tokens, start - 1):
        start -= 1
    if is_complete(tokens, Phrase(start, end, (), frozenset(("description",)))) and (
        clause := described(tokens, start)
    ):
        yield clause.subject, clause.denied
    elif is_put_forward(tokens, start, end - 1) and (named := _named_after(tokens, end)) and not named.negated:
        yield named, False


def _qualifies(tokens: Tokens, index: int) -> bool:
    word = tokens.word(index)
    if word in (",", "and"):
        return tokens.word(index - 1) in _PRAISE and (
            tokens.word(index + 1) in _PRAISE or is_adverb(tokens.word(index + 1))
        )
    return word in _PRAISE or (is_adverb(word) and tokens.word(index + 1) in _PRAISE)


def _named_after(tokens: Tokens, end: int) -> Phrase | None:
    plural = tokens.word(end - 1).endswith("s")
    aside = Tokens(tokens[end - 1].aside)
    if len(aside) and not tokens[end].is_name:
        lists = readings(aside, _after_example_words(aside, 0), open_list=True)
        whole = lists and lists[-1].end == len(aside) and (plural or len(lists[-1].names) == 1)
        if (whole and tokens.word(end - 1) in w.CLASS_NOUNS | {"role"}) or (whole and _is_role(tokens, end - 1)):
            return lists[-1]
    comma = tokens.word(end) == ","
    start = _after_example_words(tokens, end + comma)
    if start > end + comma:
        return phrase_from(tokens, start, verb_may_follow=True) if _ends_with_head(tokens, end) else None
    if not tokens[start].is_name or tokens.word(start) in w.CLASS_NOUNS or not _ends_with_head(tokens, end):
        return None
    lists = readings(tokens, start)
    if not lists:
        return None
    phrase = lists[-1] if plural else lists[0]
    if comma:
        closed = tokens.word(phrase.end) in ("", ".", ";") or (
            tokens.word(phrase.end) == ","
            and tokens.word(phrase.end + 1) not in ("and", "or")
            and not tokens[phrase.end + 1].is_name
        )
        return phrase if closed else None
    following = tokens.word(phrase.end)
    if not (is_finite(following) or following in (",", "and", "or", "to") or is_complete(tokens, phrase)):
        return None
    return replace(phrase, aspects=frozenset())


def _is_role(tokens: Tokens, index: int) -> bool:
    entity = tokens[index].entity
    return entity is not None and entity.term.kind is Kind.ROLE


def _ends_with_head(tokens: Tokens, end: int) -> bool:
    """In "inhibitors of kinases such as X", X may be either; only a name right after the head noun is safe."""
    return tokens.word(end - 1) in w.CLASS_NOUNS or _is_role(tokens, end - 1)


def _after_example_words(tokens: Tokens, index: int) -> int:
    for words in _EXAMPLES:
        if tokens.reads(index, *words):
            return index + len(words) + (tokens.word(index + len(words)) == ",")
    return index
