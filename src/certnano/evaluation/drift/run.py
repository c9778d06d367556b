"""Trace every citation with weights that never saw its cited paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from certnano.assertions import AssertionFinder
from certnano.drift.features import score
from certnano.drift.linker import Linker
from certnano.drift.terms import terms
from certnano.drift.tracing import Claim, citance_from, trace
from certnano.drift.weights import Background, Weights
from certnano.encoders import Encoder
from certnano.encoders.interface import Vectors
from certnano.evaluation.drift.planted import Plant
from certnano.identifiers import title_key
from certnano.model.drift import Link
from certnano.training.drift.data import CitedPaper, Example
from certnano.training.drift.fit import Trainer

FOLDS = 5
PLANTED, CONTROL = "planted", "control"


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    group: str
    """The field of a real citation, ``PLANTED`` or ``CONTROL``."""
    paper: str
    example: Example
    link: Link
    rank: int | None
    """Of the first piece of evidence among all passages, from 1."""
    baseline_rank: int | None
    """The same by BM25 alone."""

    @property
    def right(self) -> bool:
        """Whether a close candidate is evidence."""
        return any(one.close and self.example.is_evidence(one.quote.sentence) for one in self.link.candidates)


class _Remembering:
    """Every fold embeds much the same clauses."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, Vectors] = {}
        self.stamp = encoder.stamp
        self.follows_instructions = encoder.follows_instructions
        self.encode_queries = encoder.encode_queries

    def encode(self, texts: Sequence[str]) -> Vectors:
        if new := [text for text in texts if text not in self._vectors]:
            self._vectors.update(zip(new, self._encoder.encode(new), strict=True))
        return np.stack([self._vectors[text] for text in texts])


def cross_validate(
    papers: Sequence[CitedPaper],
    plants: Sequence[Plant],
    background: Background,
    finder: AssertionFinder,
    encoder: Encoder,
) -> Iterator[Outcome]:
    trainer = Trainer(papers, background, finder, _Remembering(encoder))
    ordered = sorted(papers, key=lambda paper: (paper.field, paper.name))
    for fold in range(FOLDS):
        weights = trainer.fit([paper for number, paper in enumerate(ordered) if number % FOLDS != fold])
        for paper in ordered[fold::FOLDS]:
            yield from _outcomes(paper, plants, weights, trainer.linker(weights), finder)


def _outcomes(
    paper: CitedPaper, plants: Sequence[Plant], weights: Weights, linker: Linker, finder: AssertionFinder
) -> Iterator[Outcome]:
    cases = [(paper.field, example) for example in paper.examples]
    for plant in plants:
        if plant.paper == paper.name:
            evidence = (title_key(paper.sentences[plant.sentence]),)
            for group, text in ((PLANTED, plant.firm), (CONTROL, plant.hedged)):
                cases.append((group, Example(claim=Claim(text), evidence=evidence, label=plant.part)))
    source = linker.source(paper.mined)
    traces = trace(paper.mined, [example.claim for _, example in cases], finder, linker)
    for (group, example), traced in zip(cases, traces, strict=True):
        citance = citance_from(example.claim, finder)
        relevant = example.relevant(source.index.passages)
        ranks = [
            next((rank for rank, number in enumerate(np.argsort(-scores, kind="stable"), 1) if relevant[number]), None)
            for scores in (score(source.of(citance), weights.ranking), source.index.words.bm25(terms(citance.bare)))
        ]
        yield Outcome(
            group=group, paper=paper.name, example=example, link=traced.link, rank=ranks[0], baseline_rank=ranks[1]
        )
