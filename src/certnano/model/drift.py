"""What happens to a claim as it is cited."""

from dataclasses import dataclass
from enum import StrEnum

from certnano.model.assertion import Cue
from certnano.model.certainty import Certainty


class Verdict(StrEnum):
    ESCALATED = "escalated"
    SOFTENED = "softened"
    PRESERVED = "preserved"
    UNALIGNED = "unaligned"


@dataclass(frozen=True, slots=True, kw_only=True)
class Quote:
    """An assertion with enough of its paper to be shown on its own."""

    claim: str
    """The claim's IRI, from ``certnano.identifiers.claim_iri``."""
    work: str
    doi: str | None
    year: int | None
    section: str
    """The kind of the section."""
    sentence: str
    start: int
    end: int
    certainty: Certainty
    cues: tuple[Cue, ...] = ()

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """A statement of the cited paper that the citing assertion may restate."""

    quote: Quote
    similarity: float
    close: bool = False
    """Whether it counts as a restatement, so that the verdict had to hold against it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Support:
    """What a citing assertion rests on besides the cited paper."""

    own_data: bool = False
    co_cited: int = 0
    co_cited_in_corpus: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """One citing assertion and one paper that it cites. In an aligned link, ``citing`` and ``cited`` are claims."""

    citing: Quote
    cited_work: str
    cited_doi: str | None
    cited: Quote | None
    """The statement that the verdict compares with; ``None`` when unaligned."""
    verdict: Verdict
    reason: str = ""
    """Why the link is unaligned, or why a difference in certainty was not flagged."""
    confidence: float = 0.0
    """Calibrated probability that the alignment is right."""
    strength: float = 0.0
    """From 0 to 1: how sure an escalated or softened verdict is. Flags are ranked by it."""
    candidates: tuple[Candidate, ...] = ()
    """The best five, best first."""
    support: Support = Support()
    self_citation: bool = False
    opposite_polarity: bool = False
    corrected_by: str | None = None
    """The person who overruled the verdict."""

    @property
    def erosion(self) -> bool:
        """An escalation with no other support."""
        return self.verdict is Verdict.ESCALATED and not self.support.own_data and not self.support.co_cited


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """A restatement in a chain: the citing side of one aligned link."""

    quote: Quote
    restates: str
    """IRI of the claim that it cites: the origin or an earlier step."""
    depth: int
    """Citations between this step and the origin."""
    verdict: Verdict
    evidence_added: bool
    """Whether it has data of its own or cites other papers too."""
    cited_work: str = ""
    """With ``quote.claim``, names the link. Its ``cited`` is ``restates`` or the same claim put in other words."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Chain:
    """An origin and all its restatements, direct or through other papers, by year."""

    origin: Quote
    steps: tuple[Step, ...]
    inflection: int | None = None
    """Index of the step at which a hedged origin first becomes category A."""
