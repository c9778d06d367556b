"""How much of a citing clause a passage says, and which of the passage's clauses says it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from certnano.drift.index import PaperIndex, Passage, Scores, prefixes
from certnano.drift.terms import terms
from certnano.model.assertion import Assertion, Role

_FOREIGN = 0.7
"""The weight of a term that the cited paper never uses: as often a synonym as something new."""
_CONTEXT = 0.5
"""The credit for a term that is only in another clause of the sentence."""
_USUAL_LENGTH = 30
_SHARE_OF_CITING, _SHARE_OF_CLAUSE = 0.2, 0.5


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    number: int
    """Of the passage in its index."""
    passage: Passage
    clause: Assertion
    """The least certain of the passage's clauses that the citing clause restates."""
    text: str
    """Those clauses, without markers."""
    closeness: float
    """From 0 to 1: the weighted share of the citing clause's terms that the passage holds."""
    shared: float
    """The total weight of those terms."""
    echo: float
    """From 0 to 1: the weighted share of ``clause``'s terms that the citing sentence holds."""

    @property
    def is_claim(self) -> bool:
        """Whether the clause is one of the paper's claims, and so has a nanopublication."""
        return bool(self.passage.assertions) and self.clause.role is Role.CLAIM


class Matcher:
    """Compares one citing clause with passages of the cited paper."""

    def __init__(self, index: PaperIndex, words: Sequence[str], context: Sequence[str]) -> None:
        self._index = index
        self._weights = self._weigh(words)
        self._total = sum(self._weights.values()) or 1.0
        self._context = context

    def estimates(self) -> Scores:
        """Nearly every passage's closeness at once, to choose those worth a ``match``."""
        keys = dict(zip(prefixes(self._weights), self._weights.values(), strict=True))
        return self._index.prefixes.overlap(keys) / self._total

    def match(self, number: int, clauses: Sequence[Assertion]) -> Match:
        passage = self._index.passages[number]
        words = [terms(passage.bare[clause.start : clause.end]) for clause in clauses]
        held = [self._held(self._weights, clause) for clause in words]
        main = max(range(len(clauses)), key=lambda i: (self._weight(held[i]), clauses[i].role is Role.CLAIM))
        restated = [
            i for i in range(len(clauses)) if i == main or self._adds(held[i] - held[main], words[i], words[main])
        ]
        claims = [i for i in restated if clauses[i].role is Role.CLAIM] or [main]
        weakest = max(claims, key=lambda i: (clauses[i].certainty.category, -clauses[i].certainty.score))
        direct = self._weight(set().union(*(held[i] for i in restated)))
        shared = direct + _CONTEXT * (self._weight(self._held(self._weights, passage.terms)) - direct)
        # A long passage holds many terms by chance.
        discount = min(1.0, _USUAL_LENGTH / max(sum(len(words[i]) for i in restated), 1)) ** 0.3
        return Match(
            number=number,
            passage=passage,
            clause=clauses[weakest],
            text=" ".join(passage.bare[clauses[i].start : clauses[i].end] for i in restated),
            closeness=round(discount * shared / self._total, 3),
            shared=round(shared, 3),
            echo=round(self._echo(words[weakest]), 3),
        )

    def _adds(self, further: set[str], clause: Sequence[str], main: Sequence[str]) -> bool:
        """Whether the terms that only this clause supplies are a fair part of the citing clause, or most of its own."""
        if self._weight(further) >= _SHARE_OF_CITING * self._total:
            return len(further) > 1
        return len(further) > 1 and self._echo([term for term in clause if term not in main]) >= _SHARE_OF_CLAUSE

    def _echo(self, words: Sequence[str]) -> float:
        weights = self._weigh(words)
        held = self._held(weights, self._context)
        return sum(weight for term, weight in weights.items() if term in held) / (sum(weights.values()) or 1.0)

    def _weigh(self, words: Sequence[str]) -> dict[str, float]:
        """Terms count for more when they are rare, both in science and in the cited paper."""
        frequencies = {term: self._index.words.frequency(term) for term in words}
        return {
            term: self._index.rarity(term) * ((1 + frequency) ** -0.25 if frequency else _FOREIGN)
            for term, frequency in frequencies.items()
        }

    def _weight(self, held: Collection[str]) -> float:
        return sum(weight for term, weight in self._weights.items() if term in held)

    def _held(self, wanted: Mapping[str, float], words: Sequence[str]) -> set[str]:
        keys = set(prefixes(self._index.spell_out(words)))
        return {
            term
            for term, key in zip(wanted, prefixes(wanted), strict=True)
            if key in keys or ((long := self._index.long_form(term)) and keys.issuperset(prefixes(long)))
        }
