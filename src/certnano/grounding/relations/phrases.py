"""Noun phrases whose heads are names, and the places where one may begin and end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from certnano.grounding.mentions.spans import Entity
from certnano.grounding.relations import words as w
from certnano.grounding.relations.tokens import Token, Tokens
from certnano.grounding.vocabulary.terms import WITH_ADJECTIVES, Kind

_LONGEST = 40
_DESCRIPTION = 4
_ATTRIBUTIVE = frozenset(("induced", "mediated", "stimulated", "evoked", "dependent", "bound", "localized"))
_BEFORE_FREE_PHRASE = ("by", "via", "through", "upon", "after", "unlike", "like", "for", "supporting", "specifying")
_NAMED_WITH_A_NOUN = (Kind.GENE, Kind.MICRORNA, Kind.COMPUTING, Kind.OTHER)
_STOPS = frozenset(("", ".", ";", ":", "!", "—"))
_FUNCTION_WORDS = (
    w.PREPOSITIONS | w.AUXILIARIES | w.DETERMINERS | w.PRONOUNS | w.NOT | {"of", "to", "for", "from", "and", "or", "no"}
)
_ADJECTIVE = re.compile(r"(?!non|dys|ab|chimeric|oncogenic|pathogenic|pathological)\w{4,}(ic|ial|nal|mal|ral|ular)")
_PLAIN_NOUN = re.compile(r"[a-z]{4,}(?<!ed)(?<!ing)(?<![^i]s)(?<!ly)")
_NOT_PLAIN_ADVERBS = ("family", "assembly", "likely", "unlikely", "ectopically", "aberrantly", "abnormally")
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
    """As in "neither X nor Y"."""
    respective: bool = False
    """Whether "respectively" follows, which pairs its names off with those of another list."""

    @property
    def entities(self) -> list[Entity]:
        return [name.entity for name in self.names if name.entity]


def is_adverb(word: str) -> bool:
    return word in w.ADVERBS or (word.endswith("ly") and word not in _NOT_PLAIN_ADVERBS)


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
            respective = "respectively" in tokens.words[position : position + _LONGEST]
            phrases.append(Phrase(start, position, tuple(names), frozenset(aspects), negated, respective))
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


def phrase_from(
    tokens: Tokens, start: int, *, verb_may_follow: bool = False, of_may_follow: bool = False
) -> Phrase | None:
    """The longest complete phrase that begins here."""
    for phrase in reversed(readings(tokens, start)):
        following = tokens.word(phrase.end)
        if following == "of" and of_may_follow:
            return phrase
        if is_finite(following) and not _is_participle(tokens, phrase.end):
            if verb_may_follow:
                return phrase
            continue  # Its last name is the subject of the next clause.
        return phrase if is_complete(tokens, phrase.end, has_head=bool(phrase.aspects)) else None
    return None


def phrases_to(tokens: Tokens, end: int) -> Iterator[Phrase]:
    """The phrases that end here, longest first."""
    if tokens[end - 1].is_name or tokens.word(end - 1) in w.ASPECTS or tokens.word(end - 1) in w.SAME_THING:
        for start in range(max(0, end - _LONGEST), end):
            yield from (phrase for phrase in readings(tokens, start) if phrase.end == end)


def is_complete(tokens: Tokens, end: int, *, has_head: bool = False) -> bool:
    """Whether a phrase really ends here, unlike "Y" in "Y degradation" or, without a head, "Y and actin turnover"."""
    following = tokens.word(end)
    if following not in (",", "and", "or"):
        return following in _STOPS or following in w.PREPOSITIONS or is_adverb(following) or _is_participle(tokens, end)
    start = end + 1 + tokens.reads(end, ",", "and")
    after = tokens.word(start)
    if has_head or after in _FUNCTION_WORDS or after in w.VERBS or is_adverb(after) or after.endswith(("ed", "ing")):
        return True
    if rest := readings(tokens, start, open_list=True):
        return any(is_finite(tokens.word(phrase.end)) for phrase in rest)
    return following == ","


def opens_clause(tokens: Tokens, start: int) -> bool:
    """Whether a subject can begin here. It cannot after "loss of", or inside a list."""
    before = tokens.word(start - 1)
    if before == "" or before in w.CLAUSE_OPENERS:
        return True
    if before == "which":
        return tokens.word(start - 2) in ("by", "in", "through")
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
    return opens_clause(tokens, start) or before in w.VERBS or before in _BEFORE_FREE_PHRASE


def _is_participle(tokens: Tokens, index: int) -> bool:
    return tokens.word(index).endswith("ed") and tokens.word(index + 1) == "by"


def _item(tokens: Tokens, position: int) -> tuple[Token, int, set[str]] | None:
    """One name with what surrounds it: the name, the end and the aspects."""
    start, aspects = position, set[str]()
    while True:
        while width := _dose_width(tokens, position) or _is_modifier(tokens[position]):
            position += width
        end, nouns = _aspect_nouns(tokens, position)
        if nouns and nouns <= w.GAINS - w.MEASURES and tokens.word(end) == "of":
            # "Treatment of these cells with X".
            end = next((index for index in range(end + 2, end + 6) if tokens.word(index) == "with"), end)
        if not nouns or tokens.word(end) not in _linking_words(nouns):
            break
        aspects |= nouns
        position = end + 1
    position = _after_description(tokens, position)
    if not tokens[position].is_name and not (not aspects and _is_listed_noun(tokens, position)):
        return None
    end, nouns = _aspect_nouns(tokens, position + 1)
    entity = tokens[position].entity
    if entity and entity.term.kind not in _NAMED_WITH_A_NOUN and tokens.word(position + 1) in w.SAME_THING:
        return None  # "DNA repair genes" and "pyruvate kinase" are neither repair nor pyruvate.
    if entity and entity.term.kind is Kind.PROCESS and {"its", "their"}.intersection(tokens.words[start:position]):
        return None  # "Their translation" is not translation as such.
    return tokens[position], end, aspects | nouns


def _is_listed_noun(tokens: Tokens, index: int) -> bool:
    """Whether it is a word that no vocabulary has but that stands in a list like a name: "X, menthol and Y"."""
    word = tokens.word(index)
    if not _PLAIN_NOUN.fullmatch(word) or not is_content(tokens[index]) or word in w.VERBS or word in w.INTRODUCERS:
        return False
    following = tokens.word(index + 1)
    return following in ("and", "or") or (
        tokens.word(index - 1) in (",", "and", "or") and (following in _STOPS | w.PREPOSITIONS or following == ",")
    )


def _dose_width(tokens: Tokens, index: int) -> int:
    """How many tokens "10 mg/kg" takes."""
    if not tokens.word(index)[:1].isdigit() or tokens.word(index + 1) not in w.UNITS:
        return 0
    return 4 if tokens.word(index + 2) == "/" else 2


def _is_modifier(token: Token) -> bool:
    word = token.word
    adjective = _ADJECTIVE.fullmatch(word) and (not token.entity or token.entity.term.kind in WITH_ADJECTIVES)
    return (
        word in w.DETERMINERS
        or word in w.MODIFIERS
        or token.suffix in _ATTRIBUTIVE
        or bool(adjective)
        or word.endswith("tagged")
    )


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
        is_class = token.word in w.CLASS_NOUNS or (token.entity is not None and token.entity.term.kind is Kind.ROLE)
        following = tokens[index + 1]
        # After "the", any noun will do: "the food contaminant X".
        is_class = is_class or (
            tokens.word(position - 1) == "the"
            and index > position
            and bool(_PLAIN_NOUN.fullmatch(token.word))
            and not token.word.endswith("ive")
        )
        if is_class and following.is_name and following.word not in w.CLASS_NOUNS and following.word not in w.ASPECTS:
            return index + 1
    return position
