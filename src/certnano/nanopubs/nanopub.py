"""A nanopublication, and the draft from which one is signed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from certnano.nanopubs.terms import Term, Triple

BASE = "https://w3id.org/np/"
THIS = BASE + " "
"""A draft's own URI. The space stands where its code will, exactly as in the text that is hashed."""
ASSERTION = THIS + "/assertion"

_CODE = re.compile(r"(?<![A-Za-z0-9_-])(RA[A-Za-z0-9_-]{43})[#/]?$")


def local(name: str) -> str:
    """An IRI inside the draft."""
    return f"{THIS}/{name}"


def artifact_code(uri: str) -> str | None:
    """The hash at the end of a trusty URI."""
    match = _CODE.search(uri)
    return match.group(1) if match else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """Content that still lacks its creator, date and signature."""

    assertion: list[Triple] = field(default_factory=list)
    provenance: list[Triple] = field(default_factory=list)
    pubinfo: list[Triple] = field(default_factory=list)


class Graph(NamedTuple):
    name: str
    triples: list[Triple]

    def objects(self, subject: str, predicate: str) -> list[Term]:
        return [o for s, p, o in self.triples if p == predicate and s == subject]


@dataclass(frozen=True, slots=True, kw_only=True)
class Nanopub:
    uri: str
    head: Graph
    assertion: Graph
    provenance: Graph
    pubinfo: Graph

    @property
    def graphs(self) -> tuple[Graph, Graph, Graph, Graph]:
        return self.head, self.assertion, self.provenance, self.pubinfo

    def triples(self) -> Iterator[Triple]:
        """The union of the four graphs."""
        return chain(self.head.triples, self.assertion.triples, self.provenance.triples, self.pubinfo.triples)

    def info(self, predicate: str) -> list[Term]:
        """What the publication info says of the nanopublication itself."""
        return self.pubinfo.objects(self.uri, predicate)
