"""Check citing sentences against one paper, with no corpus."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from certnano.assertions import AssertionFinder, least_certain
from certnano.drift.citance import Citance, citance_of
from certnano.drift.linker import Linker
from certnano.errors import InputError
from certnano.identifiers import paper_iri
from certnano.model.assertion import Assertion
from certnano.model.certainty import Certainty
from certnano.model.drift import Link, Quote, Verdict
from certnano.model.mined import MinedPaper
from certnano.model.paper import Citation, Origin, Paper, Section, SectionKind
from certnano.model.rigour import RigourProfile
from certnano.model.stamp import Stamp
from certnano.readers import loose_sentence
from certnano.readers.single import read_one
from certnano.userfiles import read_jsonl, read_lines

MOST_CHARACTERS = 10_000
_MEANT = "\0meant"
_UNSTAMPED = Stamp(name="", sha256="")
_PRECEDENCE = (Verdict.UNALIGNED, Verdict.PRESERVED, Verdict.SOFTENED, Verdict.ESCALATED)


@dataclass(frozen=True, slots=True)
class Claim:
    """A citing sentence. ``marker`` is the span of the citation that is meant, where it holds several."""

    text: str
    marker: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Trace:
    claim: str
    certainty: Certainty
    """Of the claim's least certain clause."""
    link: Link
    """Of the clause that carries the marker. Of several, the one with the strongest flag, else the best aligned."""

    def as_row(self) -> dict[str, object]:
        link, cited = self.link, self.link.cited
        return {
            "claim": self.claim,
            "category": self.certainty.category.value,
            "score": self.certainty.score,
            "verdict": link.verdict.value,
            "reason": link.reason,
            "confidence": link.confidence,
            "strength": link.strength,
            "opposite_polarity": link.opposite_polarity,
            "citing_text": link.citing.text,
            "citing_category": link.citing.certainty.category.value,
            "cited_text": cited and cited.text,
            "cited_category": cited and cited.certainty.category.value,
            "candidates": [
                {**_statement(candidate.quote), "similarity": candidate.similarity, "close": candidate.close}
                for candidate in link.candidates
            ],
        }


def _statement(quote: Quote) -> dict[str, object]:
    return {
        "text": quote.sentence,
        "clause": quote.text,
        "section": quote.section,
        "category": quote.certainty.category.value,
        "score": quote.certainty.score,
    }


def read_claims(path: Path) -> list[Claim]:
    """A sentence a line or, in a ``.jsonl`` file, ``claim`` and perhaps ``marker`` and ``marker_start``."""
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        claims = []
        for line, record in read_jsonl(path):
            try:
                claims.append(claim_of(record.get("claim"), record.get("marker"), record.get("marker_start")))
            except InputError as error:
                raise InputError(f"{path}, line {line}: {error}") from None
    else:
        claims = [Claim(text) for text in read_lines(path)]
        if claims and claims[0].text.startswith(('{"', "[{")):
            raise InputError(f"{path} looks like JSON; give it as a .jsonl file with one object on each line")
    if not claims:
        raise InputError(f"{path} holds no claims; give a citing sentence on each line")
    for number, claim in enumerate(claims, start=1):
        if len(claim.text) > MOST_CHARACTERS:
            raise InputError(f"{path}: claim {number} is over {MOST_CHARACTERS:,} characters; give one sentence a line")
    return claims


def claim_of(text: object, marker: object = None, start: object = None) -> Claim:
    """Where the offset misses the marker, the nearest occurrence is meant; where there is none, the whole sentence."""
    if not isinstance(text, str) or not text.strip():
        raise InputError('expected the citing sentence as text under "claim"')
    if isinstance(start, float) and start.is_integer():  # As a data frame saves a column with gaps.
        start = int(start)
    if not isinstance(marker, str | int | None) or not isinstance(start, int | None):
        raise InputError('"marker" must be text and "marker_start" a whole number, or null')
    printed = "" if marker is None else str(marker)
    if start is not None and 0 <= start < len(text) and text.startswith(printed, start):
        return Claim(text, (start, start + max(len(printed), 1)))
    if not printed.strip():
        return Claim(text)
    found = [match.span() for match in re.finditer(rf"(?<!\d){re.escape(printed)}(?!\d)", text)]
    cited = loose_sentence(text[:MOST_CHARACTERS]).citations
    inside = [span for span in found if any(one.start <= span[0] < one.end for one in cited)]
    return Claim(text, min(inside or found, key=lambda span: abs(span[0] - (start or 0)), default=None))


def read_cited(path: Path, finder: AssertionFinder) -> MinedPaper:
    return as_cited(read_one(path), finder)


def as_cited(paper: Paper, finder: AssertionFinder) -> MinedPaper:
    """Analyse a paper as far as linking needs."""
    return _mined(paper, paper_iri(paper), finder.find(paper))


def _mined(paper: Paper, work: str, assertions: tuple[Assertion, ...]) -> MinedPaper:
    return MinedPaper(
        work=work,
        paper=paper,
        assertions=assertions,
        rigour=RigourProfile(),
        certainty_model=_UNSTAMPED,
        encoder=_UNSTAMPED,
    )


def citance_from(claim: Claim, finder: AssertionFinder) -> Citance:
    sentence = loose_sentence(claim.text)
    citations = list(sentence.citations)
    if claim.marker:
        start, end = claim.marker
        meant = [citation for citation in citations if citation.start < end and start < citation.end]
        citations = [citation for citation in citations if citation not in meant]
        citations.append(
            Citation(
                start=min([start, *(citation.start for citation in meant)]),
                end=max([end, *(citation.end for citation in meant)]),
                keys=(_MEANT, *(key for citation in meant for key in citation.keys)),
            )
        )
    sentence = replace(sentence, citations=tuple(sorted(citations, key=lambda citation: citation.start)))
    keys = {_MEANT} if claim.marker else {key for citation in citations for key in citation.keys}
    return citance_of(sentence, finder.analyse([sentence])[0], keys)


def trace(cited: MinedPaper, claims: Iterable[Claim], finder: AssertionFinder, linker: Linker) -> Iterator[Trace]:
    """One result for each claim, in order."""
    source = linker.source(cited)
    for claim in claims:
        citance = citance_from(claim, finder)
        paper = Paper(
            origin=Origin(name="claims", format="text", sha256=""),
            sections=(Section(title="", kind=SectionKind.OTHER, text=claim.text),),
            sentences=(citance.sentence,),
        )
        links = linker.link_citance(source, _mined(paper, "", citance.assertions), citance)
        yield Trace(
            claim=claim.text,
            certainty=least_certain(*(assertion.certainty for assertion in citance.assertions)),
            link=max(links, key=lambda link: (_PRECEDENCE.index(link.verdict), link.strength, link.confidence)),
        )
