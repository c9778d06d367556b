"""Noun phrases whose heads are names, and the places where one may begin and end."""

from collections.abc import Iterator
from dataclasses import dataclass

from certnano.grounding.mentions.spans import Entity
from certnano.grounding.relations import words as w
from certnano.grounding.relations.tokens import Token, Tokens

_LONGEST = 40
_DESCRIPTION = 4
_ATTRIBUTIVE = frozenset(("induced", "mediated", "stimulated", "evoked", "dependent"))
_STOPS = frozenset(("", ".", ";", ":", "!", "—"))
_FUNCTION_WORDS = (
    w.PREPOSITIONS | w.AUXILIARIES | w.DETERMINERS | w.PRONOUNS | w.NOT | {"of", "to", "for", "from", "and", "or", "no"}
)
_ALTERED = frozenset(("mutant", "mutated", "inactive", "truncated", "dominantnegative", "lacking", "deficient"))


@dataclass(frozen=True, slots=True)
class Phrase:
    """One name or a list of them, as in "the expression of ATF4 and CHOP"."""

    start: int
    end: int
    names: tuple[Token, ...]
    aspects: frozenset[str]
    """Nouns such as "expression" that stand between the names and the rest of the sentence."""
    negated: bool = False
    """ "Neither X nor Y"."""

    @property
    def entities(self) -> list[Entity]:
        return [name.entity for name in self.names if name.entity]


def is_adverb(word: str) -> bool:
    return word in w.ADVERBS or (word.endswith("ly") and word not in ("family", "assembly", "likely", "unlikely"))


def is_finite(word: str) -> bool:
    return word in w.AUXILIARIES or (word in w.VERBS and w.VERBS[word].form in (w.Form.PRESENT, w.Form.PAST))


def is_content(token: Token) -> bool:
    """Whether it can be an adjective or a noun in front of a head noun."""
    word = token.word
    plain = word not in _FUNCTION_WORDS and word not in _ALTERED and (word in w.MODIFIERS or not is_finite(word))
    return plain and word[:1].isalnum()


def readings(tokens: Tokens, start: int, *, open_list: bool = False) -> list[Phrase]:
    """The phrases that begin here, shortest first. A list needs its "and" unless ``open_list``."""
    negated = tokens.word(start) == "neither"
    position, joined = start + negated, True
    names: list[Token] = []
    aspects: set[str] = set()
    phrases = []
    while position - start < _LONGEST and (item := _item(tokens, position)):
        name, position, own = item
        names.append(name)
        aspects |= own
        if joined or open_list:
            phrases.append(Phrase(start, position, tuple(names), frozenset(aspects), negated))
        comma = tokens.word(position) == ","
        if tokens.word(position + comma) in ("and", "or", "nor"):
            position, joined = position + comma + 1, True
        elif tokens.reads(position + comma, "as", "well", "as"):
            position, joined = position + comma + 3, True
        elif tokens.word(position) == "/" and len(tokens.word(position + 1).lstrip("0123456789-")) < 2:
            position += 1
        elif comma:
            position, joined = position + 1, False
        else:
            break
    return phrases


def phrase_from(tokens: Tokens, start: int, *, verb_may_follow: bool = False) -> Phrase | None:
    """The longest complete phrase that begins here."""
    for phrase in reversed(readings(tokens, start)):
        following = tokens.word(phrase.end)
        if is_finite(following) and not _is_participle(tokens, phrase.end):
            if verb_may_follow:
                return phrase
            continue  # Its last name is the subject of the next clause.
        return phrase if is_complete(tokens, phrase) else None
    return None


def phrases_to(tokens: Tokens, end: int) -> Iterator[Phrase]:
    """The phrases that end here, longest first."""
    if tokens[end - 1].is_name or tokens.word(end - 1) in w.ASPECTS or tokens.word(end - 1) in w.SAME_THING:
        for start in range(max(0, end - _LONGEST), end):
            yield from (phrase for phrase in readings(tokens, start) if phrase.end == end)


