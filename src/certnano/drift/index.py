"""The cited side: a paper's title, headings and sentences, searchable by term."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, count, pairwise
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
    """Empty where the paper's analysis has none: in titles, headings and tables, and where it kept only claims."""


class Postings(Generic[Key]):
    """A sparse table of how often each passage holds each key."""

    def __init__(self, passages: Sequence[Sequence[Key]], lengths: Scores) -> None:
        flat = list(chain.from_iterable(passages))
        self._columns = dict(zip(dict.fromkeys(flat), count()))
        self._size = len(passages)
        columns = np.fromiter(map(self._columns.__getitem__, flat), np.int64, len(flat))
        rows = np.repeat(np.arange(self._size), np.fromiter(map(len, passages), np.int64, self._size))
        cells, counts = np.unique(columns * self._size + rows, return_counts=True)
        self._cell_columns, self._cell_rows = np.divmod(cells, max(self._size, 1))
        frequencies = np.bincount(self._cell_columns)
        self.frequencies: dict[Key, int] = dict(zip(self._columns, frequencies.tolist(), strict=True))
        """In how many passages each key occurs."""
        idf = np.log(1 + (self._size - frequencies + 0.5) / (frequencies + 0.5))
        damping = _K1 * (1 - _B + _B * lengths / max(lengths.sum() / max(self._size, 1), 1))
        self._bm25 = idf[self._cell_columns] * (_K1 + 1) * counts / (counts + damping[self._cell_rows])

    def bm25(self, keys: Iterable[Key], boosts: Mapping[Key, float] | None = None) -> Scores:
        return self._sum({key: boosts[key] if boosts else 1.0 for key in keys}, self._bm25)

    def overlap(self, weights: Mapping[Key, float]) -> Scores:
        """For each passage, the total weight of the keys that it holds."""
        return self._sum(weights, 1.0)

    def _sum(self, weights: Mapping[Key, float], cells: Scores | float) -> Scores:
        known = [key for key in weights if key in self._columns]
        by_column = np.zeros(len(self._columns))
        by_column[[self._columns[key] for key in known]] = [weights[key] for key in known]
        return np.bincount(self._cell_rows, by_column[self._cell_columns] * cells, self._size).astype(np.float64)


class PaperIndex:
    def __init__(self, mined: MinedPaper, background: Background) -> None:
        self.mined = mined
        self.rarity = cache(background.rarity)
        self.passages = list({passage.text: passage for passage in reversed(list(_passages(mined)))}.values())[::-1]
        self._long_forms: dict[str, tuple[str, ...]] = {}
        for passage in reversed(self.passages):
            self._long_forms |= abbreviations(passage.text)
        self.lengths = np.array([len(passage.terms) for passage in self.passages], dtype=np.float64)
        self.words = Postings([passage.terms for passage in self.passages], self.lengths)
        self.pairs = Postings([list(pairwise(passage.terms)) for passage in self.passages], self.lengths)
        self.prefixes = Postings([prefixes(self.spell_out(passage.terms)) for passage in self.passages], self.lengths)
        self._norms = np.sqrt(self.words.overlap({term: self.rarity(term) ** 2 for term in self.words.frequencies}))

    def spell_out(self, words: Sequence[str]) -> list[str]:
        """The terms, followed by the long forms of those that the paper defines as abbreviations."""
        return [*words, *(part for word in words if word in self._long_forms for part in self._long_forms[word])]

    def long_form(self, word: str) -> tuple[str, ...]:
        return self._long_forms.get(word, ())

    def cosine(self, counts: Mapping[str, float]) -> Scores:
        """Between a bag of terms and each passage, with terms weighted by their rarity."""
        vector = {term: times * self.rarity(term) for term, times in counts.items()}
        length = math.hypot(*vector.values())
        shared = self.words.overlap({term: value * self.rarity(term) for term, value in vector.items()})
        cosines: Scores = shared / (self._norms + 0.3) / (length or 1)
        return cosines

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
        if sentence.heading:
            if len(words := terms(sentence.text)) >= _SHORTEST_HEADING:
                yield Passage(text=sentence.text, bare=sentence.text, terms=words, section=HEADING)
            continue
        bare = without_markers(sentence.text, [(citation.start, citation.end) for citation in sentence.citations])
        yield Passage(
            text=sentence.text, bare=bare, terms=terms(bare), section=section.kind.value, assertions=by_sentence[number]
        )
