"""The analysis files. ``dates`` say when each nanopublication was first made, so that a rerun can repeat it."""

from dataclasses import dataclass

from certnano.model.drift import Chain, Link
from certnano.model.mined import MinedPaper
from certnano.model.stamp import Stamp


@dataclass(frozen=True, slots=True, kw_only=True)
class Dated:
    """Any analysis file, read for its dates alone."""

    dates: dict[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class PaperNanopubs(Dated):
    """A paper's analysis file, read without the paper."""

    paper_nanopub: str
    nanopubs: dict[str, str]
    """The assertion nanopublication of each claim IRI."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PaperRecord(PaperNanopubs):
    mined: MinedPaper


@dataclass(frozen=True, slots=True, kw_only=True)
class CiterLinks:
    """The links from one paper, with a digest of all that they depend on."""

    citer: str
    key: str
    links: tuple[Link, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class DriftRecord(Dated):
    method: Stamp
    citers: tuple[CiterLinks, ...]
    nanopubs: dict[str, str]
    """The drift nanopublication of each aligned citing claim's IRI."""

    @property
    def links(self) -> list[Link]:
        return [link for citer in self.citers for link in citer.links]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChainRecord(Dated):
    chains: tuple[Chain, ...]
    nanopubs: dict[str, str]
    """The last page of each chain, by its origin's IRI."""
