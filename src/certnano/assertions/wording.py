"""A sentence as lower-case words with their offsets, which is all that the rules and heads look at."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, compress

from certnano.model.paper import Citation

_TOKEN = re.compile(r"(\w+(?:[-‐‑'/.]\w+|(?<=\d),\d+)*|\S)")
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(frozen=True, slots=True)
class Wording:
    """Words and punctuation marks of ``text``, or of a part of it. Offsets always count from the start of ``text``."""

    text: str
    words: list[str]
    starts: list[int]

    @classmethod
    def of(cls, text: str, citations: Iterable[Citation] = ()) -> "Wording":
        """Citation markers are left out, so that no rule can depend on them."""
        plain = text.replace("İ", "I").replace("’", "'").lower()  # İ is the one letter that lower() lengthens.
        for marker in citations:
            plain = plain[: marker.start] + " " * (marker.end - marker.start) + plain[marker.end :]
        pieces = _TOKEN.split(plain)
        return cls(text, pieces[1::2], list(accumulate(map(len, pieces)))[:-1:2])

    def part(self, first: int, stop: int) -> "Wording":
        """The words from one index up to another."""
        return Wording(self.text, self.words[first:stop], self.starts[first:stop])

    def between(self, start: int, end: int) -> "Wording":
        """The words that start between two offsets."""
        return self.part(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def without_asides(self) -> "Wording":
        """Drop whatever stands in a matched pair of brackets."""
        if _DEPTH.keys().isdisjoint(self.words):
            return self
        keep = [True] * len(self.words)
        opened: list[int] = []
        for index, word in enumerate(self.words):
            if word not in _DEPTH:
                continue
            if _DEPTH[word] > 0:
                opened.append(index)
            elif opened:
                first = opened.pop()
                keep[first : index + 1] = [False] * (index + 1 - first)
        return Wording(self.text, list(compress(self.words, keep)), list(compress(self.starts, keep)))

    def end(self, index: int) -> int:
        return self.starts[index] + len(self.words[index])

    def as_written(self, index: int) -> str:
        return self.text[self.starts[index] : self.end(index)]

    def at(self, index: int) -> str:
        """The word at an index, or nothing beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def ahead(self, index: int, count: int = 8) -> str:
        """A few words from an index on, each followed by one space: the form that patterns are written for."""
        return " ".join(self.words[index : index + count]) + " "

    def joined(self) -> str:
        return " ".join(self.words) + " "
