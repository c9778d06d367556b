"""The longest names in a sentence, whatever the rest of its paper says."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os.path import commonprefix

from certnano.grounding.mentions.trust import Trust, is_english, same_case, trust
from certnano.grounding.spelling import (
    HYPHENS,
    PIECE,
    extend,
    fold,
    key_of,
    name_key,
    nouns_of,
    singulars,
    with_latin_letters,
)
from certnano.grounding.vocabulary.lexicon import Lexicon
from certnano.grounding.vocabulary.terms import WITH_ADJECTIVES, Kind, Name, Rank, Term

_CACHED = 2**17
_MAX_REMEMBERED = 500_000
_GOES_ON = re.compile(rf"[{HYPHENS}~∼](?:\d|[^\W\d_]\b|(?:alpha|beta|gamma|like)\b)|\.\d|\*| et al\b")
_NEGATED = re.compile(rf"\b(?:non|anti|pre|pro|pseudo)[{HYPHENS}]$", re.IGNORECASE)
_LAST_LETTER_OF_A_NAME = re.compile(rf"(?<=\w[{HYPHENS}])\w\b")
_NUMBERED = re.compile(rf"(?P<stem>.*?[^\W\d_][{HYPHENS} ]?)(?P<number>\d+)(?P<letter>[a-zA-Zα-ω]?)(?:[{HYPHENS}]\d)?")
_LIST_ITEM = re.compile(
    rf"(?:/|(?:,? (?:and|or) |, ?)(?=[{HYPHENS}]))(?P<item>[{HYPHENS}]?"
    rf"(?P<ending>\d+[a-zA-Zα-ω]?(?:[{HYPHENS}]\d(?:p)?)?|[a-zA-Zα-ω]))(?!\w|\.\d)"
)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a piece of text names."""

    name: Name | None
    """``None`` if it names several things equally well."""
    trust: Trust

    @property
    def term(self) -> Term | None:
        return self.name.term if self.name else None


@dataclass(frozen=True, slots=True)
class Match:
    start: int
    end: int
    reading: Reading


class _Prefix:
    """The pieces read so far. It remembers where each next piece led, so that the tries are asked once."""

    __slots__ = ("among", "complete", "key", "onward")

    def __init__(self, key: str, among: tuple[int, ...], *, complete: bool = False) -> None:
        self.key = key
        self.among = among
        """The vocabularies that have a longer name beginning like this."""
        self.complete = complete
        self.onward: dict[str, _Prefix] = {}


_DEAD_END = _Prefix("", ())


