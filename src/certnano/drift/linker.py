"""Link each citing assertion to the statements that it restates."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from certnano.assertions import AssertionFinder, strip_hedges
from certnano.drift.alignment import Alignment, align
from certnano.drift.citance import Citance, citances
from certnano.drift.features import Features, score
from certnano.drift.index import PaperIndex, Passage
from certnano.drift.matching import Match
from certnano.drift.quotes import quote_in, quote_of
from certnano.drift.support import share_an_author, support_of
from certnano.drift.terms import terms
from certnano.drift.verdict import SAME_CLAIM, judge
from certnano.drift.weights import Weights, shipped_weights
from certnano.encoders import Encoder, load_encoder
from certnano.encoders.interface import Vectors
from certnano.model.assertion import Assertion, Role
from certnano.model.drift import Candidate, Link, Quote, Verdict
from certnano.model.mined import MinedPaper
from certnano.model.paper import SectionKind, Sentence
from certnano.model.stamp import Stamp

ALIGNED = 0.42
"""The confidence from which a link between related statements is aligned."""
_RULES = "1"
"""Raise it when a change of code changes links, so that the stamp tells the methods apart."""
_RELATED = 0.43
_NO_CLAIM = "the citation is not about a claim"
_NO_MATCH = "no claim of the cited paper matches well enough"
_EMBEDDED_WORDS = 80
_FRAME_TERMS = 2
_BORROWING = re.compile(
    r"\b(?:as (?:\w+ly )?(?:described|detailed|outlined|done|performed)|we (?:\w+ly |also |then )?(?:use|used|follow|"
    r"followed|adopt|adopted|adapted|employ|employed|apply|applied|utili[sz]ed?)|(?:was|were) (?:\w+ly )?(?:obtained|"
    r"downloaded|taken|adapted) from)\b",
    re.I,
)


class Linker:
    """Make one a process. Models are loaded when first needed, and a link does not depend on the other citers.

    ``finder`` judges titles and headings, which a paper's analysis leaves out; by default it is the shipped one.
    """

    def __init__(
        self, finder: AssertionFinder | None = None, *, weights: Weights | None = None, encoder: Encoder | None = None
    ) -> None:
        self._given_finder = finder
        self._given_encoder = encoder
        self._weights = weights or shipped_weights()
        self._vector = lru_cache(maxsize=4096)(self._embed)
        self._analysed = lru_cache(maxsize=4096)(self._analyse)

    @cached_property
    def stamp(self) -> Stamp:
        parts = (_RULES, self._weights.digest(), self._encoder.stamp.sha256)
        return Stamp(name="certnano-linker", sha256=hashlib.sha256(" ".join(parts).encode()).hexdigest())

    def link(self, cited: MinedPaper, citers: Iterable[tuple[MinedPaper, Mapping[str, str]]]) -> list[Link]:
        """A link for every assertion that cites ``cited``. Each citer comes with its reference keys' work IRIs."""
        source = self.source(cited)
        links = []
        for citer, works in citers:
            own_work = share_an_author(citer.paper, cited.paper)
            for citance in citances(citer, works, cited.work):
                for assertion, link in zip(citance.marked, self.link_citance(source, citer, citance), strict=True):
                    support = support_of(citance, assertion, works, cited.work)
                    links.append(replace(link, support=support, self_citation=own_work))
        return links

    def source(self, cited: MinedPaper) -> Features:
        """The cited paper, made ready for any number of citing sentences."""
        return Features(PaperIndex(cited, self._weights.background))

    def link_citance(self, source: Features, citer: MinedPaper, citance: Citance) -> list[Link]:
        """A link for each of the marked assertions, without what only a corpus can tell."""
        return [
            self._link(source.index.mined, quote_of(citer, assertion), citance, assertion, alignment)
            for assertion, alignment in zip(citance.marked, self.align(source, citance), strict=True)
        ]

    def align(self, source: Features, citance: Citance) -> Iterator[Alignment]:
        """One for each of the marked assertions."""
        scores = score(source.of(citance), self._weights.ranking)
        for assertion in citance.marked:
            cosine = self._cosine if _states_a_claim(assertion) else None
            yield align(source.index, citance, assertion, scores, clauses_of=self._clauses, cosine=cosine)

    def _link(
        self, cited: MinedPaper, citing: Quote, citance: Citance, assertion: Assertion, alignment: Alignment
    ) -> Link:
        def quote(match: Match) -> Quote:
            return quote_in(cited, match.clause, match.passage.text, match.passage.section)

        confidence = alignment.confidence(self._weights.confidence)
        judgement = judge(citance, assertion, alignment, self._cosine) if _aligns(alignment, confidence) else None
        close = judgement.close if judgement else ()
        link = Link(
            citing=citing,
            cited_work=cited.work,
            cited_doi=cited.paper.ids.doi,
            cited=None,
            verdict=Verdict.UNALIGNED,
            reason=_NO_MATCH if _states_a_claim(assertion) else _NO_CLAIM,
            confidence=confidence,
            candidates=tuple(
                Candidate(quote=quote(match), similarity=similarity, close=match in close)
                for match, similarity in zip(alignment.shown, alignment.similarities, strict=True)
            ),
        )
        if judgement is None:
            return link
        return replace(
            link,
            cited=quote(judgement.cited),
            verdict=judgement.verdict,
            reason=judgement.reason,
            strength=round(judgement.strength * (1 + confidence) / 2, 3),
            opposite_polarity=judgement.opposite_polarity,
        )

    def _clauses(self, passage: Passage) -> Sequence[Assertion]:
        return passage.assertions or self._analysed(passage.text)

    def _analyse(self, text: str) -> tuple[Assertion, ...]:
        return self._finder.analyse([Sentence(text=text, section=0, start=0)], [SectionKind.OTHER])[0]

    def _cosine(self, one: str, other: str) -> float:
        return round(float(self._vector(one) @ self._vector(other)), 3)

    def _embed(self, text: str) -> Vectors:
        bare = strip_hedges(text)
        if len(terms(text)) - len(terms(bare)) > _FRAME_TERMS:  # "The density of X suggests that it is rigid" needs X.
            bare = text
        words = re.sub(r"\s+(?=[.,;:)])|\(\W*\)", "", bare).split()
        vector: Vectors = self._encoder.encode([" ".join(words[:_EMBEDDED_WORDS])])[0]
        return vector

    @cached_property
    def _encoder(self) -> Encoder:
        return self._given_encoder or load_encoder()

    @cached_property
    def _finder(self) -> AssertionFinder:
        from certnano.certainty import CertaintyModel

        return self._given_finder or AssertionFinder(CertaintyModel.load())


def _aligns(alignment: Alignment, confidence: float) -> bool:
    """People mark the abstract as evidence sooner than a passing remark, so the same claim can have a low confidence.
    And something must rank first, so a statement that only shares a topic can have a high one."""
    same = alignment.best.sameness(alignment.cosine) if alignment.best else 0.0
    return min(same, alignment.cosine) >= _RELATED and (confidence >= ALIGNED or same >= SAME_CLAIM)


def _states_a_claim(assertion: Assertion) -> bool:
    """Whether a citing assertion says something that can drift, rather than borrowing a method or data."""
    return assertion.role is Role.CLAIM and not _BORROWING.search(assertion.text)
