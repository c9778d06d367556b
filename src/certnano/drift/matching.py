"""How much of a citing clause a passage says, and which of the passage's clauses says it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from certnano.drift.index import PaperIndex, Passage, Scores, prefixes
from certnano.drift.terms import terms
from certnano.model.assertion import Assertion, Role

_FOREIGN = 0.5
"""The weight of a term that the cited paper never uses: as often a synonym as something new."""
_CONTEXT = 0.5
"""The credit for a term that is only in another clause of the sentence, or in what it refers back to."""
_ANAPHOR = re.compile(
    r"^(?:\w+, )?(?:Its|Their|They|its|their|they)\b|\b[Tt]h(?:is|ese) (?!results?|data|findings?|observations?|stud|"
    r"work|paper|suggest|indicat|impl|analys|experiment)"
)
_JOINT = re.compile(
    r"[;:—] ?|, +(?=(?:and|but|thereby|thus|hence|which|whereas|while|because|since|as|so|although|where)\b|\w{3,}ing )"
    r"| (?=because |whereas |thereby |and (?:thereby|thus|therefore|that) )"
    r"| (?=(?:suggest|indicat|impl[yi]|hypothesi[sz]|speculat|propos)\w* that )"
)
_SHORTEST_PART = 4
_NEARLY_ALL = 0.8
_USUAL_LENGTH = 30
_RESTATED = 0.7


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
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
    """From 0 to 1: the weighted share of the restated part's terms that the citing sentence holds."""
    held: dict[str, float]
    """The citing clause's terms that ``clause`` holds, with their weights."""
    foreign: frozenset[str]
    """The citing clause's terms that are nowhere in the cited paper."""

    @property
    def is_claim(self) -> bool:
        """Whether the clause is one of the paper's claims, and so has a nanopublication."""
        return bool(self.passage.assertions) and self.clause.role is Role.CLAIM

    def sameness(self, cosine: float) -> float:
        """From 0 to 1. A citation can align with a statement without making the same claim."""
        blend = 0.35 * self.closeness + 0.2 * self.echo + 0.45 * cosine
        # However well a short clause is echoed, it must also hold a fair part of the citing one.
        return round(min(blend, self.closeness + 0.15), 3)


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
        main = max(range(len(clauses)), key=lambda i: (self.weight(held[i]), clauses[i].role is Role.CLAIM))
        restated = [
            i for i in range(len(clauses)) if i == main or self._adds(held[i] - held[main], words[i], words[main])
        ]
        claims = [i for i in restated if clauses[i].role is Role.CLAIM] or [main]
        weakest = max(claims, key=lambda i: (clauses[i].certainty.category, -clauses[i].certainty.score))
        direct = self.weight(set().union(*(held[i] for i in restated)))
        shared = direct + _CONTEXT * (self.weight(self._held(self._weights, self._with_antecedents(number))) - direct)
        # A long passage holds many terms by chance.
        discount = min(1.0, _USUAL_LENGTH / max(sum(len(words[i]) for i in restated), 1)) ** 0.3
        parts = {i: passage.bare[clauses[i].start : clauses[i].end] for i in restated}
        parts[weakest] = self.narrow(parts[weakest], held[weakest])
        return Match(
            number=number,
            passage=passage,
            clause=clauses[weakest],
            text=" ".join(parts.values()),
            closeness=round(discount * shared / self._total, 3),
            shared=round(shared, 3),
            echo=round(self._echo(terms(parts[weakest])), 3),
            foreign=frozenset(term for term in self._weights if term not in self._index.words.frequencies),
            held={term: weight for term, weight in self._weights.items() if term in held[weakest]},
        )

    def narrow(self, text: str, held: Collection[str]) -> str:
        """An assertion may join statements of equal certainty. This is the one with nearly all the shared terms."""
        for part in _JOINT.split(text):
            words = terms(part)
            inside = self._held(list(held), words)
            if len(words) >= _SHORTEST_PART and self.weight(inside) >= _NEARLY_ALL * self.weight(held):
                return part
        return text

    def _with_antecedents(self, number: int) -> list[str]:
        """A passage's terms. "These miRNAs" or "its role" is named by the sentence before, or by the title."""
        passages = self._index.passages
        refers_back = number > 0 and _ANAPHOR.search(passages[number].text)
        return [term for one in ({number, number - 1, 0} if refers_back else {number}) for term in passages[one].terms]

    def _adds(self, further: set[str], clause: Sequence[str], main: Sequence[str]) -> bool:
        """Whether the terms that only this clause supplies make up much of it and of the citing clause."""
        echo = self._echo([term for term in clause if term not in main])
        return len(further) > 1 and echo + self.weight(further) / self._total >= _RESTATED

    def _echo(self, words: Sequence[str]) -> float:
        weights = self._weigh(words)
        held = self._held(weights, self._context)
        return sum(weight for term, weight in weights.items() if term in held) / (sum(weights.values()) or 1.0)

    def _weigh(self, words: Sequence[str]) -> dict[str, float]:
        """Terms count for more when they are rare, both in science and in the cited paper."""
        frequencies = {term: self._index.words.frequencies.get(term, 0) for term in words}
        return {
            term: self._index.rarity(term) * ((1 + frequency) ** -0.25 if frequency else _FOREIGN)
            for term, frequency in frequencies.items()
        }

    def weight(self, held: Collection[str]) -> float:
        """Of some of the citing clause's terms."""
        return sum(weight for term, weight in self._weights.items() if term in held)

    def _held(self, wanted: Collection[str], words: Sequence[str]) -> set[str]:
        keys = set(prefixes(self._index.spell_out(words)))
        return {
            term
            for term, key in zip(wanted, prefixes(wanted), strict=True)
            if key in keys or ((long := self._index.long_form(term)) and keys.issuperset(prefixes(long)))
        }