def is_complete(tokens: Tokens, phrase: Phrase) -> bool:
    """Whether the phrase really ends there, unlike "Y" in "Y degradation" or "Y and actin degradation"."""
    following = tokens.word(phrase.end)
    if following in (",", "and", "or"):
        after = tokens.word(phrase.end + 1 + tokens.reads(phrase.end, ",", "and"))
        if phrase.aspects or after in _FUNCTION_WORDS or after in w.VERBS or is_adverb(after) or after.endswith("ed"):
            return True
        rest = readings(tokens, phrase.end + 1 + tokens.reads(phrase.end, ",", "and"))
        return after.endswith("ing") or any(is_finite(tokens.word(other.end)) for other in rest)
    return (
        following in _STOPS or following in w.PREPOSITIONS or is_adverb(following) or _is_participle(tokens, phrase.end)
    )


def opens_clause(tokens: Tokens, start: int) -> bool:
    """Whether a subject can begin here. It cannot after "loss of", or inside a list."""
    before = tokens.word(start - 1)
    if before == "" or before in w.CLAUSE_OPENERS:
        return True
    if is_adverb(before):
        return opens_clause(tokens, start - 1)
    if before not in (",", "and"):
        return False
    end = start - 1 - tokens.reads(start - 2, ",", "and")
    first = end
    while first > 0 and tokens.word(first - 1) not in (",", ";", ":", "that"):
        first -= 1
    if before == ",":
        return tokens.word(first) in w.INTRODUCERS or is_adverb(tokens.word(first))
    verbs = [index for index in range(first, end) if is_finite(tokens.word(index))]
    return bool(verbs) and (end < start - 1 or any(phrase.end == end for phrase in readings(tokens, verbs[-1] + 1)))


def stands_free(tokens: Tokens, start: int) -> bool:
    """Whether a phrase that begins here is not the tail of a larger one, as in "the loss of Y"."""
    before = tokens.word(start - 1)
    return opens_clause(tokens, start) or before in w.VERBS or before in ("by", "via", "through", "upon", "after")


def _is_participle(tokens: Tokens, index: int) -> bool:
    return tokens.word(index).endswith("ed") and tokens.word(index + 1) == "by"


def _item(tokens: Tokens, position: int) -> tuple[Token, int, set[str]] | None:
    """One name with what surrounds it: the name, the end and the aspects."""
    aspects: set[str] = set()
    while True:
        while _is_modifier(tokens[position]):
            position += 1
        end, nouns = _aspect_nouns(tokens, position)
        if not nouns or tokens.word(end) not in _linking_words(nouns):
            break
        aspects |= nouns
        position = end + 1
    position = _after_description(tokens, position)
    if not tokens[position].is_name:
        return None
    end, nouns = _aspect_nouns(tokens, position + 1)
    return tokens[position], end, aspects | nouns


def _is_modifier(token: Token) -> bool:
    return token.word in w.DETERMINERS or token.word in w.MODIFIERS or token.suffix in _ATTRIBUTIVE


def _linking_words(nouns: set[str]) -> tuple[str, ...]:
    if nouns & w.VARIANTS:
        return "of", "in"
    return ("of", "with", "to") if nouns <= w.GAINS - w.MEASURES else ("of",)


def _aspect_nouns(tokens: Tokens, position: int) -> tuple[int, set[str]]:
    """Read a run such as "mRNA and protein levels"."""
    nouns, start = set(), position
    while True:
        step = position > start and tokens.word(position) == "and" and tokens.word(position + 2) != "of"
        word = tokens.word(position + step)
        if word in w.ASPECTS:
            nouns.add(word)
        elif word not in w.SAME_THING:
            return position, nouns
        position += step + 1


def _after_description(tokens: Tokens, position: int) -> int:
    """Skip "pro-apoptotic transcription factor" if a name follows it."""
    for index in range(position, position + _DESCRIPTION):
        token = tokens[index]
        if not is_content(token):
            break
        is_class = token.word in w.CLASS_NOUNS or (token.entity is not None and token.entity.term.kind == "role")
        following = tokens[index + 1]
        if is_class and following.is_name and following.word not in w.CLASS_NOUNS and following.word not in w.ASPECTS:
            return index + 1
    return position
