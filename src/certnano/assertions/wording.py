"""A sentence as lower-case words with their offsets, which is all that the rules and heads look at."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate, compress

from certnano.model.paper import Citation

_MONTH = re.compile(r"(?<=[\w,] )May(?= ?[\d.,;)])")
_TOKEN = re.compile(r"(\w++(?>(?:[-‐‑'/.]\w++|,(?<=\d,)\d++)*)|\S)")
_NAMED_AUTHORS = "al"
"""Stands for a citation that is part of the sentence, as the end of "Lee et al." would."""
_BRACKETS = frozenset("()[]{}")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def is_narrative(marker: str) -> bool:
    """Whether a citation is part of its sentence, as in "Lee (2010) showed"."""
    return marker[:1].isupper() and marker.endswith((")", "]"))


class Wording:
    """Words and punctuation marks of ``text``, or of a part of it. Offsets always count from the start of ``text``."""

    __slots__ = ("present", "starts", "text", "words")

    def __init__(self, text: str, words: list[str], starts: list[int]) -> None:
        self.text = text
        self.words = words
        self.starts = starts
        self.present = set(words)

    @classmethod
    def of(cls, text: str, citations: Iterable[Citation] = ()) -> "Wording":
        """Citation markers are left out, so that no rule can depend on them. Only "Lee (2010)" leaves a word."""
        plain = _MONTH.sub("Jun", text) if "May" in text else text  # Another month, so that no rule sees a verb.
        plain = plain.replace("İ", "I").replace("’", "'").lower()  # İ is the one letter that lower() lengthens.
        for marker in citations:
            written = text[marker.start : marker.end]
            left = _NAMED_AUTHORS if is_narrative(written) else ""
            plain = plain[: marker.start] + left.ljust(len(written)) + plain[marker.end :]
        pieces = _TOKEN.split(plain)
        return cls(text, pieces[1::2], list(accumulate(map(len, pieces)))[:-1:2])

    def part(self, first: int, stop: int) -> "Wording":
        """The words from one index up to another."""
        return Wording(self.text, self.words[first:stop], self.starts[first:stop])

    def between(self, start: int, end: int) -> "Wording":
        """The words that start between two offsets."""
        if not self.starts or (start <= self.starts[0] and self.starts[-1] < end):
            return self
        return self.part(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def without_asides(self) -> "Wording":
        """Drop whatever stands in a matched pair of brackets."""
        if not self.has(_BRACKETS):
            return self
        keep = [True] * len(self.words)
        opened: list[int] = []
        for index in self.positions(_BRACKETS):
            if self.words[index] in "([{":
                opened.append(index)
            elif opened:
                first = opened.pop()
                keep[first : index + 1] = [False] * (index + 1 - first)
        return Wording(self.text, list(compress(self.words, keep)), list(compress(self.starts, keep)))

    def has(self, words: frozenset[str]) -> bool:
        return not self.present.isdisjoint(words)

    def positions(self, words: frozenset[str]) -> list[int]:
        found = self.present & words
        return list(compress(range(len(self.words)), map(found.__contains__, self.words))) if found else []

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

    def behind(self, index: int, count: int) -> str:
        """A few words before an index, in the same form. An ellipsis stands for any earlier ones."""
        words = self.words[:index] if index <= count else ["…", *self.words[index - count : index]]
        return " ".join(words) + " " if words else ""
