"""Entities and relations, named by the user's vocabularies."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A span of the sentence that names an entity."""

    start: int
    end: int
    iri: str
    label: str
    """The vocabulary's preferred name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Triple:
    """A relation between two entities, as three IRIs."""

    subject: str
    predicate: str
    object: str
