"""Statements that come without a paper."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from certnano.assertions.clauses import MOST_CHARACTERS, ParsedSentence
from certnano.assertions.finder import AssertionFinder, CertaintyPredictor, least_certain
from certnano.model.assertion import Assertion, Role
from certnano.model.paper import SectionKind, Sentence

_BATCH = 1024


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    text: str
    clauses: tuple[Assertion, ...]

    @property
    def weakest(self) -> Assertion:
        """The least certain clause, whose category is the statement's."""
        certainty = least_certain(*(clause.certainty for clause in self.clauses))
        return next(clause for clause in self.clauses if clause.certainty is certainty)

    def as_row(self) -> dict[str, object]:
        """What ``certnano classify`` prints. Role and polarity are those of the first claim, if there is one."""
        rows = [_clause_row(clause) for clause in self.clauses]
        main = next((clause for clause in self.clauses if clause.role is Role.CLAIM), self.clauses[0])
        weakest = rows[self.clauses.index(self.weakest)]
        return {
            "text": self.text,
            **{name: weakest[name] for name in ("category", "score", "probabilities")},
            "cues": [cue.text for clause in self.clauses for cue in clause.cues],
            **{name: weakest[name] for name in ("basis", "source")},
            "aspects": _aspects(*self.clauses),
            "role": main.role.value,
            "polarity": main.polarity.value,
            "judged": self.weakest.certainty.judged,
            "clauses": rows,
        }


def classify_statements(texts: Iterable[str], model: CertaintyPredictor | None = None) -> Iterator[Statement]:
    """One result for each text, in order. Without a model, the shipped one is loaded."""
    from certnano.certainty import CertaintyModel
    from certnano.readers import loose_sentence

    finder = AssertionFinder(model or CertaintyModel.load())
    remaining = iter(texts)
    while batch := list(islice(remaining, _BATCH)):
        sentences = [
            loose_sentence(text) if len(text) <= MOST_CHARACTERS else Sentence(text=text, section=0, start=0)
            for text in batch
        ]
        parsed = [ParsedSentence(sentence, SectionKind.OTHER) for sentence in sentences]
        for one, clauses in zip(parsed, finder.label(parsed, [0] * len(parsed)), strict=True):
            yield Statement(text=one.sentence.text, clauses=clauses)


def _aspects(*clauses: Assertion) -> dict[str, str]:
    """An aspect that any clause puts uncertainly is uncertain."""
    labels = sorted((label for clause in clauses for label in clause.aspects), key=lambda label: not label.certain)
    return {label.aspect.value: "certain" if label.certain else "uncertain" for label in labels}


def _clause_row(clause: Assertion) -> dict[str, object]:
    return {
        "text": clause.text,
        "start": clause.start,
        "end": clause.end,
        "category": clause.certainty.category.value,
        "score": clause.certainty.score,
        "probabilities": dict(zip("ABC", clause.certainty.probabilities, strict=True)),
        "cues": [cue.text for cue in clause.cues],
        "basis": clause.basis.value,
        "source": clause.source.value,
        "aspects": _aspects(clause),
        "role": clause.role.value,
        "polarity": clause.polarity.value,
    }
