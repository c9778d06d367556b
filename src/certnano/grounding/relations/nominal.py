"""Relations that a noun names: "inhibition of Y by X", "X-induced Y", "the binding of X to Y"."""

from collections.abc import Iterator
from dataclasses import replace

from certnano.grounding import predicates as p
from certnano.grounding.relations import words as w
from certnano.grounding.relations.clauses import free_phrase_to
from certnano.grounding.relations.mood import is_taken_as_fact
from certnano.grounding.relations.phrases import Phrase, phrase_from, readings
from certnano.grounding.relations.statements import Statement, statements
from certnano.grounding.relations.tokens import Tokens
from certnano.grounding.vocabulary.terms import Kind

_PAIRINGS = {
    "binding": (p.BINDS, "to"),
    "interaction": (p.BINDS, "with"),
    "interactions": (p.BINDS, "with"),
    "association": (p.ASSOCIATED_WITH, "with"),
    "correlation": (p.ASSOCIATED_WITH, "with"),
    "localization": (p.LOCATED_IN, "to"),
}
_FRAMES = {
    ("inhibitory", "effect", "of"): (p.INHIBITS, "on"),
    ("suppressive", "effect", "of"): (p.INHIBITS, "on"),
    ("stimulatory", "effect", "of"): (p.ACTIVATES, "on"),
    ("a", "role", "for"): (p.INVOLVED_IN, "in"),
}
_STATES = {"bound": p.BINDS, "localized": p.LOCATED_IN, "resident": p.LOCATED_IN}
_CAUSING = ("induced", "mediated", "stimulated", "evoked")


def nominal_statements(tokens: Tokens, index: int) -> Iterator[Statement]:
    token = tokens[index]
    if token.entity and token.suffix:
        found = _compound(tokens, index)
    elif token.word in w.EVENT_NOUNS:
        found = _event(tokens, index)
    elif token.word in _PAIRINGS:
        found = _pairing(tokens, index)
    elif (tokens.word(index - 1), token.word.removesuffix("s"), tokens.word(index + 1)) in _FRAMES:
        found = _frame(tokens, index)
    else:
        return
    if (named := list(found)) and is_taken_as_fact(tokens, index):
        yield from (_weakened(statement, token.suffix) for statement in named if not statement.denied)


def _weakened(statement: Statement, suffix: str) -> Statement:
    """In "phosphorylation of Y by TNF" and "X-induced phosphorylation of Y", some other kinase does the work."""
    agent = statement.subject.term
    is_kinase = agent.kind is Kind.OTHER or "kinase" in f"{agent.label} {agent.description}"
    if statement.predicate == p.PHOSPHORYLATES and (suffix not in ("", "mediated") or not is_kinase):
        return replace(statement, predicate=p.REGULATES)
    return statement


def _frame(tokens: Tokens, noun: int) -> Iterator[Statement]:
    predicate, link = _FRAMES[tokens.word(noun - 1), tokens.word(noun).removesuffix("s"), tokens.word(noun + 1)]
    for agents in readings(tokens, noun + 2):
        if tokens.word(agents.end) == link:
            themes = phrase_from(tokens, agents.end + 1, verb_may_follow=True)
            yield from statements(agents, predicate, themes, tokens[noun].start)


def _event(tokens: Tokens, noun: int) -> Iterator[Statement]:
    predicate = _signed(tokens, noun)
    if tokens.word(noun + 1) == "by":
        agents = phrase_from(tokens, noun + 2, verb_may_follow=True)
        yield from statements(agents, predicate, free_phrase_to(tokens.before(noun), noun), tokens[noun].start)
    elif tokens.word(noun + 1) in ("of", "in"):
        for themes in readings(tokens, noun + 2):
            by = themes.end + (predicate != p.PHOSPHORYLATES and tokens.word(themes.end) in (*_CAUSING, "caused"))
            if tokens.word(by) == "by":
                agents = phrase_from(tokens, by + 1, verb_may_follow=True)
                yield from statements(agents, predicate, themes, tokens[noun].start)


def _compound(tokens: Tokens, index: int) -> Iterator[Statement]:
    token = tokens[index]
    if tokens[index - 1].is_name or tokens.word(index - 1) in ("/", "-", "mutant"):
        return  # Only the end of a longer name.
    first = Phrase(index, index + 1, (token,), frozenset())
    if token.suffix in _STATES:
        if tokens[index + 1].is_name and (second := phrase_from(tokens, index + 1, verb_may_follow=True)):
            yield from statements(replace(second, names=second.names[:1]), _STATES[token.suffix], first, token.start)
    elif token.suffix in _CAUSING:
        predicate, themes = _caused(tokens, index + 1)
        if themes and (predicate or token.suffix != "mediated" or themes.aspects & {"activation", "induction"}):
            yield from statements(first, predicate or p.ACTIVATES, themes, token.start)


def _caused(tokens: Tokens, start: int) -> tuple[str | None, Phrase | None]:
    """What follows "X-induced": "inhibition of Y", "Y inhibition" or just "Y", which has no predicate of its own."""
    noun = start + (tokens.word(start) in w.MODIFIERS or tokens.word(start) in w.SIGNS)
    if tokens.word(noun) in w.EVENT_NOUNS and tokens.word(noun + 1) in ("of", "in"):
        return _signed(tokens, noun), phrase_from(tokens, noun + 2, verb_may_follow=True)
    first = next(iter(readings(tokens, start)), None)
    if first and first.aspects == {"phosphorylation"}:
        return p.PHOSPHORYLATES, replace(first, aspects=frozenset())
    if first and tokens.word(first.end) in w.EVENT_NOUNS and tokens.word(first.end + 1) != "of":
        return _signed(tokens, first.end), first
    themes = phrase_from(tokens, start, verb_may_follow=True)
    return None, themes if themes and len(themes.names) == 1 else None


def _pairing(tokens: Tokens, noun: int) -> Iterator[Statement]:
    predicate, link = _PAIRINGS[tokens.word(noun)]
    position, following = tokens[noun].start, tokens.word(noun + 1)
    if following == link:
        partners = phrase_from(tokens, noun + 2, verb_may_follow=True)
        yield from statements(free_phrase_to(tokens, noun), predicate, partners, position)
    elif following in ("of", "between"):
        for first in readings(tokens, noun + 2)[: 1 if following == "between" else None]:
            if tokens.word(first.end) == ("and" if following == "between" else link):
                partners = phrase_from(tokens, first.end + 1, verb_may_follow=True)
                yield from statements(first, predicate, partners, position)


def _signed(tokens: Tokens, noun: int) -> str:
    predicate = w.EVENT_NOUNS[tokens.word(noun)]
    return w.SIGNS.get(tokens.word(noun - 1), predicate) if predicate == p.REGULATES else predicate
