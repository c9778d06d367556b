"""Relations that a noun names: "inhibition of Y by X", "X-induced Y", "the binding of X to Y"."""

from collections.abc import Iterator

from certnano.grounding import predicates as p
from certnano.grounding.relations import words as w
from certnano.grounding.relations.clauses import free_phrase_to
from certnano.grounding.relations.mood import is_taken_as_fact
from certnano.grounding.relations.phrases import Phrase, phrase_from, readings
from certnano.grounding.relations.statements import Statement, statements
from certnano.grounding.relations.tokens import Tokens

_PAIRINGS = {
    "binding": (p.BINDS, "to"),
    "interaction": (p.BINDS, "with"),
    "interactions": (p.BINDS, "with"),
    "association": (p.ASSOCIATED_WITH, "with"),
    "correlation": (p.ASSOCIATED_WITH, "with"),
    "localization": (p.LOCATED_IN, "to"),
}
_CAUSING = ("induced", "mediated", "stimulated", "evoked")


def nominal_statements(tokens: Tokens, index: int) -> Iterator[Statement]:
    token = tokens[index]
    if token.entity and token.suffix in _CAUSING:
        found = _compound(tokens, index)
    elif token.word in w.EVENT_NOUNS:
        found = _event(tokens, index)
    elif token.word in _PAIRINGS:
        found = _pairing(tokens, index)
    else:
        return
    if (named := list(found)) and is_taken_as_fact(tokens, index):
        yield from (statement for statement in named if not statement.denied)


def _event(tokens: Tokens, noun: int) -> Iterator[Statement]:
    predicate = _signed(tokens, noun)
    if tokens.word(noun + 1) == "by":
        agents = phrase_from(tokens, noun + 2, verb_may_follow=True)
        yield from statements(agents, predicate, free_phrase_to(tokens, noun), tokens[noun].start)
    elif tokens.word(noun + 1) in ("of", "in"):
        for themes in readings(tokens, noun + 2):
            by = themes.end + (tokens.word(themes.end) in (*_CAUSING, "caused", "produced"))
            if tokens.word(by) == "by":
                agents = phrase_from(tokens, by + 1, verb_may_follow=True)
                yield from statements(agents, predicate, themes, tokens[noun].start)


def _compound(tokens: Tokens, index: int) -> Iterator[Statement]:
    token = tokens[index]
    if tokens[index - 1].is_name or tokens.word(index - 1) in ("/", "-", "mutant"):
        return  # Only the end of the agent's name.
    agent = Phrase(index, index + 1, (token,), frozenset())
    noun = index + 1 + (tokens.word(index + 1) in w.MODIFIERS or tokens.word(index + 1) in w.SIGNS)
    if tokens.word(noun) in w.EVENT_NOUNS and tokens.word(noun + 1) in ("of", "in"):
        themes = phrase_from(tokens, noun + 2, verb_may_follow=True)
        yield from statements(agent, _signed(tokens, noun), themes, token.start)
    elif token.suffix != "mediated":
        themes = phrase_from(tokens, index + 1, verb_may_follow=True)
        if themes and len(themes.names) == 1:
            yield from statements(agent, p.ACTIVATES, themes, token.start)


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
