"""A term at a place in a sentence."""

from dataclasses import dataclass

from certnano.grounding.vocabulary.terms import Term


@dataclass(frozen=True, slots=True)
class Entity:
    start: int
    end: int
    term: Term
