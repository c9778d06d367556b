"""The citing side: a sentence, and the parts of it that cite one paper."""

import math
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from certnano.drift.terms import terms, without_markers
from certnano.model.assertion import Assertion
from certnano.model.mined import MinedPaper
from certnano.model.paper import Sentence

_REACH = 8
"""Terms between a word and the marker over which the word's weight falls to 1/e."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Citance:
    sentence: Sentence
    bare: str
    """The sentence with its markers blanked out, so that offsets still hold."""
    assertions: tuple[Assertion, ...]
    """All of the sentence."""
    marked: tuple[Assertion, ...]
    """Those that a marker of the cited paper belongs to."""
    markers: tuple[int, ...]
    """Where the cited paper's markers start."""

    def nearness(self) -> dict[str, float]:
        """Each term's weight by its distance from the nearest marker of the cited paper."""
        weights = dict.fromkeys(terms(self.bare), 0.0 if self.markers else 1.0)
        for marker in self.markers:
            for side in (terms(self.bare[:marker])[::-1], terms(self.bare[marker:])):
                for distance, term in enumerate(side):
                    weights[term] = max(weights.get(term, 0.0), math.exp(-distance / _REACH))
        return weights


def citance_of(sentence: Sentence, assertions: Sequence[Assertion], keys: Container[str]) -> Citance:
    """``keys`` name the cited paper. A sentence without any of them is taken to cite it as a whole."""
    marked = tuple(assertion for assertion in assertions if any(key in keys for key in assertion.cites))
    return Citance(
        sentence=sentence,
        bare=without_markers(sentence.text, [(citation.start, citation.end) for citation in sentence.citations]),
        assertions=tuple(assertions),
        marked=marked or tuple(assertions),
        markers=tuple(citation.start for citation in sentence.citations if any(key in keys for key in citation.keys)),
    )


def citances(citer: MinedPaper, works: Mapping[str, str], cited_work: str) -> Iterator[Citance]:
    """Every sentence of ``citer`` that cites the work, in reading order."""
    keys = {key for key, work in works.items() if work == cited_work}
    citing = {assertion.sentence for assertion in citer.assertions if not keys.isdisjoint(assertion.cites)}
    by_sentence = defaultdict(list)
    for assertion in citer.assertions:
        if assertion.sentence in citing:
            by_sentence[assertion.sentence].append(assertion)
    for index, assertions in by_sentence.items():
        yield citance_of(citer.paper.sentences[index], assertions, keys)
