"""Statements that come without a paper."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from certnano.assertions.clauses import MOST_CHARACTERS
from certnano.assertions.finder import AssertionFinder, CertaintyPredictor
from certnano.assertions.parts import least_certain
from certnano.model.assertion import AspectLabel, Assertion, Role
from certnano.model.paper import Sentence

_BATCH = 256
_IN_EVERY_MARKER = re.compile(r"[0-9(\[{]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    text: str
    clauses: tuple[Assertion, ...]

    @property
    def weakest(self) -> Assertion:
        """The least certain clause, whose category is the statement's."""
        if len(self.clauses) == 1:
            return self.clauses[0]
        certainty = least_certain(*(clause.certainty for clause in self.clauses))
        return next(clause for clause in self.clauses if clause.certainty is certainty)

    def as_row(self) -> dict[str, object]:
        """What ``certnano classify`` prints.

        Cues and aspects are gathered from all clauses, and role and polarity are the first claim's, if there is one.
        The rest is the least certain clause's.
        """
        weakest, certainty = self.weakest, self.weakest.certainty
        main = next((clause for clause in self.clauses if clause.role is Role.CLAIM), self.clauses[0])
        return {
            "text": self.text,
            "category": certainty.category,
            "score": certainty.score,
            "probabilities": dict(zip("ABC", certainty.probabilities, strict=True)),
            "cues": [cue.text for clause in self.clauses for cue in clause.cues],
            "basis": weakest.basis,
            "source": weakest.source,
            "aspects": _aspects([label for clause in self.clauses for label in clause.aspects]),
            "role": main.role,
            "polarity": main.polarity,
            "judged": certainty.judged,
            "clauses": [_clause_row(clause) for clause in self.clauses],
        }


def classify_statements(texts: Iterable[str], model: CertaintyPredictor | None = None) -> Iterator[Statement]:
    """One result for each text, in order. Without a model, the shipped one is loaded."""
    from certnano.certainty import CertaintyModel
    from certnano.readers import loose_sentence

    finder = AssertionFinder(model or CertaintyModel.load())
    remaining = iter(texts)
    while batch := list(islice(remaining, _BATCH)):
        sentences = [
            loose_sentence(text) if _may_cite(text) else Sentence(text=text, section=0, start=0) for text in batch
        ]
        for sentence, clauses in zip(sentences, finder.analyse(sentences), strict=True):
            yield Statement(text=sentence.text, clauses=clauses)


def _may_cite(text: str) -> bool:
    return len(text) <= MOST_CHARACTERS and (not text.isascii() or bool(_IN_EVERY_MARKER.search(text)))


def _aspects(labels: list[AspectLabel]) -> dict[str, str]:
    """An aspect that any clause puts uncertainly is uncertain."""
    aspects: dict[str, str] = {}
    for label in labels:
        aspects[label.aspect] = aspects.get(label.aspect, "certain") if label.certain else "uncertain"
    return aspects


def _clause_row(clause: Assertion) -> dict[str, object]:
    return {
        "text": clause.text,
        "start": clause.start,
        "end": clause.end,
        "category": clause.certainty.category,
        "score": clause.certainty.score,
        "role": clause.role,
        "polarity": clause.polarity,
        "cites": list(clause.cites),
    }
