"""Patterns that are looked up by a key word, so that a sentence pays only for the few that could fit it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from certnano.assertions.wording import Wording

Meaning = TypeVar("Meaning")

_REACH = 10


@dataclass(frozen=True, slots=True)
class Phrase:
    """The patterns read lower-case words that are each followed by one space."""

    keys: str
    """Words of which one must occur."""
    then: str = ""
    """Must match what follows the key. The words that it consumes belong to the phrase."""
    after: str = ""
    """Must match the end of what precedes the key. ``^`` is the start of the clause."""
    not_after: str = ""


class Phrasebook(Generic[Meaning]):
    """For each key word, the first phrase that fits wins."""

    def __init__(self, meanings: Mapping[Meaning, Iterable[Phrase]]) -> None:
        self._entries: dict[str, list[tuple[Meaning, re.Pattern[str], re.Pattern[str] | None, bool]]] = {}
        for meaning, phrases in meanings.items():
            for phrase in phrases:
                context = phrase.after or phrase.not_after
                before = re.compile(rf"(?<!\S)(?:{context})$") if context else None
                entry = (meaning, re.compile(phrase.then), before, bool(phrase.after))
                for key in phrase.keys.split():
                    self._entries.setdefault(key, []).append(entry)
        self._keys = frozenset(self._entries)

    def find(self, wording: Wording) -> Iterator[tuple[Meaning, int, int]]:
        """Each phrase's meaning, with the indexes of its key and its last word, in reading order."""
        free = 0
        for index in wording.positions(self._keys):
            if index < free:
                continue
            following = wording.ahead(index + 1, _REACH)
            for meaning, then, before, wanted in self._entries[wording.words[index]]:
                match = then.match(following)
                if match and (not before or bool(before.search(wording.behind(index, _REACH))) is wanted):
                    free = index + 1 + match.group().count(" ")
                    yield meaning, index, min(free, len(wording.words)) - 1
                    break