class Matcher:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._root, self._remembered = _Prefix("", lexicon.positions), 0
        self._holding = lru_cache(_CACHED)(lexicon.holding)
        self.read = lru_cache(_CACHED)(self._read)

    def matches(self, text: str) -> Iterator[Match]:
        """From left to right, without overlaps."""
        if self._remembered > _MAX_REMEMBERED:
            self._root, self._remembered = _Prefix("", self._lexicon.positions), 0
        words = PIECE.findall(text)
        root, count, reached = self._root, len(words), 0
        pieces: list[re.Match[str]] = []
        for first, word in enumerate(words):
            prefix = root.onward.get(word) or self._step(root, word)
            if prefix is _DEAD_END:
                continue
            ends, last = [first] if prefix.complete else [], first + 1
            while prefix.among and last < count:
                prefix = prefix.onward.get(words[last]) or self._step(prefix, words[last])
                if prefix.complete:
                    ends.append(last)
                last += 1
            if not ends:
                continue
            pieces = pieces or list(PIECE.finditer(text))
            start = pieces[first].start()
            if start >= reached and (match := self._longest(text, start, [pieces[end].end() for end in ends])):
                for item in (match, *self._list_items(text, match)):
                    reached = item.end
                    yield item

    def _step(self, prefix: _Prefix, piece: str) -> _Prefix:
        self._remembered += 1
        prefix.onward[piece] = longer = self._longer(prefix, piece)
        return longer

    def _longest(self, text: str, start: int, ends: Sequence[int]) -> Match | None:
        if _NEGATED.search(text, max(0, start - 8), start) or _LAST_LETTER_OF_A_NAME.match(text, start):
            return None
        for end in reversed(ends):
            if not _GOES_ON.match(text, end) and (reading := self.read(text[start:end])):
                return Match(start, end, reading)
        return None

    def _longer(self, prefix: _Prefix, piece: str) -> _Prefix:
        key = prefix.key
        stem, endings = _endings(piece)
        if not endings:
            return _Prefix(key, prefix.among) if key else _DEAD_END
        among = self._holding(extend(key, stem[: 1 if key else 3]), prefix.among)
        if not among or not (among := self._lexicon.holding(extend(key, stem), among)):
            return _DEAD_END
        longer = extend(key, endings[0])
        complete = any(self._lexicon.has(extend(key, ending), among) for ending in endings)
        return _Prefix(
            longer,
            among if stem == endings[0] else self._lexicon.holding(longer, among),
            complete=complete and bool(key or self.read(piece)),
        )

    def _read(self, text: str) -> Reading | None:
        *before, last = PIECE.findall(text) or [""]
        key = key_of(before)
        for endings, fits in _spellings(last):
            candidates = [
                (position, name, trusted)
                for ending in endings
                for position, name in self._lexicon.names(extend(key, ending))
                if fits(name) and (trusted := trust(text, name))
            ]
            if candidates:
                return _choose(text, candidates)
        return None

    def _list_items(self, text: str, first: Match) -> Iterator[Match]:
        """The later items of "miR-372 and -373" or "Smad2/3"."""
        if not _LIST_ITEM.match(text, first.end) or not (parts := _NUMBERED.fullmatch(text, first.start, first.end)):
            return
        end = first.end
        while item := _LIST_ITEM.match(text, end):
            ending, end = item["ending"], item.end()
            if not ending[0].isdigit() and not parts["letter"]:
                return
            if reading := self.read(parts["stem"] + ("" if ending[0].isdigit() else parts["number"]) + ending):
                yield Match(item.start("item"), end, reading)


def _spellings(last: str) -> Iterator[tuple[list[str], Callable[[Name], bool]]]:
    """How the last piece of a name may stand in its key, best first, each with the names that it may then be."""
    yield [fold(last), *singulars(last)], lambda name: True
    if (latin := with_latin_letters(fold(last))) != fold(last):
        yield [latin], lambda name: name.term.kind is Kind.GENE and name.text.isupper()
    if not is_english(last):
        yield nouns_of(last), _has_adjective


def _has_adjective(name: Name) -> bool:
    return name.term.kind in WITH_ADJECTIVES and name.rank is Rank.PREFERRED and name.text[-4:].isalpha()


@lru_cache(_CACHED)
def _endings(last: str) -> tuple[str, list[str]]:
    """What all its spellings begin with, and the spellings."""
    endings = [ending for endings, _ in _spellings(last) for ending in endings if ending]
    return commonprefix(endings), endings  # noqa: RUF071 (these are words, not paths)


def _choose(text: str, candidates: Sequence[tuple[int, Name, Trust]]) -> Reading:
    """The best name. Among equals, the first vocabulary wins only if all of them mean the same thing."""

    def merit(name: Name) -> tuple[bool, int, bool]:
        return name.term.kind is not Kind.MICRORNA, name.rank, not same_case(text[1:], name.text[1:])

    best = min(merit(name) for _, name, _ in candidates)
    equals = [candidate for candidate in candidates if merit(candidate[1]) == best]
    position, name, trusted = equals[0]
    agreed = all(
        other.term == name.term or (elsewhere != position and _same_thing(other.term, name.term))
        for elsewhere, other, _ in equals
    )
    return Reading(name if agreed else None, trusted)


def _same_thing(one: Term, other: Term) -> bool:
    return name_key(one.label) == name_key(other.label) and (
        one.kind is other.kind or Kind.OTHER in (one.kind, other.kind)
    )
