"""The cited side: a paper's title, headings and sentences, searchable by term."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from certnano.drift.terms import abbreviations, terms, without_markers
from certnano.drift.weights import Background
from certnano.model.assertion import Assertion
from certnano.model.mined import MinedPaper

Scores = NDArray[np.float64]
Key = TypeVar("Key", bound=Hashable)

TITLE, HEADING = "title", "heading"
_SHORTEST_HEADING = 4
"""In terms. A shorter heading only names a topic."""
_K1, _B = 1.2, 0.75
_PREFIX = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    text: str
    bare: str
    """The text with its markers blanked out, so that offsets still hold."""
    terms: list[str]
    section: str
    """The kind of its section, ``TITLE`` or ``HEADING``."""
    assertions: Sequence[Assertion] = ()
    """Empty where the paper's analysis has none: in titles, headings, tables and back matter."""


class Postings(Generic[Key]):
    """The passages that hold each key."""

    def __init__(self, passages: Iterable[Iterable[Key]], lengths: Scores) -> None:
        self._holders: dict[Key, list[int]] = defaultdict(list)
        for number, keys in enumerate(passages):
            for key in keys:
                self._holders[key].append(number)
        self._size = len(lengths)
        self._damping = _K1 * (1 - _B + _B * lengths / max(lengths.sum() / max(self._size, 1), 1))

    def frequency(self, key: Key) -> int:
        return len(set(self._holders.get(key, ())))

    def idf(self, key: Key) -> float:
        frequency = self.frequency(key)
        return math.log(1 + (self._size - frequency + 0.5) / (frequency + 0.5))

    def bm25(self, keys: Iterable[Key], boosts: Mapping[Key, float] | None = None) -> Scores:
        scores = np.zeros(self._size)
        for key in dict.fromkeys(keys):
            if key in self._holders:
                counts = np.bincount(self._holders[key], minlength=self._size)
                weight = self.idf(key) * (boosts[key] if boosts else 1)
                scores += weight * (_K1 + 1) * counts / (counts + self._damping)
        return scores

    def overlap(self, weights: Mapping[Key, float]) -> Scores:
        """For each passage, the total weight of the keys that it holds."""
        scores = np.zeros(self._size)
        for key, weight in weights.items():
            if key in self._holders:
                scores[self._holders[key]] += weight
        return scores


class PaperIndex:
    def __init__(self, mined: MinedPaper, background: Background) -> None:
        self.mined = mined
        self.rarity = background.rarity
        self.passages = list({passage.text: passage for passage in reversed(list(_passages(mined)))}.values())[::-1]
        self._long_forms: dict[str, tuple[str, ...]] = {}
        for passage in reversed(self.passages):
            self._long_forms |= abbreviations(passage.text)
        self.lengths = np.array([len(passage.terms) for passage in self.passages], dtype=np.float64)
        spelled = [self.spell_out(passage.terms) for passage in self.passages]
        self.words = Postings((passage.terms for passage in self.passages), self.lengths)
        self.prefixes = Postings(map(prefixes, spelled), self.lengths)
        self.pairs = Postings((pairwise(passage.terms) for passage in self.passages), self.lengths)
        self._rarities = {term: self.rarity(term) for passage in self.passages for term in passage.terms}
        self._norms = np.array(
            [math.hypot(*map(self._rarities.__getitem__, dict.fromkeys(passage.terms))) for passage in self.passages]
        )

    def spell_out(self, words: Sequence[str]) -> list[str]:
        """The terms, followed by the long forms of those that the paper defines as abbreviations."""
        return [*words, *(part for word in words for part in self._long_forms.get(word, ()))]

    def long_form(self, word: str) -> tuple[str, ...]:
        return self._long_forms.get(word, ())

    def cosine(self, counts: Mapping[str, float]) -> Scores:
        """Between a bag of terms and each passage, with terms weighted by their rarity."""
        rarities = {term: self._rarities.get(term) or self.rarity(term) for term in counts}
        length = math.hypot(*(count * rarities[term] for term, count in counts.items()))
        shared = self.words.overlap({term: count * rarities[term] ** 2 for term, count in counts.items()})
        return shared / (self._norms + 0.3) / (length or 1)

    def bag(self, numbers: Iterable[int]) -> Counter[str]:
        """In how many of the given passages each term occurs."""
        return Counter(term for number in numbers for term in dict.fromkeys(self.passages[number].terms))


def prefixes(words: Iterable[str]) -> list[str]:
    """Looser keys, which join "cirrhosis" and "cirrhotic". Names with digits stay whole."""
    return [word[:_PREFIX] if word.isalpha() else word for word in words]


def _passages(mined: MinedPaper) -> Iterator[Passage]:
    paper = mined.paper
    by_sentence = defaultdict(list)
    for assertion in mined.assertions:
        by_sentence[assertion.sentence].append(assertion)
    if paper.title:
        yield Passage(text=paper.title, bare=paper.title, terms=terms(paper.title), section=TITLE)
    current = None
    for number, sentence in enumerate(paper.sentences):
        section = paper.sections[sentence.section]
        if sentence.section != current and len(words := terms(section.title)) >= _SHORTEST_HEADING:
            yield Passage(text=section.title, bare=section.title, terms=words, section=HEADING)
        current = sentence.section
        bare = without_markers(sentence.text, [(citation.start, citation.end) for citation in sentence.citations])
        yield Passage(
            text=sentence.text, bare=bare, terms=terms(bare), section=section.kind.value, assertions=by_sentence[number]
        )
