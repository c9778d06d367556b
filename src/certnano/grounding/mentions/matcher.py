"""The longest names in a sentence, whatever the rest of its paper says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from certnano.grounding.mentions.trust import Trust, same_case, trust
from certnano.grounding.spelling import HYPHENS, PIECE, extend, fold, name_key, singulars, with_latin_letters
from certnano.grounding.vocabulary.lexicon import Lexicon
from certnano.grounding.vocabulary.terms import Kind, Name, Term

_CACHED = 2**17
_GOES_ON = re.compile(rf"[{HYPHENS}~∼](?:\d|[^\W\d_]\b|(?:alpha|beta|gamma|like)\b)|\.\d|\*| et al\b")
_NEGATED = re.compile(rf"\b(?:non|anti|pre|pro|pseudo)[{HYPHENS}]$", re.IGNORECASE)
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


class Matcher:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._step = lru_cache(_CACHED)(self._take_step)
        self.read = lru_cache(_CACHED)(self._read)

    def matches(self, text: str) -> Iterator[Match]:
        """From left to right, without overlaps."""
        pieces = list(PIECE.finditer(text))
        reached = 0
        for index, piece in enumerate(pieces):
            if piece.start() >= reached and (match := self._longest(text, pieces, index)):
                for item in (match, *self._list_items(text, match)):
                    reached = item.end
                    yield item

    def _longest(self, text: str, pieces: Sequence[re.Match[str]], first: int) -> Match | None:
        start, key, ends = pieces[first].start(), "", []
        for index in range(first, len(pieces)):
            key, complete, goes_on = self._step(key, pieces[index].group())
            if complete:
                ends.append(pieces[index].end())
            if not goes_on:
                break
        if ends and _NEGATED.search(text, max(0, start - 8), start):
            return None
        for end in reversed(ends):
            if not _GOES_ON.match(text, end) and (reading := self.read(text[start:end])):
                return Match(start, end, reading)
        return None

    def _take_step(self, key: str, piece: str) -> tuple[str, bool, bool]:
        """The key with one more piece, whether a name may end there, and whether a longer one begins so."""
        longer = extend(key, fold(piece))
        complete = bool(fold(piece)) and any(self._lexicon.names(form) for form in _keys(key, piece))
        return longer, complete, bool(longer) and self._lexicon.starts(longer)

    def _read(self, text: str) -> Reading | None:
        *before, last = PIECE.findall(text)
        key = name_key(" ".join(before))
        latin = with_latin_letters(name_key(text))
        for form in _keys(key, last):
            as_gene = form == latin != name_key(text)
            candidates = [
                (position, name, trusted)
                for position, name in self._lexicon.names(form)
                if (not as_gene or name.term.kind is Kind.GENE) and (trusted := trust(text, name))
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


def _keys(before: str, last: str) -> list[str]:
    """The keys to try, best first: as written, in the singular, and with Latin letters for Greek."""
    written = extend(before, fold(last))
    return list(
        dict.fromkeys([written, *(extend(before, form) for form in singulars(last)), with_latin_letters(written)])
    )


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
